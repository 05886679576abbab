"""A collection, or a chunk of one, in memory, and how its text and author columns are found."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from reticent.errors import InputError

ABSENT: Any = object()  # A key that one JSON record lacks, as opposed to a null.
TEXT_NAMES = frozenset(
    {"text", "body", "content", "message", "post", "comment", "tweet", "review", "full_text",
     "selftext", "story"}
)  # fmt: skip
_SAMPLE = 200
CHUNK_ROWS, _CHUNK_CHARACTERS = 2000, 4_000_000

# Is told of a malformed row: what is wrong and where, and the row as it stood.
OnBadRow = Callable[[str, str], None]


def refuse_row(problem: str, row: str) -> None:
    raise InputError(problem)


def skip_row(problem: str, row: str) -> None:
    """For a reading whose malformed rows another reading reports."""


def is_prose(cell: Any) -> bool:
    return isinstance(cell, str) and len(re.findall(r"(?<!\S)[^\W\d]", cell[:200])) >= 3


def author_key(author: Any) -> str:
    """Empty for a row without an author."""
    name = "" if author is None or author is ABSENT else str(author).strip()
    return unicodedata.normalize("NFKC", name).casefold()


def plain_name(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


@dataclass
class Table:
    name: str
    columns: dict[str, list[Any]]
    # Parquet's own arrays, by column, so that untouched columns keep their exact types.
    typed: dict[str, Any] = field(default_factory=dict)
    lines: Sequence[int] = field(default=(), compare=False)  # Where each row stands in its file.

    @classmethod
    def from_records(cls, name: str, records: Sequence[dict[str, Any]]) -> "Table":
        names = dict.fromkeys(key for record in records for key in record)
        return cls(name, {key: [record.get(key, ABSENT) for record in records] for key in names})

    @classmethod
    def chunks(
        cls, name: str, records: Iterable[tuple[int, dict[str, Any]]], columns: Iterable[str] = ()
    ) -> Iterator["Table"]:
        """Records with their lines, as at least one table. Each has `columns`, if no rows."""
        held: list[tuple[int, dict[str, Any]]] = []
        size, made = 0, False

        def chunk() -> Table:
            found = cls.from_records(name, [record for _, record in held]).columns
            absent = {column: [ABSENT] * len(held) for column in columns}
            return cls(name, absent | found, lines=[line for line, _ in held])

        for line, record in records:
            held.append((line, record))
            size += sum(len(cell) for cell in record.values() if isinstance(cell, str))
            if len(held) == CHUNK_ROWS or size > _CHUNK_CHARACTERS:
                yield chunk()
                held, size, made = [], 0, True
        if held or not made:
            yield chunk()

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), self.lines))

    def records(self) -> Iterator[dict[str, Any]]:
        for row in range(len(self)):
            yield {name: c[row] for name, c in self.columns.items() if c[row] is not ABSENT}

    def cells(self, column: str | None) -> list[Any]:
        """A column that this chunk may lack."""
        return self.columns[column] if column in self.columns else [ABSENT] * len(self)

    def where(self, row: int) -> str:
        unit = "line" if self.lines and not self.typed else "row"
        return f"{self.name}, {unit} {self.lines[row] if self.lines else row + 1}"

    def with_columns(self, new: dict[str, list[Any]]) -> "Table":
        typed = {name: array for name, array in self.typed.items() if name not in new}
        return Table(self.name, self.columns | new, typed, self.lines)

    def with_rows(self, rows: Sequence[int]) -> "Table":
        columns = {name: [cells[row] for row in rows] for name, cells in self.columns.items()}
        typed = {name: a.take(rows) if rows else a[:0] for name, a in self.typed.items()}
        return Table(self.name, columns, typed, self.lines and [self.lines[row] for row in rows])

    def find(self, wanted: str) -> str | None:
        """The column of that name, in any letter case unless two differ only by case."""
        alike = [name for name in self.columns if plain_name(name) == plain_name(wanted)]
        if len(alike) > 1:
            return wanted if wanted in alike else None
        return alike[0] if alike else None

    def column(self, wanted: str, advice: str) -> str:
        found = self.find(wanted)
        if found is None:
            raise InputError(f"{self.name} has no column '{wanted}'. {advice}: {self._listed()}.")
        return found

    def text_columns(self, wanted: Iterable[str]) -> list[str]:
        advice = "Give --text-column one of"
        if named := list(dict.fromkeys(self.column(name, advice) for name in wanted)):
            return named
        if text := self.find("text"):
            return [text]
        # A header that is itself a sentence is more likely the first post of a file without one.
        headed = [name for name in self.columns if len(name.split()) < 4]
        prose = [name for name in self.columns if self._holds_prose(name)]
        known = [name for name in headed if plain_name(name) in TEXT_NAMES]
        plausible = prose or known
        if len(plausible) == 1 and plausible[0] in headed:
            return plausible
        raise InputError(
            f"Cannot tell which column of {self.name} holds the text. Add a header row if there is "
            f"none, or give --text-column one of: {self._listed()}."
        )

    def only_text_column(self) -> str:
        """For commands that have no --text-column."""
        try:
            return self.text_columns(())[0]
        except InputError:
            return self.column("text", "Give the column of posts that heading. It has")

    def author_column(self, wanted: str | None) -> str | None:
        if wanted is None:
            return self.find("author")
        return self.column(wanted, "Give --author-column one of")

    def writers(self, author_column: str | None) -> list[list[int]]:
        """Row numbers, grouped by author in any letter case. A row without one stands alone."""
        column = self.author_column(author_column)
        groups: dict[str | int, list[int]] = {}
        for row, author in enumerate(self.cells(column)):
            groups.setdefault(author_key(author) or row, []).append(row)
        return list(groups.values())

    def _holds_prose(self, name: str) -> bool:
        cells = [cell for cell in self.columns[name][:_SAMPLE] if isinstance(cell, str) and cell]
        return sum(map(is_prose, cells)) * 2 > len(cells)

    def _listed(self) -> str:
        return ", ".join(name[:40] for name in self.columns)


# Gives a collection's chunks anew at each call, for writers that must look ahead.
Chunks = Callable[[], Iterable[Table]]


def all_columns(chunks: Chunks) -> list[str]:
    return list(dict.fromkeys(name for chunk in chunks() for name in chunk.columns))
