"""A source's rows as posts: which columns hold the text, and whose it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from reticent.errors import InputError
from reticent.formats.json_records import to_json
from reticent.formats.sources import Source
from reticent.formats.table import (
    ABSENT,
    OnBadRow,
    Table,
    author_key,
    is_prose,
    plain_name,
    skip_row,
)
from reticent.writers import refuse_long

_NOBODY = ("[deleted]", "[removed]")  # What Reddit puts for any closed account.


@dataclass(frozen=True)
class Posts:
    source: Source
    texts: list[str]  # The columns.
    author: str | None
    first: Table  # The first chunk.
    one_writer: bool

    @classmethod
    def of(
        cls,
        source: Source,
        bad: OnBadRow,
        text_columns: Sequence[str] = (),
        author_column: str | None = None,
        *,
        one_writer: bool = False,
    ) -> "Posts":
        if source.as_table and (text_columns or author_column):
            source = source.as_table
        first = next(iter(source.chunks(bad)))
        texts = first.text_columns(text_columns) if first.columns else []
        author = first.author_column(author_column or source.author) if first.columns else None
        return cls(source, texts, author, first, one_writer or source.one_writer)

    def chunks(self, bad: OnBadRow) -> Iterator[Table]:
        """Without the rows that `bad` is told of."""
        for chunk in self.source.chunks(bad):
            good = []
            for row, cells in enumerate(zip(*map(chunk.cells, self.texts), strict=True)):
                if problem := self._problem(chunk, row, cells):
                    record = next(chunk.with_rows([row]).records())
                    bad(f"{chunk.where(row)}: {problem}", to_json(record))
                else:
                    good.append(row)
            yield chunk if len(good) == len(chunk) else chunk.with_rows(good)

    def authors(self, chunk: Table) -> list[str]:
        """Each row's. Empty where a row stands alone."""
        if self.one_writer:
            return ["the writer"] * len(chunk)
        names = map(author_key, chunk.cells(self.author or chunk.find("author")))
        return ["" if name in _NOBODY else name for name in names]

    def column(self, wanted: str, advice: str) -> str:
        """JSON may bring a column late, so a name that the first rows lack is looked for in all."""
        chunks = chain([self.first], self.source.chunks(skip_row))
        found = next(filter(None, (chunk.find(wanted) for chunk in chunks)), None)
        return self.first.column(wanted, advice) if found is None else found

    def of_one_writer(self, bad: OnBadRow) -> list[tuple[dict[str, Any], str]]:
        """Each row that has text, with that text."""
        found: list[tuple[dict[str, Any], str]] = []
        authors: set[str] = set()
        for chunk in self.chunks(bad):
            authors.update(filter(None, self.authors(chunk)))
            if len(authors) > 1:
                raise InputError(f"{chunk.name} has several authors. Give one writer's posts.")
            for record in chunk.records():
                cells = (record.get(column) for column in self.texts)
                if text := "\n\n".join(c for c in cells if isinstance(c, str) and c.strip()):
                    found.append((record, text))
            refuse_long([text for _, text in found])
        return found

    def _problem(self, chunk: Table, row: int, cells: Sequence[Any]) -> str:
        for column, cell in zip(self.texts, cells, strict=True):
            if isinstance(cell, list | dict | bytes):
                return f"'{column}' is not text. Correct the row, or choose another --text-column."
        if all(cell is ABSENT for cell in cells):
            for name, others in chunk.columns.items():
                alike = plain_name(name) == plain_name(self.texts[0]) and others[row] is not ABSENT
                if alike or is_prose(others[row]):
                    return (
                        f"it has no '{self.texts[0]}', and its '{name}' would be copied as it is."
                    )
        return ""
