"""The one place that decides what may not be touched."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from reticent.text.language import foreign
from reticent.text.markup import markup
from reticent.text.names import names
from reticent.text.phrases import Phrases
from reticent.text.quotations import quotations
from reticent.text.tokens import Span
from reticent.text.wordlists import entries

_JOINED_BEFORE = re.compile(r"\w[-‐‑/*'’]+\Z")
_JOINED_AFTER = re.compile(r"[-‐‑/*]\w|\*+\w|(?<=in)['’]|(?<=s)['’]\s")


class Mask:
    """A set of positions in a text."""

    def __init__(self, length: int, spans: Iterable[Span] = ()) -> None:
        self._marks = bytearray(length)
        for start, end in spans:
            self.add(start, end)

    def add(self, start: int, end: int) -> None:
        start, end = max(start, 0), min(end, len(self._marks))
        self._marks[start:end] = b"\1" * (end - start)

    def touches(self, start: int, end: int) -> bool:
        return self._marks.find(1, max(start, 0), end) >= 0

    def count(self) -> int:
        return self._marks.count(1)


class Protected:
    """The protected spans of one text."""

    def __init__(self, text: str, keep: Sequence[str] = ()) -> None:
        self.text = text
        other_languages = list(foreign(text))
        self.foreign = Mask(len(text), other_languages)
        # Stray English-looking sentences in a foreign text are more likely foreign too.
        self.is_foreign = self.foreign.count() > 0.7 * len(text.strip())
        self.not_prose = Mask(len(text), [*markup(text), *other_languages])
        self._spans = Mask(len(text), [*quotations(text), *names(text), *kept_spans(text, keep)])
        self._sayings = Mask(len(text), (found[:2] for found in _fixed_expressions().find(text)))

    def allows(self, start: int, end: int) -> bool:
        text = self.text
        return not (
            self.is_foreign
            or self.not_prose.touches(start, end)
            or self._spans.touches(start, end)
            or self._sayings.touches(start, end)
            or (text[start].isalnum() and _JOINED_BEFORE.search(text, max(0, start - 2), start))
            or (text[end - 1].isalnum() and _JOINED_AFTER.match(text, end, end + 5))
        )


@cache
def _fixed_expressions() -> Phrases:
    return Phrases(entries("fixed_expressions"))


def kept_spans(text: str, phrases: Sequence[str]) -> Iterator[Span]:
    """Where the writer's phrases stand, whatever their case, apostrophes or line breaks."""
    for phrase in filter(None, map(str.strip, phrases)):
        words = (re.sub("['’]", "['’]", re.escape(word)) for word in phrase.split())
        opening = r"(?<![^\W_])" if phrase[0].isalnum() else ""
        pattern = r"\s+".join(words)
        # A short word must not protect the longer ones that begin with it, but "so" covers "sooo".
        closing = rf"{re.escape(phrase[-1])}*(?![^\W_])" if phrase[-1].isalnum() else ""
        for found in re.finditer(opening + pattern + closing, text, re.IGNORECASE):
            yield found.span()
