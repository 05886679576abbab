"""Parquet. Columns that are not changed keep their types."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from reticent.errors import InputError
from reticent.files import Stored, refuse_bomb, unreadable
from reticent.formats.json_records import to_json
from reticent.formats.table import ABSENT, CHUNK_ROWS, Chunks, Table

_PLACED = [("kind", pa.string()), ("start", pa.int64()), ("end", pa.int64())]
_FINDING = [
    *_PLACED,
    ("text", pa.string()),
    ("message", pa.string()),
    ("suggestions", pa.list_(pa.string())),
    ("edits", pa.list_(pa.struct([*_PLACED, ("before", pa.string()), ("after", pa.string())]))),
]
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_UNFIT = (pa.ArrowException, OverflowError, UnicodeError)


def read(path: Stored) -> Iterator[Table]:
    try:
        with path.open("rb") as stored, pq.ParquetFile(stored, buffer_size=2**20) as file:
            groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
            refuse_bomb(path, path.stat().st_size, sum(g.total_byte_size for g in groups))
            if len(set(file.schema_arrow.names)) < len(file.schema_arrow):
                raise InputError(f"{path} has two columns of the same name. Rename one.")
            empty = [pa.RecordBatch.from_pylist([], file.schema_arrow)]
            rows = file.iter_batches(CHUNK_ROWS, use_threads=False)
            done = 0
            for batch in rows if file.metadata.num_rows else empty:
                typed = dict(zip(batch.schema.names, batch.columns, strict=True))
                columns = {name: _values(array) for name, array in typed.items()}
                yield Table(str(path), columns, typed, range(done + 1, done + 1 + len(batch)))
                done += len(batch)
    except (pa.ArrowException, OSError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise unreadable(path, error) from None
        raise InputError(f"{path} is not a whole Parquet file. Export it again.") from None


def read_partitioned(folder: Path, files: Sequence[Path]) -> Iterator[Table]:
    """The files in order. A folder named like `year=2020` gives its rows that column, as text."""
    for path in files:
        named = (part.partition("=") for part in path.relative_to(folder).parts[:-1])
        keys = {unquote(key): unquote(value) for key, equals, value in named if equals}
        for chunk in read(path):
            yield chunk.with_columns(
                {
                    key: [None if value == _NO_PARTITION else value] * len(chunk)
                    for key, value in keys.items()
                    if key not in chunk.columns
                }
            )


def write(chunks: Chunks, file: IO[bytes]) -> None:
    schema = _schema(chunks)
    with pq.ParquetWriter(file, schema) as writer:
        for chunk in chunks():
            arrays = [_array(chunk, field.name, field.type) for field in schema]
            writer.write_table(pa.table(arrays, schema=schema))


def _schema(chunks: Chunks) -> Any:
    """JSON lets a column mix types and Parquet does not, so such a column becomes text."""
    seen: dict[str, dict[Any, None]] = {}
    for chunk in chunks():
        for name in chunk.columns:
            seen.setdefault(name, {})[_own_type(chunk, name)] = None
    fields = {name: _common_type(name, list(types), chunks) for name, types in seen.items()}
    if fields.get("findings") in (pa.null(), pa.list_(pa.null())):
        fields["findings"] = pa.list_(pa.struct(_FINDING))
    return pa.schema(fields)


def _own_type(chunk: Table, name: str) -> Any:
    try:
        array = _array(chunk, name, None)
        pq.write_table(pa.table([array[:0]], [name]), pa.BufferOutputStream())
    except _UNFIT:
        return pa.string()
    return array.type


def _common_type(name: str, types: list[Any], chunks: Chunks) -> Any:
    if len(types) == 1:
        return types[0]
    try:
        schemas = [pa.schema({name: each}) for each in types]
        common = pa.unify_schemas(schemas, promote_options="permissive").field(0).type
        for chunk in chunks():
            _array(chunk, name, common)
    except _UNFIT:
        return pa.string()
    return common


def _array(chunk: Table, name: str, wanted: Any) -> Any:
    if name in chunk.typed and wanted in (None, chunk.typed[name].type):
        return chunk.typed[name]
    cells = [None if cell is ABSENT else cell for cell in chunk.cells(name)]
    if wanted == pa.string():
        cells = [None if cell is None else _as_text(cell) for cell in cells]
    return pa.array(cells, wanted)


def _values(array: Any) -> list[Any]:
    if pa.types.is_floating(array.type):  # JSON has no NaN.
        return [None if value != value else value for value in array.to_pylist()]
    # Python's own times stop at microseconds.
    return list(
        (array.cast(pa.string()) if pa.types.is_temporal(array.type) else array).to_pylist()
    )


def _as_text(cell: Any) -> str:
    return cell.encode("utf-8", "replace").decode() if isinstance(cell, str) else to_json(cell)
