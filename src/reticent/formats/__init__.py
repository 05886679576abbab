"""Collections: one module a format, from bytes to a table and back."""

from pathlib import Path
from typing import IO

from reticent.errors import InputError
from reticent.files import BOM, read_bytes, read_text
from reticent.formats import delimited, json_records
from reticent.formats.table import Table

SEPARATORS = {".csv": ",", ".tsv": "\t"}
TABLES = (*SEPARATORS, ".json", ".jsonl", ".ndjson", ".parquet")
LARGEST_TABLE = 500_000_000  # Bytes. A table is held in memory.


def table_format(path: Path) -> str:
    if path.suffix.lower() not in TABLES:
        raise InputError(f"{path} is not named as a table. End its name in {', '.join(TABLES)}.")
    return path.suffix.lower()


def read_table(path: Path, encoding: str = "utf-8") -> Table:
    suffix, name = table_format(path), str(path)
    if suffix == ".parquet":
        from reticent.formats import parquet

        return parquet.read(name, read_bytes(path, LARGEST_TABLE), LARGEST_TABLE)
    text = read_text(path, LARGEST_TABLE, encoding).removeprefix(BOM)
    if suffix in SEPARATORS:
        return delimited.read(name, text, SEPARATORS[suffix])
    return (json_records.read_list if suffix == ".json" else json_records.read_lines)(name, text)


def write_table(table: Table, file: IO[bytes], suffix: str) -> None:
    if suffix == ".parquet":
        from reticent.formats import parquet

        parquet.write(table, file)
    elif suffix in SEPARATORS:
        delimited.write(table, file, SEPARATORS[suffix])
    else:
        (json_records.write_list if suffix == ".json" else json_records.write_lines)(table, file)
