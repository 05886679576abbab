"""CSV and TSV, as spreadsheets and people save them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

from reticent.errors import InputError
from reticent.files import LONGEST_LINE
from reticent.formats import grid
from reticent.formats.json_records import to_json
from reticent.formats.table import (
    ABSENT,
    Chunks,
    OnBadRow,
    Table,
    all_columns,
    refuse_row,
)

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r"\"?sep=(.)\"?\r?\n")
_SAMPLED_LINES = 2000
_RISKY_OPENERS = ("=", "+", "-", "@", "\t", "\r", "'")
_FORMULA = re.compile(r"\s*(?:=|[-+@][\w+.-]*[(|])")


def read(
    name: str, lines: Callable[[], Iterator[str]], usual: str, bad: OnBadRow = refuse_row
) -> Iterator[Table]:
    """`lines` gives the file's lines anew at each call."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    sample = list(islice(lines(), _SAMPLED_LINES))
    if declared := _SEPARATOR_LINE.match("".join(sample[:1])):
        separator = declared[1]
    else:
        separator = max(usual + _SEPARATORS, key=lambda option: _evenness(sample, option))

    def body() -> Iterator[str]:
        return chain(["\n"], islice(lines(), 1, None)) if declared else lines()

    # Many programs write TSV without quoting, so that a post may open with a quotation mark.
    quoted = separator != "\t" or _is_quoted(body())
    advice = f"Put quotation marks round any text that contains {separator!r} or a line break."
    return grid.tables(name, _rows(name, body(), separator, bad, quoted=quoted), advice, bad)


def write(chunks: Chunks, file: IO[bytes], separator: str) -> None:
    def put(rows: Iterable[Iterable[Any]]) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(map(_cell, row) for row in rows)
        file.write(text.getvalue().encode("utf-8", "backslashreplace"))

    if columns := all_columns(chunks):
        put([columns])
        for chunk in chunks():
            put(zip(*map(chunk.cells, columns), strict=True))


def has_formula(table: Table) -> bool:
    cells = (cell for name, column in table.columns.items() for cell in (name, *column))
    return any(isinstance(cell, str) and _FORMULA.match(cell) for cell in cells)


def escape_formulas(table: Table) -> Table:
    """Put ' before what a spreadsheet would run, and before ', so that removing one undoes it."""

    def escaped(cell: Any) -> Any:
        risky = isinstance(cell, str) and cell.startswith(_RISKY_OPENERS)
        return f"'{cell}" if risky else cell

    columns = table.columns.items()
    return Table(table.name, {escaped(name): list(map(escaped, cells)) for name, cells in columns})


def _cell(value: Any) -> Any:
    if value is ABSENT:
        return None
    return to_json(value) if isinstance(value, list | dict) else value


def _rows(
    name: str, lines: Iterable[str], separator: str, bad: OnBadRow, *, quoted: bool = True
) -> Iterator[grid.Row]:
    taken: list[str] = []

    def recorded() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(
        recorded(),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
    )
    while True:
        first = reader.line_num + 1
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            problem = f"{name}, line {first}: {error}. Check the quotation marks there."
            # Over several lines, nobody can tell where the row ends or how many it swallowed.
            (bad if len(taken) == 1 else refuse_row)(problem, "".join(taken))
            continue
        # A lone "" is a one-column table's empty cell; other blank rows are spacing.
        if cells == [""] or any(cell.strip() for cell in cells):
            yield reader.line_num, cells


def _is_quoted(lines: Iterable[str]) -> bool:
    reader = csv.reader(lines, delimiter="\t", strict=True)
    try:
        # A cell whose every line is a whole row's worth has swallowed those rows.
        return not any(
            len(row) > 1
            and "\n" in cell
            and all(part.count("\t") == len(row) - 1 for part in cell.splitlines()[1:] or [""])
            for row in reader
            for cell in row
        )
    except csv.Error:
        return False


def _evenness(lines: list[str], separator: str) -> tuple[bool, int]:
    """Whether the separator lays bare a text heading, and how many rows it splits alike."""
    rows: list[grid.Row] = []
    with suppress(InputError):
        rows.extend(islice(_rows("", lines, separator, refuse_row), grid.SAMPLE))
    if not rows:
        return False, 0
    header = rows[grid.header_row(rows)][1]
    even = sum(len(cells) == len(header) for _, cells in rows) if len(header) > 1 else 0
    return grid.names_text(header), even
