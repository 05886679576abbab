"""Build the word lists in `text/data` that are counted rather than written."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from reticent.lab.corpus import Writer
from reticent.text.tokens import WORD, fold

_FEWEST_WRITERS = 8
_FEWEST_BIRTHS = 40


def english(writers: Sequence[Writer]) -> list[str]:
    """Words that several writers use in lower case, commonest first."""
    users = Counter(
        word
        for writer in writers
        for word in {fold(w) for w in WORD.findall(writer.text) if w.islower() or w[:2] == "I'"}
        if word.replace("'", "").isalpha()
    )
    ranked = sorted(users, key=lambda word: (-users[word], word))
    return [word for word in ranked if users[word] >= _FEWEST_WRITERS]


def first_names(births: Path, fewest: int = 10) -> list[str]:
    """From a Social Security `name,sex,count` file."""
    rows = (line.split(",") for line in births.read_text(encoding="utf-8").split())
    return sorted({name.lower() for name, _, count in rows if int(count) >= fewest})


def word_names(words: Iterable[str], births: Path) -> list[str]:
    """First names that are also words."""
    return sorted(set(first_names(births, _FEWEST_BIRTHS)) & set(words))


def write_list(path: Path, about: str, words: Iterable[str]) -> None:
    path.write_text(f"# {about}\n{textwrap.fill(' '.join(words), 100)}\n", encoding="utf-8")
