"""Terms that find posts worth labelling: the paper's section 3.1, on files that you hold."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from reticent.errors import InputError
from reticent.files import BOM, read_text
from reticent.text.tokens import WORD, fold
from reticent.text.wordlists import word_set

STARTER = Path(__file__).with_name("starter_terms.txt")
_LARGEST_FILE = 1_000_000
_LONGEST = 3
_FEWEST_POSTS = 3  # A rarer phrase could be one person's own words.
_WORD = re.compile(rf"#?{WORD.pattern}")
_BREAK = re.compile(r"https?://\S+|@\w+|[.!?,;:()\"“”\n]")
_NOTE = re.compile(r"(?:^|\s)#(?:\s.*|$)")


class Terms:
    """Whole words in any letter case. A plain word also finds its hashtag, but not the reverse."""

    def __init__(self, path: Path, encoding: str = "utf-8") -> None:
        lines = read_text(path, _LARGEST_FILE, encoding).removeprefix(BOM).splitlines()
        self._phrases = {tuple(_WORD.findall(fold(_NOTE.sub("", line)))) for line in lines} - {()}
        if not self._phrases:
            raise InputError(f"{path} lists no terms. Write one word or phrase a line.")
        self._sizes = {len(phrase) for phrase in self._phrases}

    def occur_in(self, text: str) -> bool:
        tagged = _WORD.findall(fold(text))
        return any(
            tuple(words[at : at + size]) in self._phrases
            for words in (tagged, [word.lstrip("#") for word in tagged])
            for size in self._sizes
            for at in range(len(words) - size + 1)
        )


def mine(posts: Sequence[str], background: Sequence[str], top: int) -> list[tuple[str, int]]:
    """1-3-grams by mean TF-IDF, less their mean in `background`, each with its number of posts."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    posts = list(dict.fromkeys(posts))
    try:
        counter = TfidfVectorizer(analyzer=_grams, min_df=_FEWEST_POSTS, sublinear_tf=True)
        weights = counter.fit_transform([*posts, *background])
    except ValueError:
        raise InputError(f"No phrase occurs in {_FEWEST_POSTS} posts. Give more posts.") from None
    own = weights[: len(posts)]
    scores, users = np.asarray(own.mean(axis=0))[0], own.getnnz(axis=0)
    if background:
        scores -= np.asarray(weights[len(posts) :].mean(axis=0))[0]
    names, order = counter.get_feature_names_out(), np.argsort(-scores, kind="stable")
    kept = order[(users[order] >= _FEWEST_POSTS) & (scores[order] > 0)]
    return [(names[at], int(users[at])) for at in kept[:top]]


def as_list(mined: Iterable[tuple[str, int]]) -> str:
    starter = STARTER.read_text(encoding="utf-8")
    known = set(fold(starter).splitlines())
    lines = [f"{term:<30} # {posts} posts\n" for term, posts in mined if term not in known]
    return "".join([starter, "\n# Mined by TF-IDF, highest first.\n", *lines]) if lines else starter


def _grams(text: str) -> Iterator[str]:
    """Grammar words alone are no term, but they stay inside one: "raped me"."""
    grammar = word_set("grammar")
    for clause in _BREAK.split(fold(text)):
        words = _WORD.findall(clause)
        content = [word.partition("'")[0] not in grammar and not word.isdigit() for word in words]
        for size in range(1, _LONGEST + 1):
            for at in range(len(words) - size + 1):
                if any(content[at : at + size]):
                    yield " ".join(words[at : at + size])
