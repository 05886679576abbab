"""`check` and `rewrite` for a table, one writer at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from reticent.api import check_writer, rewrite_writer
from reticent.catalogue import Catalogue
from reticent.errors import InputError
from reticent.formats.table import Table
from reticent.options import Options
from reticent.results import Checks, Rewrites
from reticent.traits.profiler import Counts
from reticent.traits.reading import read

Cell = tuple[int, str]  # Row number and column.


def share_columns(models: Catalogue) -> dict[str, tuple[str, str]]:
    """The trait and label of each `p_` column. A shipped trait's second label gets none."""
    shares: dict[str, tuple[str, str]] = {}
    for name, trait in models.traits.items():
        labels = trait.labels if name in models.own else trait.labels[:-1]
        clash = any(f"p_{label}" in (*shares, "p_disclosure") for label in labels)
        shares |= {f"p_{f'{name}_' * clash}{label}": (name, label) for label in labels}
    return shares


class Collection:
    def __init__(self, table: Table, text_columns: Sequence[str], author: str | None) -> None:
        self.table = table
        empty = not table.columns
        self.columns = [] if empty else table.text_columns(text_columns)
        self.writers = [] if empty else table.writers(author)
        self._new: dict[str, list[Any]] = {}
        for column in self.columns:
            for row, cell in enumerate(table.columns[column], 1):
                if isinstance(cell, list | dict | bytes):
                    raise InputError(
                        f"{table.name}, row {row}: '{column}' is not text. "
                        "Correct the row, or choose another --text-column."
                    )

    def result(self) -> Table:
        """The table with what `check` or `rewrite` has made so far."""
        return self.table.with_columns(self._new)

    def check(self, options: Options) -> Iterator[Checks]:
        """Add each row's readings and findings, yielding after each writer."""
        traits, shares = options.models.traits.values(), share_columns(options.models)
        for name in (*shares, "p_disclosure", "findings") if self.columns else ():
            if name in self.table.columns:
                raise InputError(f"{self.table.name} already has a column '{name}'. Rename it.")
            self._new[name] = [[] if name == "findings" else None for _ in range(len(self.table))]
        for cells, posts in self._by_writer():
            checks = check_writer(posts, options)
            for (row, column), post, check in zip(cells, posts, checks, strict=True):
                reading, where = check.traits, {}
                if len(self.columns) > 1:
                    reading = read(Counts.of(self._texts([row])[1]), traits)
                    where = {"column": column}
                self._new["findings"][row] += [asdict(f) | where for f in check.findings]
                if post.strip():
                    for name, (trait, label) in shares.items():
                        self._new[name][row] = reading[trait][label]
                    so_far = self._new["p_disclosure"][row] or 0.0
                    self._new["p_disclosure"][row] = max(check.disclosure.probability, so_far)
            yield checks

    def rewrite(self, options: Options) -> Iterator[tuple[list[Cell], Rewrites]]:
        """Replace the texts, yielding after each writer."""
        for cells, posts in self._by_writer():
            rewrites = rewrite_writer(posts, options)
            for (row, column), rewrite in zip(cells, rewrites, strict=True):
                if rewrite.edits:
                    if column not in self._new:
                        self._new[column] = list(self.table.columns[column])
                    self._new[column][row] = rewrite.text
            yield cells, rewrites

    def _by_writer(self) -> Iterator[tuple[list[Cell], list[str]]]:
        return map(self._texts, self.writers)

    def _texts(self, rows: list[int]) -> tuple[list[Cell], list[str]]:
        found = {
            (row, column): text
            for row in rows
            for column in self.columns
            if isinstance(text := self.table.columns[column][row], str)
        }
        return list(found), list(found.values())
