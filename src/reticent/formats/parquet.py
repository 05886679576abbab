"""Parquet. Columns that are not changed keep their types."""

from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from reticent.errors import InputError
from reticent.formats.json_records import to_json
from reticent.formats.table import ABSENT, Table

_FINDING = [
    ("kind", pa.string()),
    ("start", pa.int64()),
    ("end", pa.int64()),
    ("text", pa.string()),
    ("message", pa.string()),
    ("suggestions", pa.list_(pa.string())),
]


def read(name: str, data: bytes, limit: int) -> Table:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
        if sum(group.total_byte_size for group in groups) > limit:
            raise InputError(f"{name} unpacks past the limit of {limit // 10**6} MB. Split it.")
        table = file.read()
    except (pa.ArrowException, OSError):
        raise InputError(f"{name} is not a whole Parquet file. Export it again.") from None
    typed = dict(zip(table.column_names, table.columns, strict=True))
    if len(typed) < table.num_columns:
        raise InputError(f"{name} has two columns of the same name. Rename one.")
    return Table(name, {column: _values(array) for column, array in typed.items()}, typed)


def write(table: Table, file: IO[bytes]) -> None:
    arrays = {
        name: table.typed[name] if name in table.typed else _array(name, cells)
        for name, cells in table.columns.items()
    }
    pq.write_table(pa.table(arrays), file)


def _values(array: Any) -> list[Any]:
    # Python's own times stop at microseconds.
    return list(
        (array.cast(pa.string()) if pa.types.is_temporal(array.type) else array).to_pylist()
    )


def _array(name: str, cells: list[Any]) -> Any:
    cells = [None if cell is ABSENT else cell for cell in cells]
    if name == "findings" and all(cell in (None, []) for cell in cells):
        return pa.array(cells, pa.list_(pa.struct(_FINDING)))
    try:
        array = pa.array(cells)
        pq.write_table(pa.table([array[:0]], [name]), pa.BufferOutputStream())
    except (pa.ArrowException, OverflowError, UnicodeError):
        # JSON lets a column mix types and Parquet does not, so such a column becomes text.
        return pa.array([None if cell is None else _as_text(cell) for cell in cells])
    return array


def _as_text(cell: Any) -> str:
    return cell.encode("utf-8", "replace").decode() if isinstance(cell, str) else to_json(cell)
