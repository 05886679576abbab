"""CSV and TSV, as spreadsheets and people save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import IO, Any

from reticent.errors import InputError
from reticent.formats.json_records import to_json
from reticent.formats.table import ABSENT, TEXT_NAMES, Table, plain_name

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r"\"?sep=(.)\"?\r?\n")
_SAMPLE = 40
_RISKY_OPENERS = ("=", "+", "-", "@", "\t", "\r", "'")
_FORMULA = re.compile(r"\s*(?:=|[-+@][\w+.-]*[(|])")

Row = tuple[int, list[str]]  # The line on which a record ends, and its cells.


def read(name: str, text: str, usual: str) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = max(usual + _SEPARATORS, key=lambda option: _evenness(text, option))
    try:
        rows = list(_rows(text, separator))
    except csv.Error as error:
        if separator != "\t":
            raise InputError(f"{name}, {error}. Check the quotation marks there.") from None
        # Many programs write TSV without quoting, so that a post may open with a quotation mark.
        rows = list(_rows(text, separator, quoted=False))
    if not rows:
        return Table(name, {})
    top = _header_row(rows[:_SAMPLE])
    header, body = rows[top][1], rows[top + 1 :]
    for line, cells in body:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{name}, line {line}: {len(cells)} cells under {len(header)} headings. "
                f"Put quotation marks round any text that contains {separator!r}."
            )
    columns: dict[str, list[Any]] = {}
    for at, heading in enumerate(header):
        values = [cells[at] if at < len(cells) else None for _, cells in body]
        if not heading.strip() and not any(values):
            continue
        if heading in columns:
            raise InputError(f"{name} has two columns named '{heading}'. Rename one.")
        columns[heading] = values
    return Table(name, columns)


def write(table: Table, file: IO[bytes], separator: str) -> None:
    if not table.columns:
        return
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(table.columns)
    writer.writerows(map(_cell, row) for row in zip(*table.columns.values(), strict=True))
    file.write(text.getvalue().encode("utf-8", "backslashreplace"))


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


def _rows(text: str, separator: str, *, quoted: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
    )
    line = 0
    try:
        for cells in reader:
            line = reader.line_num
            # A lone "" is a one-column table's empty cell; other blank rows are spacing.
            if cells == [""] or any(cell.strip() for cell in cells):
                yield line, cells
    except csv.Error as error:
        raise csv.Error(f"line {line + 1}: {error}") from None


def _evenness(text: str, separator: str) -> tuple[bool, int]:
    """Whether the separator lays bare a text heading, and how many rows it splits alike."""
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(islice(_rows(text[:1_000_000], separator), _SAMPLE))
    if not rows:
        return False, 0
    header = rows[_header_row(rows)][1]
    even = sum(len(cells) == len(header) for _, cells in rows) if len(header) > 1 else 0
    return _names_text(header), even


def _header_row(rows: list[Row]) -> int:
    """Which row holds the headings. Those above it are a title or notes."""
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in rows]
    usual = Counter(filled).most_common(1)[0][0]
    for at, (_, cells) in enumerate(rows[:10]):
        if _names_text(cells) or filled[at] >= usual > 1:
            return at
    return 0


def _names_text(cells: list[str]) -> bool:
    return any(plain_name(cell) in TEXT_NAMES for cell in cells)
