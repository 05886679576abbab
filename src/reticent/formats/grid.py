"""Rows of cells under a row of headings, as in a spreadsheet or its CSV."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from reticent.errors import InputError
from reticent.formats.json_records import to_json
from reticent.formats.table import TEXT_NAMES, OnBadRow, Table, is_prose, plain_name

SAMPLE = 40
_ID = re.compile(r"[\w-]*\d[\w:-]*")
Row = tuple[int, Sequence[Any]]  # The line on which a record ends, and its cells.


def is_filled(cell: Any) -> bool:
    return cell is not None and bool(str(cell).strip())


def tables(name: str, rows: Iterable[Row], advice: str, bad: OnBadRow) -> Iterator[Table]:
    """`advice` says how to mend a row whose cells do not fit the headings."""
    rows = iter(rows)
    first = list(islice(rows, SAMPLE))
    top = header_row(first) if first else 0
    header = ["" if cell is None else str(cell) for cell in first[top][1]] if first else []
    named = [heading for heading in header if heading.strip()]
    for heading, times in Counter(named).items():
        if times > 1:
            raise _twice(name, heading)

    body = [cells for _, cells in first[top + 1 :]]
    ids = sum(bool(_ID.fullmatch(str(cells[0]))) for cells in body)
    opens_with_ids = len(header) > 1 and ids * 2 > len(body) and not names_text(header[:1])

    def records() -> Iterator[tuple[int, dict[str, Any]]]:
        for line, cells in chain(first[top + 1 :], rows):
            unfit = any(map(is_filled, cells[len(header) :])) or _is_broken_off(cells, header)
            if unfit or (opens_with_ids and is_prose(cells[0])):
                problem = f"{len(cells)} cells under {len(header)} headings"
                problem = problem if unfit else f"'{header[0]}' holds words, unlike in other rows"
                bad(f"{name}, line {line}: {problem}. {advice}", to_json(cells))
                continue
            record: dict[str, Any] = {}
            for at, heading in enumerate(header):
                cell = cells[at] if at < len(cells) else None
                if heading.strip() or is_filled(cell):
                    if heading in record:
                        raise _twice(name, heading)
                    record[heading] = cell
            yield line, record

    # A column without a heading keeps its place if the first rows use it.
    used = {at for cells in body for at, cell in enumerate(cells) if is_filled(cell)}
    columns = [heading for at, heading in enumerate(header) if heading.strip() or at in used]
    return Table.chunks(name, records(), columns)


def header_row(rows: Sequence[Row]) -> int:
    """Which row holds the headings. Those above it are a title or notes."""
    filled = [sum(map(is_filled, cells)) for _, cells in rows]
    usual = Counter(filled).most_common(1)[0][0]
    for at, (_, cells) in enumerate(rows[:10]):
        # pandas leaves the heading of its index empty.
        indexed = len(cells) == usual and filled[at] > 1 and all(map(is_filled, cells[1:]))
        if names_text(cells) or filled[at] >= usual > 1 or indexed:
            return at
    return 0


def names_text(cells: Sequence[Any]) -> bool:
    return any(plain_name(str(cell)) in TEXT_NAMES for cell in cells)


def _is_broken_off(cells: Sequence[Any], header: Sequence[str]) -> bool:
    """Whether a short row looks like the rest of a post whose line break was not quoted.

    Its words would stand in the first column, and be copied without being rewritten.
    """
    short = len(cells) < len(header) and any(map(is_filled, header[len(cells) :]))
    if not short or names_text(header[:1]):
        return False
    if names_text(header[len(cells) :]):
        return any(character.isalpha() for character in str(cells[0]))
    return len(str(cells[0]).split()) > 2


def _twice(name: str, heading: str) -> InputError:
    return InputError(f"{name} has two columns named '{heading}'. Rename one.")
