"""E-mail addresses, phone numbers, street addresses, handles and profile links."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from reticent.facts.addresses import addresses
from reticent.facts.kinds import Fact
from reticent.facts.phones import phones
from reticent.memory import recalled

_LONGEST = 400  # The libraries read no more at once, which keeps them linear.
_CHUNK = re.compile(rf"\S{{1,{_LONGEST}}}")
_MAY_MAIL = re.compile(r"@|\bdot\b", re.IGNORECASE)
_MAY_LINK = re.compile(r"\w[.@]\w|://")
_SOCIAL = (
    r"(?:(?:facebook|fb|instagram|twitter|x|tiktok|linkedin|github|gitlab|myspace|pinterest|"
    r"flickr|soundcloud|patreon|venmo|onlyfans|snapchat|threads|vk|medium)\.(?:com|net)|"
    r"(?:t|wa|m|paypal|about|ko-fi)\.(?:me|com)|linktr\.ee|twitch\.tv|discord\.gg|cash\.app)/"
    r"(?!search|hashtag|explore)\S"
)
_PROFILE = re.compile(
    rf"(?<![\w-]){_SOCIAL}|/(?:@|~|(?:u|users?|profiles?|people|members?|channel|c)/)\w|"
    r"\w\.(?:blogspot|tumblr|wordpress|livejournal|substack|github|carrd|bsky)\.\w",
    re.IGNORECASE,
)
# "@user" is what corpora put in a handle's place.
_HANDLE = re.compile(
    r"(?<![\w@/])(?<!\w\.)(?:@(?!user\b)(?!\d+(?:[ap]m)?\b)\w[\w.-]{0,60}(?<![.-])"
    r"(?:@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4})?|/?u/[\w-]{3,20}|[a-z]\w{2,31}#\d{4}\b)",
    re.IGNORECASE,
)
_NAMED_HANDLE = re.compile(
    r"\b(?:ig|insta(?:gram)?|snap(?:chat)?|kik|skype|discord|tiktok|telegram|twitter|venmo|"
    r"username|handle)(?:: ?| is )(?=[a-z]{1,30}[._\d]\w)(\w[\w.]{2,30}(?<!\.))",
    re.IGNORECASE,
)
# The link library misses accents, lists without spaces, and addresses that are spelled out.
_EMAIL = re.compile(
    r"(?<![\w.+@-])[\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,4}[^\W\d_]{2,20}"
    r"|(?<![\w.])[\w.]{1,40}(?: dot \w{1,20}){0,2} [(\[]?at[)\]]? \w{2,30} [(\[]?dot[)\]]? "
    r"(?:com|net|org|edu|co(?: dot uk)?)\b",
    re.IGNORECASE,
)


def contacts(text: str) -> Iterator[Fact]:
    """They may overlap. None crosses a line end."""
    for line in re.finditer(r"[^\r\n]+", text):
        for start, end in recalled(("contacts", line[0]), partial(_on_line, line[0])):
            yield Fact(line.start() + start, line.start() + end, "contact")


def _on_line(text: str) -> list[tuple[int, int]]:
    spans = [
        *(found.span() for found in _HANDLE.finditer(text)),
        *(found.span() for found in (_EMAIL.finditer(text) if _MAY_MAIL.search(text) else ())),
        *(found.span(1) for found in _NAMED_HANDLE.finditer(text)),
        *(span for span in links(text) if _PROFILE.search(text, *span)),
        *addresses(text),
        *phones(text),
    ]
    return list(dict.fromkeys(spans))


def links(text: str) -> Iterator[tuple[int, int]]:
    for chunk in _CHUNK.finditer(text) if _MAY_LINK.search(text) else ():
        if _MAY_LINK.search(chunk[0]):
            for link in _linkify("/" in chunk[0]).match(chunk[0]) or ():
                if link.schema != "mailto:":
                    yield chunk.start() + link.index, chunk.start() + link.last_index


def contact_type(contact: str) -> str:
    if contact[0] == "#":
        return "hashtag"
    if _EMAIL.fullmatch(contact):
        return "email"
    if not any(map(str.isalpha, contact)):
        return "address" if re.fullmatch(r"\d{4,6}(?:-\d{4})?", contact) else "phone"
    if " " in contact:
        return "address"
    linked = not _HANDLE.fullmatch(contact) and ("/" in contact or any(links(contact)))
    return "link" if linked else "handle"


@cache
def _linkify(any_ending: bool) -> Any:
    """Without a slash, only the usual endings count: "Tammy.Mom" lacks a space."""
    from linkify_it import LinkifyIt
    from linkify_it.tlds import TLDS

    return LinkifyIt().tlds(TLDS) if any_ending else LinkifyIt()
