"""The tables in `data/`: phrases with vaguer wording, by the grammar that they share."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reticent.text.tokens import fold
from reticent.text.wordlists import english_ranks, word_set

DATA = Path(__file__).parent / "data"
_EVERYDAY = 12_000  # Rarer entries of the English list are often names.
_IRREGULAR = {"child": "children", "person": "people", "man": "men", "wife": "wives"}


class Entry(NamedTuple):
    form: str  # The section, or "plural" for a count noun that stood in the plural.
    levels: list[str]  # From the nearest to the widest.


def key(phrase: str) -> str:
    return " ".join(re.sub(r"[-./]", " ", fold(phrase).lstrip("#")).split())


def plural(noun: str) -> str:
    head, joint, rest = re.split(r"( of | in | at |$)", noun, maxsplit=1)
    for one, several in _IRREGULAR.items():
        if head.endswith(one):
            return head.removesuffix(one) + several + joint + rest
    head = re.sub(r"(?<=[^aeiou])y$", "ie", head)
    return head + ("es" if head.endswith(("s", "ch", "sh", "x")) else "s") + joint + rest


@cache
def _sections(name: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = sections[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections


@cache
def words(section: str) -> frozenset[str]:
    return frozenset(" ".join(_sections("words")[section]).split())


def is_everyday(word: str) -> bool:
    """Whether a folded word is commonly something other than a name."""
    listed = english_ranks().get(word, _EVERYDAY) < _EVERYDAY
    return word in words("name") or len(word) < 3 or (listed and word not in word_set("word_names"))


@cache
def table(name: str, *only: str) -> dict[str, Entry]:
    """By `key`, from all sections or `only` those."""
    entries: dict[str, Entry] = {}
    plurals: dict[str, Entry] = {}
    for form, lines in _sections(name).items():
        for line in lines if form in only or not only else ():
            head, _, phrases = line.partition(":")
            levels = [level.strip() for level in head.split(">")]
            several = Entry("plural", [plural(level) for level in levels])
            for phrase in map(key, phrases.split(",")):
                entries.setdefault(phrase, Entry(form, levels))
                if form == "count":
                    plurals[plural(phrase)] = plurals[f"{phrase}s"] = several
    return plurals | entries
