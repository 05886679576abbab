"""A place or an organisation by its kind."""

import re

from reticent.facts import gazetteer
from reticent.facts.slot import Slot, Wording
from reticent.facts.tables import table, words

_WORKS_AT = (
    r"(?:(?:i|we)(?:['’]m| am)?(?: now| still| currently)? (?:work|working|employed)"
    r"(?: as an? \w+(?: \w+)?| (?:full|part).time| nights)?|my job(?: is)?) (?:at|for|by) (?:the )?"
)
_PART = r"(?:{})[ -]"


def is_region(name: str) -> bool:
    entry = table("places", "known").get(gazetteer.plain(name))
    nouns = gazetteer.regions().get(gazetteer.plain(name)) or (entry.levels if entry else [""])
    return bool(re.match("country|(?:US )?state|province|county|part of", nouns[0]))


def nouns_for(name: str, kind: str) -> list[str]:
    """What the place or organisation is, nearest first. Empty if that is not known."""
    plain = gazetteer.plain(name)
    parts = plain.replace(",", " ").split()
    for size in (1, 2):
        town, region = " ".join(parts[:-size]), " ".join(parts[-size:])
        # "Austin, TX" is no state, and "Central Park, NY" is no town.
        if kind == "place" and town and town not in words("part") and is_region(region):
            whole = table("places", "known").get(plain)
            if not (whole or plain in gazetteer.regions()):
                return _within_region(town, region)
    if entry := table("places", "known").get(plain) or table("places", "known").get(plain + "'s"):
        return entry.levels
    if kind == "place":
        known = gazetteer.regions().get(plain) or gazetteer.town_nouns(plain)
        if known:
            return known
        if len(parts) > 1 and parts[0] in words("part") and is_region(" ".join(parts[1:])):
            return ["region"]
    return _by_word(plain.partition(",")[0].split())


def _within_region(name: str, region: str) -> list[str]:
    """Only in a US state is an unknown name taken for a small town, as is the custom there."""
    in_state = gazetteer.regions().get(region, [""])[0] == "US state"
    known = table("places", "known").get(name)
    if known and not (in_state and gazetteer.town_nouns(name, region)[0] == "city"):
        return known.levels
    if in_state:
        return _by_word(name.split()) or gazetteer.town_nouns(name, region)
    return _by_word(name.split()) or gazetteer.town_nouns(name)[:1]


def _by_word(parts: list[str]) -> list[str]:
    ends = [("last", parts[-2:]), ("first", parts[:2]), ("last", parts[-1:]), ("first", parts[:1])]
    for side, end in ends if len(parts) > 1 else ():
        if entry := table("places", side).get(" ".join(end)):
            return entry.levels
    return []


class Places:
    """Within one text: "a city" at first, "the city" again, and "another city" for the next."""

    def __init__(self, employers: set[str]) -> None:
        self._employers = employers
        self._seen: dict[str, dict[str, None]] = {}
        self._latest: dict[str, str] = {}

    def vaguer(self, slot: Slot) -> list[Wording]:
        name = gazetteer.plain(slot.said)
        nouns = nouns_for(slot.said, slot.kind)
        if not nouns and (longer := slot.taking(tail=r" \w+")) != slot:
            nouns = (
                _by_word(gazetteer.plain(longer.said).split()) * longer.said.split()[-1].istitle()
            )
            slot = longer if nouns else slot
        if slot.kind == "organisation" and name in self._employers:
            # "I work for my employer" says nothing: there, the name is the point of the sentence.
            if slot.after(_WORKS_AT):
                return [*self._nouns(slot, name, nouns), slot.taking("the ").put("[my employer]")]
            own = slot.taking("the ").put_one("employer", "my")
            return [own, *self._nouns(slot, name, nouns), slot.placeholder("employer", "my")]
        nouns = nouns or ["organisation"] * (slot.kind == "organisation")
        home = slot.after(r"(?:liv(?:e|ed|ing)|born|raised|grew up|here) in ")
        last = slot.placeholder("town", "my") if home and not nouns else slot.placeholder(slot.kind)
        return [*self._nouns(slot, name, nouns), last]

    def _nouns(self, slot: Slot, name: str, nouns: list[str]) -> list[Wording]:
        # As in "Canada Day" and "a US account", where the name is part of another's.
        if (
            not nouns
            or slot.after("(?:called|named|know[ns]? as) ")
            or (is_region(slot.said) and slot.is_attributive and _is_within_a_phrase(slot))
        ):
            return []
        slot = slot.taking(
            "(?:state|city|town|island|province) of ", r" (?:city|county|state|town)\b"
        )
        latest, self._latest[nouns[0]] = self._latest.get(nouns[0]), name
        seen = self._seen.setdefault(nouns[0], {})
        article = "" if latest is None else "the" if latest == name else "another"
        if article == "another" and name in seen:
            article = "the first" if name == next(iter(seen)) else "the other"
        seen[name] = None
        if part := slot.after(_PART.format("|".join(sorted(words("part"))))):
            whole = slot.taking(f"(?:the )?{re.escape(part[0])}")
            return [whole.put_one("area", "the" if article == "the" else "a certain")]
        if slot.before(" area"):
            return [slot.taking("the ", " area").put_one("area", "a certain")]
        if not slot.is_attributive:
            slot = slot.taking("the ")
        again = article.startswith("the")
        return [slot.put_one(noun, article) for noun in nouns if not (again and " in " in noun)]


def _is_within_a_phrase(slot: Slot) -> bool:
    return slot.next_word == "day" or bool(
        slot.after("an? |my ") or slot.before(" (?-i:[A-Z][a-z])")
    )


def is_employer(slot: Slot) -> bool:
    return slot.kind == "organisation" and bool(slot.after(_WORKS_AT))
