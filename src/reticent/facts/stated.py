"""The facts in one writer's posts, each with its vaguer wordings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reticent.facts import gazetteer
from reticent.facts.ages import numbers_in, vaguer_ages
from reticent.facts.contacts import contact_type, contacts, links
from reticent.facts.dates import vaguer_dates
from reticent.facts.kinds import NAMED, Fact
from reticent.facts.mentions import Mentions
from reticent.facts.people import STAND_IN, People
from reticent.facts.places import Places, is_employer, is_region
from reticent.facts.roles import listed_kind, vaguer_roles
from reticent.facts.slot import Slot, Wording
from reticent.facts.tables import key, table, words
from reticent.facts.tagger import Tagger
from reticent.text.protect import Mask

_NO_FACT = re.compile(
    rf"{STAND_IN.pattern}|@user\b|\[(?:my |an? )?(?:name|place|town|employer|organisation|job|role|"
    r"age[^\]]{0,12}|school year|date|year|(?:health|personal) detail|"
    r"gender|identity|relationship|email|phone|"
    r"address|handle|link|hashtag)\]"
)
_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th|['’]?s)\b", re.IGNORECASE)
_SHORTHAND = re.compile(
    r"\b(?:i|me|my|i['’]m|i am) ?[(\[](?:(\d\d)[ /,]{0,2}([fm])|([fm])[ /,]{0,2}(\d\d))[)\]]",
    re.IGNORECASE,
)
_TITLE = re.compile(r"(\w+) +(?=\w)")


@dataclass(frozen=True)
class Stated:
    slot: Slot
    wordings: list[Wording]  # The first is what `rewrite` uses.


def stated_facts(
    posts: Sequence[str], accounts: Sequence[bool], tagger: Tagger
) -> list[list[Stated]]:
    """In order, without overlaps. `accounts` says which posts may tell of abuse."""
    tagged = [_tagged(post, account, tagger) for post, account in zip(posts, accounts, strict=True)]
    mentions = Mentions(
        Slot(p, *fact) for p, facts in zip(posts, tagged, strict=True) for fact in facts
    )
    slots = [_resolved(post, facts, mentions) for post, facts in zip(posts, tagged, strict=True)]
    every = [slot for post in slots for slot in post]
    people = People((slot for slot in every if slot.kind == "name"), posts)
    employers = {gazetteer.plain(slot.said) for slot in every if is_employer(slot)}
    stated = []
    for post in slots:
        places = Places(employers)
        stated.append([Stated(slot, _wordings(slot, people, places)) for slot in post])
    return stated


def is_age(slot: Slot) -> bool:
    if slot.kind != "other_person":
        return slot.kind == "age"
    rest = re.sub(r"years?|yrs?|old|y/?o|or|\W", " ", slot.said.lower()).split()
    return bool(rest) and all(numbers_in(word) or word == "s" for word in rest)


def _wordings(slot: Slot, people: People, places: Places) -> list[Wording]:
    if slot.text[slot.start - 1 : slot.start].strip() and slot.after(r"#\w*"):
        slot = slot.taking(r"#\w*", r"\w*")
    # A hashtag is read as a word where a preposition or the like leads to it.
    if slot.kind == "contact" or (slot.said[0] == "#" and slot.governor not in words("function")):
        found = [slot.put(f"[{contact_type(slot.said)}]")]
    elif slot.kind == "name":
        found = people.vaguer(slot)
    elif slot.kind in NAMED:
        found = places.vaguer(slot)
    elif is_age(slot):
        found = vaguer_ages(slot)
    else:
        found = vaguer_dates(slot) if slot.kind == "date" else vaguer_roles(slot)
    changing = (one for one in found if key(one.edit.after) != key(one.edit.before))
    return list({one.edit.after: one for one in changing}.values())


def _tagged(text: str, account: bool, tagger: Tagger) -> list[Fact]:
    facts: list[Fact] = []
    for fact in sorted(_apart(text, [*_shorthand(text), *tagger.facts(text)], ())):
        if fact.kind == "other_person" and not account:
            continue
        if fact.kind in ("age", "date") and (ending := _ENDING.match(text, fact.end)):
            fact = fact._replace(end=ending.end())
        said = text[fact.start : fact.end]
        fact = fact._replace(kind=listed_kind(said, fact.kind))
        if fact.kind in ("name", "relationship") and re.search(r"\w['’][sS]$", said):
            fact = fact._replace(end=fact.end - 2)
        elif len(said) == 1 and re.match(r"\w['’]", text[max(0, fact.start - 2) : fact.start]):
            continue  # The "m" of "I'm".
        title = _TITLE.match(text, fact.start, fact.end) if fact.kind == "name" else None
        if title and re.fullmatch("uncle|aunt(?:ie|y)?|cousin|grand.*", key(title[1])):
            if key(title[1]) in table("kin"):
                facts.append(Fact(*title.span(1), "relationship"))
                fact = fact._replace(start=title.end())
        elif facts and _continues(text, facts[-1], fact):
            fact = fact._replace(start=facts.pop().start)
        facts.append(fact)
    return _apart(text, facts, [found.span() for found in _NO_FACT.finditer(text)])


def _shorthand(text: str) -> Iterator[Fact]:
    """Forums write a person's age and gender as (24F) or [M/31]."""
    for found in _SHORTHAND.finditer(text):
        for kind, groups in (("age", (1, 4)), ("gender", (2, 3))):
            yield from (Fact(*found.span(group), kind) for group in groups if found[group])


def _continues(text: str, first: Fact, second: Fact) -> bool:
    """ "Tulsa, Oklahoma" is one place, and "5 or 6" one age."""
    gap = text[first.end : second.start]
    if first.kind == second.kind == "place" and gap in (", ", " ", ","):
        return is_region(text[second.start : second.end]) and not is_region(
            text[first.start : first.end]
        )
    return first.kind == second.kind == "age" and gap.strip() in ("or", "-", "/")


def _resolved(text: str, tagged: list[Fact], mentions: Mentions) -> list[Slot]:
    """Of overlapping facts, a contact wins, then the tagger's, then the longer."""
    whole = _longest_first([*contacts(text), *mentions.in_links(text)])
    fixed = [found.span() for found in _NO_FACT.finditer(text)]
    facts = _apart(text, whole, fixed)
    taken = [*fixed, *links(text), *(fact[:2] for fact in facts)]
    facts += _apart(text, [*tagged, *_longest_first(mentions.within(text))], taken)
    return [Slot(text, *fact) for fact in sorted(facts)]


def _longest_first(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: fact.start - fact.end)


def _apart(text: str, facts: Iterable[Fact], taken: Iterable[tuple[int, int]]) -> list[Fact]:
    mask, kept = Mask(len(text), taken), []
    for fact in facts:
        if not mask.touches(fact.start, fact.end):
            mask.add(fact.start, fact.end)
            kept.append(fact)
    return kept
