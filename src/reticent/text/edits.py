"""The records that every part of the product speaks in."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace `before`, which stands at `start:end` of the input, by `after`."""

    kind: str
    start: int
    end: int
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that `start:end` of the input gives away. Each suggestion replaces that span.

    `edits` has one for each suggestion, which also mends an article or a preposition beside it.
    """

    kind: str
    start: int
    end: int
    text: str
    message: str
    suggestions: list[str]
    edits: list[Edit] = field(default_factory=list)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """`text` with the edits made and every other character kept."""
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        if edit.start < done or text[edit.start : edit.end] != edit.before:
            raise ValueError(
                f"The edit at {edit.start}:{edit.end} overlaps or is for another text."
            )
        pieces += [text[done : edit.start], edit.after]
        done = edit.end
    return "".join([*pieces, text[done:]])
