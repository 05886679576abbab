"""Every other mention of a name that was found once, in any of the writer's posts."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from reticent.facts.contacts import links
from reticent.facts.kinds import NAMED, Fact
from reticent.facts.people import name_parts, unaccented
from reticent.facts.slot import Slot
from reticent.facts.tables import is_everyday, words
from reticent.text.fitting import is_shouted
from reticent.text.tokens import fold, starts_sentence

_LETTERS = re.compile(r"[^\W\d_]+(?:['’](?![sS]\b|ll\b|d\b)[^\W\d_]+)?")
# Hashtags, forums, and names run together with digits, underscores or capitals.
_HASHTAG = re.compile(
    r"(?<![\w&])#\w{1,140}|\b/?r/\w{2,30}|(?<![\w@#])(?=\w{0,30}(?:[a-z][A-Z\d]|_))\w{4,40}\b"
)
_MOST_WORDS, _SHORTEST_INSIDE, _LONGEST_INSIDE = 5, 4, 30


class Mentions:
    def __init__(self, found: Iterable[Slot]) -> None:
        self._kinds: dict[tuple[str, ...], str] = {}
        for slot in (slot for slot in found if slot.kind in NAMED):
            whole = tuple(_LETTERS.findall(unaccented(slot.said)))
            parts = [(part,) for part in name_parts(slot.said)] if slot.kind == "name" else []
            town = tuple(_LETTERS.findall(unaccented(slot.said.partition(",")[0])))
            for name in (whole, town, *parts):
                if len("".join(name)) > 1 and len(name) <= _MOST_WORDS:
                    self._kinds.setdefault(name, slot.kind)
        self._openings = {name[0] for name in self._kinds}
        joined = {"".join(name): kind for name, kind in self._kinds.items()}
        self._whole = {name: kind for name, kind in joined.items() if name not in words("function")}
        self._inside = {name: kind for name, kind in joined.items() if not is_everyday(name)}

    def within(self, text: str) -> Iterator[Fact]:
        """They may overlap."""
        if not self._kinds:
            return
        found = list(_LETTERS.finditer(text))
        folded = [self._singular(unaccented(word[0])) for word in found]
        for at in (at for at, word in enumerate(folded) if word in self._openings):
            for past in range(at + 1, min(at + _MOST_WORDS, len(found)) + 1):
                name, start, end = tuple(folded[at:past]), found[at].start(), found[past - 1].end()
                close = end - start <= len(" ".join(name)) + len(name)
                if name in self._kinds and close:
                    slot = Slot(text, start, end, self._kinds[name])
                    if not all(map(is_everyday, name)) or _stands_as_name(slot):
                        yield Fact(start, end, slot.kind, sure=False)

    def _singular(self, word: str) -> str:
        """For "the Smiths", and for "Dereks" without its apostrophe."""
        several = word.endswith("s") and word not in self._openings and word[:-1] in self._inside
        return word[:-1] if several else word

    def in_links(self, text: str) -> Iterator[Fact]:
        """The links, hashtags and user names that hold one, whole."""
        tags = (found.span() for found in _HASHTAG.finditer(text))
        for start, end in chain(links(text), tags) if self._kinds else ():
            spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[start:end])
            parts = _LETTERS.findall(unaccented(spaced))
            joined = "".join(parts)
            runs = (
                joined[at : at + size]
                for at in range(len(joined))
                for size in range(_SHORTEST_INSIDE, _LONGEST_INSIDE)
            )
            kinds = chain(map(self._whole.get, (joined, *parts)), map(self._inside.get, runs))
            openings = map(self._inside.get, (part[:3] for part in parts))
            kind = next(filter(None, chain(kinds, openings)), None)
            if kind and (text[start:end].isalpha() and joined in self._whole):
                continue  # A name such as McKay, which `within` finds.
            if kind:
                yield Fact(start, end, kind if text[start] == "#" else "contact")


def _stands_as_name(slot: Slot) -> bool:
    """For "Will" or "Hope": with a capital that its place does not explain."""
    if slot.said.islower() or is_shouted(slot.text, slot.start, slot.end):
        return " " in slot.said
    if not starts_sentence(slot.text, slot.start):
        return True
    follower = slot.next_word
    opens_clause = follower in words("determiner") or follower in _SUBJECTS
    return not opens_clause and (slot.kind != "name" or fold(slot.said) in words("name"))


_SUBJECTS = (
    "i",
    "you",
    "he",
    "she",
    "it",
    "we",
    "they",
    "to",
    "be",
    "do",
    "not",
    "everyone",
    "all",
)
