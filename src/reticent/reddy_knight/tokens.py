"""The paper's tokens: case-folded, and split as a tokeniser for tweets would.

A contraction, an emoticon, a hashtag and a run of marks such as `!!!` are one token each. Stored
vectors and word counts are keyed by these, so a change here needs a new format version.
"""

import re
from typing import NamedTuple

from reticent.text.tokens import EMOTICON, WORD, fold

LINK, HANDLE = "http://url", "@user"

_TOKEN = re.compile(
    r"(?P<link>(?:[a-zA-Z]{2,10}://|[wW]{3}\.|mailto:)\S+"
    r"|(?<![\w.+-])(?:[\w.+-]{1,64}@)?(?:[\w-]{1,63}\.){1,8}"
    r"(?:(?:com|org|net|edu|gov|info|io|co|uk|ly)\b(?:/\S*)?|[a-z]{2,10}/\S+)"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)"
    r"|(?P<handle>@\w+(?:@[\w-]+(?:\.[\w-]+)+)?|(?<![\w/])/?[ur]/[\w-]+)"
    rf"|{EMOTICON}|#\w+|\d+(?:[.,:]\d+)+|{WORD.pattern}|[!?]+|\.+|-+|\S"
)


class Token(NamedTuple):
    start: int
    end: int
    folded: str


def tokenise(text: str) -> list[Token]:
    return [
        Token(
            *found.span(), LINK if found["link"] else HANDLE if found["handle"] else fold(found[0])
        )
        for found in _TOKEN.finditer(text)
    ]


def folded_tokens(text: str) -> list[str]:
    return [token.folded for token in tokenise(text)]
