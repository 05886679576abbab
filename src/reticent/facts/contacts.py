"""E-mail addresses, phone numbers, street addresses, handles and profile links."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from reticent.facts.kinds import Fact

_LONGEST = 400  # The libraries read no more at once, which keeps them linear.
_CHUNK = re.compile(rf"\S{{1,{_LONGEST}}}")
_MAY_LINK = re.compile(r"\w[.@]\w|://")
_SOCIAL = (
    r"(?:(?:facebook|fb|instagram|twitter|x|tiktok|linkedin|github|gitlab|myspace|pinterest|"
    r"flickr|soundcloud|patreon|venmo|onlyfans|snapchat|threads|vk|medium)\.(?:com|net)|"
    r"(?:t|wa|m|paypal|about|ko-fi)\.(?:me|com)|linktr\.ee|twitch\.tv|discord\.gg|cash\.app)/\S"
)
_PROFILE = re.compile(
    rf"(?<![\w-]){_SOCIAL}|/(?:@|~|(?:u|users?|profiles?|people|members?|channel|c)/)\w|"
    r"\w\.(?:blogspot|tumblr|wordpress|livejournal|substack|github|carrd|bsky)\.\w",
    re.IGNORECASE,
)
# "@user" is what corpora put in a handle's place.
_HANDLE = re.compile(
    r"(?<![\w@./])(?:@(?!user\b)(?!\d+(?:[ap]m)?\b)\w[\w.]{0,60}(?<!\.)"
    r"(?:@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4})?"
    r"|/?u/[\w-]{3,20})",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"(?<![\w.$£€#-])[+(]{0,2}\d(?:[ ().\u00a0/-]{0,3}\d){6,14}(?![\w%]|[.,]\d)")
_NO_PHONE = re.compile(
    r"\d{1,4}([./-])\d\d?\1\d{1,4}(?: \d+)?|(?:(?:19|20)\d\d\W{0,3})+|"
    r"\d+\.\d+|\d{1,3}(?:[. ]\d{1,3}){3}"
)
_PHONING = re.compile(r"\b(?:call|text|phone|ring|cell|mobile|tel|whatsapp|number|reach|fax)", re.I)
_REGIONS = ("US", "GB", "AU", "IN", "IE", "NZ", "ZA", "NG")
_STREET = (
    r"street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|drive|dr|court|ct|place|pl|terrace|way|"
    r"crescent|close|circle|parkway|pkwy|highway|hwy|square|sq|gardens|grove|row|trail"
)
_NO_STREET_NAME = (
    r"the|a|an|of|to|on|in|at|by|for|from|and|or|my|our|this|that|down|up|all|is|was|more|"
    r"(?:hour|hr|min|minute|day|mile|km|block|year|week|month|time|wheel|way|gig|gb|tb|mb)s?|"
    r"hard|flash|first|second|third|long|different|people|[ap]m"
)
_ADDRESS = re.compile(
    r"(?<![\w.$:/-])(?:(?:flat|apt|apartment|unit)\.? \w{1,4},? )?\d{1,5}[a-z]?,? "
    rf"(?:(?!(?:{_NO_STREET_NAME})\b)(?:[^\W\d_][\w'’.-]{{0,20}}|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}}"
    rf"(?:{_STREET})\b(?: [ns][ew]\b)?(?:\.?,? (?:apt|apartment|unit|suite|#)\.? ?\w{{1,5}})?"
    r"|\bp\.? ?o\.? box \d{1,6}"
    r"|\b(?-i:[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b"
    r"|(?<=[ ,](?-i:[A-Z]{2}) )\d{5}(?:-\d{4})?\b",
    re.IGNORECASE,
)
_LEADS_TO_ADDRESS = re.compile(r"\b(?:at|to|from|in|address(?: is|:)?) \Z")


def contacts(text: str) -> Iterator[Fact]:
    """They may overlap."""
    yield from (Fact(*found.span(), "contact") for found in _HANDLE.finditer(text))
    for found in _ADDRESS.finditer(text):
        # In lower case, "2 epic trail" is an address only if something says so.
        led = _LEADS_TO_ADDRESS.search(text, max(0, found.start() - 20), found.start())
        if led or not found[0].islower() or re.search(r"\b(?:street|st|ave\w*|rd|box)\b", found[0]):
            yield Fact(*found.span(), "contact")
    for start, end in links(text):
        if contact_type(text[start:end]) == "email" or _PROFILE.search(text, start, end):
            yield Fact(start, end, "contact")
    for found in _DIGITS.finditer(text):
        start = found.start() + (found[0][0] == "(" and ")" not in found[0])
        if _is_phone(text[start : found.end()], text[max(0, start - 40) : start]):
            yield Fact(start, found.end(), "contact")


def links(text: str) -> Iterator[tuple[int, int]]:
    for chunk in _CHUNK.finditer(text):
        if _MAY_LINK.search(chunk[0]):
            for link in _linkify("@" in chunk[0] or "/" in chunk[0]).match(chunk[0]) or ():
                yield chunk.start() + link.index, chunk.start() + link.last_index


def contact_type(contact: str) -> str:
    if contact[0] == "#":
        return "hashtag"
    if _HANDLE.fullmatch(contact):
        return "handle"
    if "@" in contact and "/" not in contact:
        return "email"
    if (
        _DIGITS.fullmatch(contact)
        and len(contact) > 6
        and not re.fullmatch(r"\d{5}-\d{4}", contact)
    ):
        return "phone"
    return "link" if re.search(r"\w\.\w", contact) and " " not in contact else "address"


def _is_phone(digits: str, lead: str) -> bool:
    if _NO_PHONE.fullmatch(digits) and not re.fullmatch(r"\d{3}[. ]\d{4}", digits):
        return False
    if _PHONING.search(lead) or re.fullmatch(r"(?:1[ .-])?\(?\d{3}\)?[ .-]?\d{3}[.-]\d{4}", digits):
        return True
    import phonenumbers

    for region in _REGIONS:
        try:
            number = phonenumbers.parse(digits, region)
        except phonenumbers.NumberParseException:
            continue
        if digits[0] == "+":
            return phonenumbers.is_possible_number(number)
        # Many a long number is valid somewhere, so it must be written as a phone number too.
        if phonenumbers.is_valid_number(number) and (digits[0] in "0(" or region == "US"):
            return True
    return False


@cache
def _linkify(any_ending: bool) -> Any:
    """Without an @ or a slash, only the usual endings count: "Tammy.Mom" lacks a space."""
    from linkify_it import LinkifyIt
    from linkify_it.tlds import TLDS

    return LinkifyIt().tlds(TLDS) if any_ending else LinkifyIt()
