"""Words and sentences as offsets into a text. Nothing is ever detokenised."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# Combining accents, soft hyphens and joiners belong to the word they stand in.
_LETTERS = r"[^\W_]+(?:[\u0300-\u036f\u00ad\u200c\u200d]+[^\W_]*)*"
WORD = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*")
TOKEN = re.compile(rf"{WORD.pattern}|\S")
EMOTICON = r"(?<![\w:;=(])(?:[:;=]-?[)(]+|[:;]-?[DPp]|<3+|\^_\^)(?![\w(])"

_SENTENCE_END = re.compile(r"(?<![.!?…])[.!?…]+[\"'”’)\]]*(?=\s|\Z)|\n")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_BEFORE_SENTENCE = re.compile(
    rf"(?:(?:\A|[\r\n])[\s\ufeff]*(?:[-*+•#]+\s|\d+[.)]\s)?|[.!?…][\"'”’)\]]*|{EMOTICON}|"
    r"[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff])[\s(\[*_]*\Z"
)
_AFTER_TITLE = re.compile(r"\b(?:Mrs?|Ms|Dr|St|Mt|Prof|Rev|vs|[A-HJ-Z])\.\s*\Z")


def fold(text: str) -> str:
    """The form in which phrases are compared: lower case, straight apostrophes."""
    return text.lower().replace("’", "'")


def count_words(text: str) -> int:
    return sum(1 for _ in WORD.finditer(text))


def sentences(text: str) -> Iterator[Span]:
    """Sentences in order. A line end also ends one."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if text[start : end.end()].strip():
            yield start, end.end()
        start = end.end()
    if text[start:].strip():
        yield start, len(text)


def paragraphs(text: str) -> list[Span]:
    """Runs of lines between blank lines. Together they cover the text."""
    cuts = [0, *(gap.end() for gap in _PARAGRAPH_BREAK.finditer(text)), len(text)]
    return [(start, end) for start, end in zip(cuts, cuts[1:], strict=False) if start < end]


def starts_sentence(text: str, at: int) -> bool:
    near = max(0, at - 12)
    return bool(_BEFORE_SENTENCE.search(text, near, at)) and not _AFTER_TITLE.search(text, near, at)
