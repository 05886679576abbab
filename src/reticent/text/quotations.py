"""Other people's words, and words that are mentioned rather than used."""

import re
from collections.abc import Iterator

from reticent.text.tokens import Span, paragraphs

_DOUBLE_MARK = re.compile(r"[\"“”„«»「」＂]|''|``|&quot;")
_SINGLE_QUOTED = re.compile(
    r"(?<![\w'’])(?:‘|['’](?!(?:em|cause|til|tis|n|bout)\b|\d\d))(?=\S)"
    r"(?:[^'’‘]|(?<=\w)['’](?=\w)){1,600}['’](?!\w)"
)
_MENTIONED = re.compile(
    r"\b(?:the|a) (?:word|term|phrase|name|expression|nickname)s? [\w'’-]+"
    r"|\bcall(?:s|ed|ing)? (?:me|her|him|us|them|you) (?:an? )?[\w'’-]+"
    r"|\b(?:said|says|wrote|asked|texted|replied|yelled|quote)(?: (?:to )?(?:me|back))?:"
    r"[^.!?\n]*[.!?]*",
    re.IGNORECASE,
)


def quotations(text: str) -> Iterator[Span]:
    yield from _double_quoted(text)
    for pattern in (_SINGLE_QUOTED, _MENTIONED):
        yield from (found.span() for found in pattern.finditer(text))


def _double_quoted(text: str) -> Iterator[Span]:
    """A quotation that its paragraph leaves open runs on if the next mark closes it."""
    left_open = None
    for start, end in paragraphs(text):
        opened = None
        for mark in _DOUBLE_MARK.finditer(text, start, end):
            before = text[mark.start() - 1] if mark.start() > start else " "
            after = text[mark.end() : mark.end() + 1]
            opens = mark[0] in "“„«「" or (not before.isalnum() and before not in ".,!?")
            clearly_opens = before.isspace() and after.isalnum()
            if opened is not None and not clearly_opens:
                yield opened, mark.end()
                opened = None
            elif opened is not None:
                continue
            elif opens or after.isalnum():
                opened = mark.start()
            elif left_open is not None:
                yield left_open, mark.end()
            left_open = None
        if opened is not None:
            yield opened, end
            left_open = opened
