"""Collections: one module a format, from bytes to chunks of a table and back."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

from reticent.errors import InputError
from reticent.files import COMPRESSED, Stored, read_lines, unreadable
from reticent.formats import delimited, json_records
from reticent.formats.table import Chunks, OnBadRow, Table, refuse_row

SEPARATORS = {".csv": ",", ".tsv": "\t"}
_TEXT = (*SEPARATORS, ".json", ".jsonl", ".ndjson")
BINARY = (".parquet", ".xlsx")
TABLES = (*_TEXT, *BINARY)
LARGEST_TABLE = 500_000_000  # Bytes, for the commands that hold a table in memory.


def suffix_of(path: Stored) -> str:
    """The extension that names the format: `.jsonl` for `posts.jsonl.gz`."""
    inner = Path(Path(path.name).stem).suffix.lower()
    if path.suffix.lower() == ".zst" and not inner:
        return ".jsonl"  # As Reddit's dumps are named.
    return inner if path.suffix.lower() in COMPRESSED and inner in _TEXT else path.suffix.lower()


def table_format(path: Stored) -> str:
    if suffix_of(path) not in TABLES:
        raise InputError(f"{path} is not named as a table. End its name in {', '.join(TABLES)}.")
    return suffix_of(path)


def read_chunks(
    path: Stored, encoding: str = "utf-8", bad: OnBadRow = refuse_row
) -> Iterator[Table]:
    """The table in order, as at least one chunk. Later chunks may bring further columns."""
    suffix, name = table_format(path), str(path)
    if suffix == ".parquet":
        from reticent.formats import parquet

        return parquet.read(path)
    if suffix == ".xlsx":
        from reticent.formats import xlsx

        return xlsx.read(path, bad)
    if suffix in SEPARATORS:
        return delimited.read(name, partial(read_lines, path, encoding), SEPARATORS[suffix], bad)
    read = json_records.read_list if suffix == ".json" else json_records.read_lines
    return Table.chunks(name, read(name, read_lines(path, encoding), bad))


def read_table(path: Path, encoding: str = "utf-8") -> Table:
    too_big = InputError(f"{path} is over the limit of {LARGEST_TABLE // 10**6} MB. Split it.")
    table_format(path)
    try:
        if path.stat().st_size > LARGEST_TABLE:
            raise too_big
    except OSError as error:
        raise unreadable(path, error) from None
    chunks, size = [], 0
    for chunk in read_chunks(path, encoding):
        chunks.append(chunk)
        size += sum(len(c) for cells in chunk.columns.values() for c in cells if isinstance(c, str))
        if size > LARGEST_TABLE:
            raise too_big
    names = dict.fromkeys(name for chunk in chunks for name in chunk.columns)
    columns = {name: [cell for chunk in chunks for cell in chunk.cells(name)] for name in names}
    table = Table(str(path), columns, lines=[line for chunk in chunks for line in chunk.lines])
    if chunks[0].typed:
        from pyarrow import chunked_array

        table.typed = {name: chunked_array([c.typed[name] for c in chunks]) for name in names}
    return table


def write_chunks(chunks: Chunks, file: IO[bytes], suffix: str) -> None:
    if suffix == ".parquet":
        from reticent.formats import parquet

        parquet.write(chunks, file)
    elif suffix == ".xlsx":
        from reticent.formats import xlsx

        xlsx.write(chunks, file)
    elif suffix in SEPARATORS:
        delimited.write(chunks, file, SEPARATORS[suffix])
    else:
        records = (record for chunk in chunks() for record in chunk.records())
        (json_records.write_list if suffix == ".json" else json_records.write_lines)(records, file)


def write_table(table: Table, file: IO[bytes], suffix: str) -> None:
    write_chunks(lambda: [table], file, suffix)
