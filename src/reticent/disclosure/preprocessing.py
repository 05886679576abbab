"""The text as a model sees it."""

import re
from collections.abc import Collection

from reticent.text.language import foreign
from reticent.text.tokens import WORD, fold

_LINK = re.compile(r"(?<![\w.])(?:https?://|www\.)\S+", re.IGNORECASE)
_HANDLE = re.compile(r"(?<!\w)@\w+")
_NOT_WORDS = re.compile(rf"{_LINK.pattern}|[@#]\w+|\d+", re.IGNORECASE)


def prepared(text: str, stop_words: Collection[str] | None = None) -> str:
    """Links and handles become placeholders. With `stop_words`, the paper's section 4.1 applies."""
    text = text.encode("utf-8", "replace").decode()
    if stop_words is None:
        return _HANDLE.sub("@user", _LINK.sub("http://url", fold(text)))
    for start, end in reversed(list(foreign(text))):
        text = f"{text[:start]} {text[end:]}"
    words = WORD.findall(_NOT_WORDS.sub(" ", fold(text)))
    return " ".join(word for word in words if word.isascii() and word not in stop_words)
