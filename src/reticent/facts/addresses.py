"""Street addresses and postcodes."""

import re
from collections.abc import Iterator

from reticent.facts.slot import Slot
from reticent.text.tokens import Span

_STREET = (
    r"street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|drive|dr|court|ct|place|pl|terrace|way|"
    r"crescent|close|circle|parkway|pkwy|highway|hwy|square|sq|gardens|grove|row|trail"
)
_NO_STREET_NAME = (
    r"the|a|an|of|to|on|in|at|by|for|from|and|or|my|our|this|that|down|up|all|is|was|more|"
    r"(?:hour|hr|min|minute|day|mile|km|block|year|week|month|time|wheel|way|gig|gb|tb|mb)s?|"
    r"hard|flash|different|people|[ap]m|(?-i:first|second|third|long)"
)
_ADDRESS = re.compile(
    r"(?<![\w.$:/-])(?:(?:flat|apt|apartment|unit)\.? \w{1,4},? )?\d{1,5}[a-z]?,? "
    rf"(?:(?!(?:{_NO_STREET_NAME})\b)(?:[^\W\d_][\w'’.-]{{0,20}}|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}}"
    rf"(?:{_STREET})\b(?: [ns][ew]\b)?(?:\.?,? (?:apt|apartment|unit|suite|#)\.? ?\w{{1,5}})?",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"(?i:\bp\.? ?o\.? box \d{1,6})"
    r"|\b(?:[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b"
    r"|(?<=[ ,][A-Z]{2} )\d{5}(?:-\d{4})?\b"
)
_NAMED_CODE = re.compile(
    r"\b(?:zip|post(?:al)?) ?(?:code)?(?: is|:)? (\d{4,6}(?:-\d{4})?|[a-z]{1,2}\d\w? ?\d\w\w)\b",
    re.IGNORECASE,
)


def addresses(text: str) -> Iterator[Span]:
    yield from (found.span() for found in _CODE.finditer(text))
    yield from (found.span(1) for found in _NAMED_CODE.finditer(text))
    for found in _ADDRESS.finditer(text):
        slot = Slot(text, *found.span(), "contact")
        # "2 epic trail" and "3 Supreme Court justices" count only if something leads to them.
        spelled = not found[0].islower() or re.search(r"\b(?:street|st|ave\w*|rd)\b", found[0])
        describes = slot.is_attributive and slot.before(" (?-i:[a-z])")
        if slot.after("(?:at|to|on|address(?: is|:)?) ") or (spelled and not describes):
            yield found.span()
