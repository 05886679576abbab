"""Which sentences are not English."""

import re
from collections.abc import Iterator
from functools import partial

from reticent.memory import recalled
from reticent.text.tokens import WORD, Span, fold, sentences
from reticent.text.wordlists import english_ranks

_NOT_WORDS = re.compile(r"(?<!\S)(?:[@#]|https?://|www\.)\S*")
_REPEATS = re.compile(r"(.)\1{2,}")
_CLAUSE = re.compile(r"[^,;:()—–]+")
_EVERYDAY = 6000  # Rarer entries of the English list include foreign words: "la", "die", "con".
_SURELY_ENGLISH = 0.75  # With this share of everyday words, the identifier need not be loaded.
_MARGIN = 6.0  # The log-odds by which another language must beat English.
_LIKE_ENGLISH = frozenset({"en", "pcm", "sco", "zxx"})


def foreign(text: str) -> Iterator[Span]:
    """Sentences in another language, and such clauses within English sentences."""
    for start, end in sentences(text):
        sentence = text[start:end]
        within = recalled(("foreign", sentence), partial(_foreign_within, sentence))
        yield from ((start + first, start + past) for first, past in within)


def _foreign_within(sentence: str) -> list[Span]:
    if _is_foreign(sentence, shortest=2):
        return [(0, len(sentence))]
    clauses = list(_CLAUSE.finditer(sentence))
    return [c.span() for c in clauses if len(clauses) > 1 and _is_foreign(c[0], shortest=4)]


def is_english(post: str) -> bool:
    """The verdict of Lui and Baldwin's identifier on a whole post."""
    import py3langid

    words = _REPEATS.sub(r"\1", _NOT_WORDS.sub("", post[:5000])).lower()
    return bool(WORD.search(words)) and py3langid.classify(words)[0] in _LIKE_ENGLISH - {"zxx"}


def _is_foreign(passage: str, shortest: int) -> bool:
    words = [word for word in WORD.findall(_NOT_WORDS.sub("", passage[:2000])) if word[0].isalpha()]
    if not words:
        return False
    if sum(word[0] > "\u024f" for word in words) * 2 > len(words):
        return True
    folded = [fold(word) for word in words]
    everyday = sum(map(_is_everyday, folded)) / len(words)
    if len(words) < shortest or everyday > _SURELY_ENGLISH:
        return False
    import py3langid

    scores = py3langid.rank(_REPEATS.sub(r"\1", " ".join(folded)))
    english = max(score for language, score in scores if language in _LIKE_ENGLISH)
    return bool(scores[0][1] - english > (_MARGIN if everyday >= 0.5 else 0))


def _is_everyday(word: str) -> bool:
    ranks = english_ranks()
    return (
        ranks.get(word, _EVERYDAY) < _EVERYDAY
        or ranks.get(_REPEATS.sub(r"\1", word), _EVERYDAY) < _EVERYDAY
    )
