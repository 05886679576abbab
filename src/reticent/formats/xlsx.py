"""Excel workbooks. Text that is written is always text, never a formula."""

import datetime
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils.escape import unescape

from reticent.errors import InputError, WrongFormat
from reticent.files import Stored, refuse_bomb, unreadable
from reticent.formats import grid
from reticent.formats.json_records import to_json
from reticent.formats.table import ABSENT, Chunks, OnBadRow, Table, all_columns

MOST_ROWS, LONGEST_CELL = 1_048_575, 32_767  # Excel's limits, less the headings.
_LARGEST_EXACT = 10**15  # Excel keeps 15 digits.
# What XML cannot hold or would alter, and the underscore of what only looks like such an escape.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_DAMAGED = (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, TypeError, ValueError, EOFError)


def read(path: Stored, bad: OnBadRow) -> Iterator[Table]:
    try:
        with path.open("rb") as file:
            unpacked = sum(info.file_size for info in zipfile.ZipFile(file).infolist())
            refuse_bomb(path, path.stat().st_size, unpacked)
            with warnings.catch_warnings(action="ignore"):  # Of styles and the like.
                book = load_workbook(file, read_only=True, data_only=True)
            rows = _rows(_only_sheet(str(path), book))
            yield from grid.tables(str(path), rows, "Give every column a heading.", bad)
    except InputError:
        raise
    except OSError as error:
        raise unreadable(path, error) from None
    except _DAMAGED:
        raise InputError(f"{path} is not a whole xlsx workbook. Save it again.") from None


def write(chunks: Chunks, file: IO[bytes]) -> None:
    columns, rows = all_columns(chunks), 0
    for chunk in chunks():
        rows += len(chunk)
        for name, cells in chunk.columns.items():
            if rows > MOST_ROWS or any(len(str(_value(cell))) > LONGEST_CELL for cell in cells):
                raise WrongFormat(
                    f"xlsx holds {MOST_ROWS:,} rows and {LONGEST_CELL:,} characters a cell, and "
                    f"'{name}' has more. Write .csv, .jsonl or .parquet."
                )
    book = Workbook(write_only=True)
    sheet = book.create_sheet("posts")
    sheet.append([_cell(sheet, name) for name in columns])
    for chunk in chunks():
        for row in zip(*map(chunk.cells, columns), strict=True):
            sheet.append([_cell(sheet, value) for value in row])
    book.save(file)


def _only_sheet(name: str, book: Any) -> Any:
    """The one that has cells, or of those the one with a heading for text."""
    samples = {sheet: list(islice(_rows(sheet), grid.SAMPLE)) for sheet in book.worksheets}
    filled = [sheet for sheet, rows in samples.items() if rows]
    headed = [s for s in filled if grid.names_text(samples[s][grid.header_row(samples[s])][1])]
    if len(sheets := headed or filled or book.worksheets[:1]) > 1:
        titles = ", ".join(sheet.title for sheet in sheets)
        raise InputError(f"{name} has several sheets of posts: {titles}. Save one by itself.")
    return sheets[0]


def _rows(sheet: Any) -> Iterator[grid.Row]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    width = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if any(map(grid.is_filled, row)):
            cells = [unescape(cell) if isinstance(cell, str) else cell for cell in row]
            width = max(width, len(cells))
            yield number, cells + [None] * (width - len(cells))


def _value(value: Any) -> Any:
    if value is ABSENT or value is None:
        return None
    if isinstance(value, int | float) and abs(value) < _LARGEST_EXACT:
        return value
    if isinstance(value, datetime.date) and not getattr(value, "tzinfo", None):
        return value
    text = to_json(value) if isinstance(value, list | dict) else str(value)
    return _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _cell(sheet: Any, value: Any) -> Any:
    cell = WriteOnlyCell(sheet, value := _value(value))
    if isinstance(value, str):
        cell.data_type = "s"
    return cell
