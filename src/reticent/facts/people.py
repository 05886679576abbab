"""One stand-in for each person, through all of a writer's posts."""

import re
import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase

from reticent.facts.slot import Slot, Wording
from reticent.text.tokens import fold
from reticent.text.wordlists import word_set

STAND_IN = re.compile(r"\b(?:Person|PERSON) ([A-Z]{1,3})\b")
TITLES = ("mr", "mrs", "ms", "miss", "mx", "dr", "prof", "sir")
_NAME_PART = re.compile(r"[^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)?")
_OWN = r"(?:my name(?: is|['’]s)|i am|i['’]m|call me) "
_SELF = "[my name]"


def unaccented(name: str) -> str:
    if name.isascii():
        return name.lower()
    return "".join(
        c for c in unicodedata.normalize("NFKD", fold(name)) if not unicodedata.combining(c)
    )


def name_parts(name: str) -> tuple[str, ...]:
    parts = tuple(_NAME_PART.findall(unaccented(name)))
    return tuple(part for part in parts if part not in TITLES) or parts or (fold(name),)


class People:
    def __init__(self, names: Iterable[Slot], posts: Iterable[str]) -> None:
        slots = list(names)
        self._used = {found[1] for post in posts for found in STAND_IN.finditer(post)}
        self._given: dict[tuple[str, ...], str] = {}
        self._count = 0
        # "Derek" and "Mr Smith" are Derek Smith, unless another full name shares the word.
        self._full: dict[str, set[tuple[str, ...]]] = {}
        for parts in (name_parts(slot.said) for slot in slots):
            for part in parts if len(parts) > 1 else ():
                self._full.setdefault(part, set()).add((parts[0], parts[-1]))
        self._parts = {part for slot in slots for part in name_parts(slot.said)}
        for slot in slots:
            if slot.after(_OWN) and not (slot.before("['’]s") or slot.after(f'["“]{_OWN}')):
                self._given[self._person(slot.said)] = _SELF

    def vaguer(self, slot: Slot) -> list[Wording]:
        slot = slot.taking(rf"(?:{'|'.join(TITLES)})\.? ")
        if slot.after("the |an? "):
            return [slot.put("[name]")]
        person = self._person(slot.said)
        if re.match(r"(?:mrs|ms|miss)\b", fold(slot.said)) and len(name_parts(slot.said)) == 1:
            person = ("ms", *name_parts(slot.said))  # Not Mr Smith, and perhaps not any Smith.
        if person not in self._given:
            self._given[person] = f"Person {self._next_letters()}"
        said, names = fold(slot.said), word_set("first_names")
        owns = (
            said.endswith("s") and said not in names and said[:-1] in names and slot.is_attributive
        )
        return [slot.put(self._given[person] + "'s" * owns), slot.put("[name]")]

    def _person(self, name: str) -> tuple[str, ...]:
        parts = name_parts(name)
        if len(parts) == 1 and parts[0].endswith("s") and parts[0][:-1] in self._parts:
            parts = (parts[0][:-1],)
        parts = parts[:: max(1, len(parts) - 1)]  # Without middle names.
        full = self._full.get(parts[0], set())
        return min(full) if len(parts) == len(full) == 1 else parts

    def _next_letters(self) -> str:
        while True:
            self._count += 1
            number, letters = self._count, ""
            while number:
                number, last = divmod(number - 1, len(ascii_uppercase))
                letters = ascii_uppercase[last] + letters
            if letters not in self._used and letters != "I":
                return letters
