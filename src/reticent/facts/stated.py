"""The facts in one writer's posts, each with its vaguer wordings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from reticent.facts import gazetteer
from reticent.facts.ages import numbers_in, vaguer_ages
from reticent.facts.contacts import contact_type
from reticent.facts.dates import vaguer_dates
from reticent.facts.kinds import NAMED
from reticent.facts.people import People, name_parts
from reticent.facts.places import Places, is_employer, nouns_for
from reticent.facts.roles import Kin, vaguer_roles
from reticent.facts.slot import Slot, Wording
from reticent.facts.spans import find_facts
from reticent.facts.tables import key, words
from reticent.facts.tagger import Tagger
from reticent.text.wordlists import word_set


@dataclass(frozen=True)
class Stated:
    slot: Slot
    wordings: list[Wording]  # The first is what `rewrite` uses.


def stated_facts(
    posts: Sequence[str], accounts: Sequence[bool], tagger: Tagger, keep: Sequence[str] = ()
) -> list[list[Stated]]:
    """In order, without overlaps. `accounts` says which posts may tell of abuse."""
    slots = find_facts(posts, accounts, tagger, keep)
    # A name is believed everywhere if the tagger was sure of it once, or if it is a first name.
    named = (slot for post in slots for slot in post if slot.kind in NAMED and slot.sure)
    believed = {part for slot in named for part in name_parts(slot.said)}
    slots = [[replace(slot, sure=_is_believed(slot, believed)) for slot in post] for post in slots]
    every = [slot for post in slots for slot in post]
    people = People((slot for slot in every if slot.kind == "name"), posts)
    employers = {gazetteer.plain(slot.said) for slot in every if is_employer(slot)}
    stated = []
    for post in slots:
        places, kin = Places(employers), Kin()
        stated.append([Stated(slot, _wordings(slot, people, places, kin)) for slot in post])
    return stated


def _is_believed(slot: Slot, believed: set[str]) -> bool:
    if slot.sure or slot.kind not in NAMED:
        return slot.sure
    parts = name_parts(slot.said)
    if slot.kind == "name":
        return any(
            {parts[0], parts[0].removesuffix("s")} & known
            for known in (believed, word_set("first_names"))
        )
    return believed.issuperset(parts) or bool(nouns_for(slot.said, slot.kind))


def is_age(slot: Slot) -> bool:
    if slot.kind != "other_person":
        return slot.kind == "age"
    rest = re.sub(r"years?|yrs?|old|y/?o|or|\W", " ", slot.said.lower()).split()
    return bool(rest) and all(numbers_in(word) or word == "s" for word in rest)


def _wordings(slot: Slot, people: People, places: Places, kin: Kin) -> list[Wording]:
    if slot.text[slot.start - 1 : slot.start].strip() and slot.after(r"#\w*"):
        slot = slot.taking(r"#\w*", r"\w*")
    # A hashtag is read as a word where a preposition or the like leads to it.
    if slot.kind == "contact" or (slot.said[0] == "#" and slot.governor not in words("function")):
        found = [slot.put(f"[{contact_type(slot.said)}]")]
        if slot.said[0] == "#" and slot.before(r" *(?:#|http|\n|\Z)") and not slot.is_determined():
            found.insert(0, slot.taking(" ").put(""))  # It is a label, and the post reads without.
    elif slot.kind in NAMED and not slot.sure:
        found = [slot.put("[name]")]  # It may be a band or a product, and "Person A" is then false.
    elif slot.kind == "name":
        found = people.vaguer(slot)
    elif slot.kind in NAMED:
        found = places.vaguer(slot)
    elif is_age(slot):
        found = vaguer_ages(slot)
    else:
        found = vaguer_dates(slot) if slot.kind == "date" else vaguer_roles(slot, kin)
    if slot.kind != "name" and slot.is_denied:
        found = found[-1:]  # Not to have ADHD is not to have no condition: only a blank is true.
    changing = (one for one in found if key(one.edit.after) != key(one.edit.before))
    return list({one.edit.after: one for one in changing}.values())
