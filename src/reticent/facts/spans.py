"""Where the facts are: the tagger's spans, tidied, with contacts and every further mention."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from reticent.facts.contacts import contacts, links
from reticent.facts.dates import MONTHS
from reticent.facts.kinds import NAMED, Fact
from reticent.facts.mentions import Mentions
from reticent.facts.people import STAND_IN, TITLES
from reticent.facts.places import is_region
from reticent.facts.roles import listed_kind, may_be_someone_else
from reticent.facts.slot import Slot
from reticent.facts.tables import key, table, words
from reticent.facts.tagger import Tagger
from reticent.text.protect import Mask, kept_spans
from reticent.text.tokens import WORD

_NO_FACT = re.compile(
    rf"{STAND_IN.pattern}|@user\b|\[(?:my |an? )?(?:name|place|town|employer|organisation|job|role|"
    r"ages?[^\]]{0,12}|school year|date|year|(?:health|personal) detail|"
    r"gender|identity|relationship|email|phone|"
    r"address|handle|link|hashtag)\]"
)
_NO_AGE = re.compile(r"under 18|.?over 18", re.IGNORECASE)  # As vague as it gets.
_ENDING = r"(?<=\d)(?:st|nd|rd|th|['’]?s)\b"
_SHORTHAND = re.compile(
    r"\b(?:i|me|my|i['’]m|i am) ?[(\[](?:(\d\d)[ /,]{0,2}([fm])|([fm])[ /,]{0,2}(\d\d))[)\]]",
    re.IGNORECASE,
)
_TITLE = re.compile(r"(\w+) +(?=\w)")


def find_facts(
    posts: Sequence[str], accounts: Sequence[bool], tagger: Tagger, keep: Sequence[str]
) -> list[list[Slot]]:
    tagged = [_tagged(post, account, tagger) for post, account in zip(posts, accounts, strict=True)]
    pairs = list(zip(posts, tagged, strict=True))
    mentions = Mentions(Slot(post, *fact) for post, facts in pairs for fact in facts)
    return [list(_not_kept(post, _resolved(post, facts, mentions), keep)) for post, facts in pairs]


def _not_kept(text: str, facts: Iterable[Fact], keep: Sequence[str]) -> Iterator[Slot]:
    """To keep "Derek" is not to keep "Smith" beside it, nor an address that holds it."""
    kept = Mask(len(text), kept_spans(text, keep))
    for start, end, kind, sure in facts:
        parts = [word.span() for word in WORD.finditer(text, start, end)]
        free = [part for part in parts if not kept.touches(*part)]
        if free == parts or (free and kind == "contact"):
            yield Slot(text, start, end, kind, sure)
        elif free and not kept.touches(free[0][0], free[-1][1]):
            yield Slot(text, free[0][0], free[-1][1], kind, sure)


def _tagged(text: str, account: bool, tagger: Tagger) -> list[Fact]:
    facts: list[Fact] = []
    for fact in sorted(_apart(text, [*_shorthand(text), *tagger.facts(text)], ())):
        if fact.kind == "other_person" and not account:
            continue
        if fact.kind == "age" and _NO_AGE.fullmatch(text, max(0, fact.end - 8), fact.end):
            continue
        fact = _completed(text, fact)
        said = text[fact.start : fact.end]
        if fact.kind in NAMED and set(key(said).split()) <= _no_names() and not said.isupper():
            continue
        fact = fact._replace(kind=listed_kind(said, fact.kind))
        if account and fact.kind == "occupation" and _is_anothers_job(Slot(text, *fact)):
            fact = fact._replace(kind="other_person")
        if fact.kind in ("name", "relationship") and re.search(r"\w['’][sS]$", said):
            fact = fact._replace(end=fact.end - 2)
        elif len(said) == 1 and re.search(
            r"\w['’]|[:;=]$", text[max(0, fact.start - 2) : fact.start]
        ):
            continue  # The "m" of "I'm", or the "D" of ":D".
        title = _TITLE.match(text, fact.start, fact.end) if fact.kind == "name" else None
        if title and re.fullmatch("uncle|aunt(?:ie|y)?|cousin|grand.*", key(title[1])):
            if key(title[1]) in table("kin"):
                facts.append(Fact(*title.span(1), "relationship"))
                fact = fact._replace(start=title.end())
        elif facts and _continues(text, facts[-1], fact):
            fact = fact._replace(start=facts.pop().start)
        facts.append(fact)
    return _apart(text, facts, [found.span() for found in _NO_FACT.finditer(text)])


def _is_anothers_job(slot: Slot) -> bool:
    return bool(slot.after("(?:my|our|by an?) ")) and may_be_someone_else(slot)


def _completed(text: str, fact: Fact) -> Fact:
    """With the rest of its ordinal, or the month beside its day."""
    slot = Slot(text, *fact)
    if fact.kind in ("age", "date"):
        slot = slot.taking(r"\d{1,2}" if re.match(r"(?:st|nd|rd|th)\b", slot.said) else "", _ENDING)
    if fact.kind == "date":
        slot = slot.taking(tail=f" (?:of )?(?:{'|'.join(MONTHS)})\\b")
    return fact._replace(start=slot.start, end=slot.end)


@cache
def _no_names() -> set[str]:
    return {"the", "a", *TITLES, *words("function"), *words("part")} - {"will", "us"}


def _shorthand(text: str) -> Iterator[Fact]:
    """Forums write a person's age and gender as (24F) or [M/31]."""
    for found in _SHORTHAND.finditer(text):
        for kind, groups in (("age", (1, 4)), ("gender", (2, 3))):
            yield from (Fact(*found.span(group), kind) for group in groups if found[group])


def _continues(text: str, first: Fact, second: Fact) -> bool:
    """ "Tulsa, Oklahoma" is one place, "Mary-Jane" one name, and "5 or 6" one age."""
    gap = text[first.end : second.start]
    if first.kind == second.kind == "place" and gap in (", ", " ", ","):
        return is_region(text[second.start : second.end]) and not is_region(
            text[first.start : first.end]
        )
    if first.kind == second.kind == "name":
        return gap in (" ", "-") and " " not in text[first.start : first.end]
    return first.kind == second.kind == "age" and gap.strip() in ("or", "-", "/", "to", "until")


def _resolved(text: str, tagged: list[Fact], mentions: Mentions) -> list[Fact]:
    """Of overlapping facts, a contact wins, then the tagger's, then the longer."""
    whole = _longest_first([*contacts(text), *mentions.in_links(text)])
    fixed = [found.span() for found in _NO_FACT.finditer(text)]
    facts = _apart(text, whole, fixed)
    taken = [*fixed, *links(text), *(fact[:2] for fact in facts)]
    facts += _apart(text, [*tagged, *_longest_first(mentions.within(text))], taken)
    return sorted(facts)


def _longest_first(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: fact.start - fact.end)


def _apart(text: str, facts: Iterable[Fact], taken: Iterable[tuple[int, int]]) -> list[Fact]:
    mask, kept = Mask(len(text), taken), []
    for fact in facts:
        if not mask.touches(fact.start, fact.end):
            mask.add(fact.start, fact.end)
            kept.append(fact)
    return kept
