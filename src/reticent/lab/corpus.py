"""Writers with known labels, from a table of author, text, split and one column a trait."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from reticent.errors import InputError
from reticent.formats import read_table
from reticent.formats.table import plain_name

_HELD_BACK_PERCENT = 30


@dataclass(frozen=True)
class Writer:
    author: str
    split: str
    labels: dict[str, str]
    posts: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.posts)

    @property
    def held_back(self) -> bool:
        """Whether this writer is kept from the surrogate, to train the witness."""
        return crc32(self.author.encode()) % 100 < _HELD_BACK_PERCENT


def read_writers(path: Path, splits: Sequence[str]) -> list[Writer]:
    table = read_table(path)
    for name in ("author", "text", "split"):
        table.column(name, "A corpus needs author, text and split, and it has")
    writers: dict[str, Writer] = {}
    for record in table.records():
        row = {plain_name(name): value for name, value in record.items()}
        if not row.get("text"):
            continue
        author, split = str(row.get("author")), str(row.get("split")).strip().lower()
        writer = writers.setdefault(author, Writer(author, split, _labels(row), []))
        if writer.split != split:
            raise InputError(f"Author {author} is in two splits of {path}. Split it by author.")
        writer.posts.append(str(row["text"]))
    for split in splits:
        if not any(writer.split == split for writer in writers.values()):
            raise InputError(f"{path} has no rows whose split is '{split}'. Add that split.")
    return [writer for writer in writers.values() if writer.split in splits]


def _labels(row: dict[str, Any]) -> dict[str, str]:
    labels = {name: str(row[name]).strip().lower() for name in ("gender", "age") if row.get(name)}
    if labels.get("age", "").replace(".", "", 1).isdecimal():
        labels["age"] = "under_30" if float(labels["age"]) < 30 else "30_and_over"
    return labels
