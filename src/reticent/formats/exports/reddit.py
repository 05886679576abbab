"""A Reddit data request. Its `ip` column is never copied."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath

from reticent.errors import InputError
from reticent.formats import delimited
from reticent.formats.exports import Files, Post, post
from reticent.formats.table import OnBadRow, plain_name, skip_row

_GONE = ("[deleted]", "[removed]", "[deleted by user]", "[ removed by reddit ]")


def wants(name: PurePosixPath) -> bool:
    return name.name.lower() in ("comments.csv", "posts.csv")


def headings(lines: Callable[[], Iterator[str]]) -> set[str]:
    """Empty unless they are an export's. A table of many writers' posts names an author."""
    try:
        first = next(delimited.read("", lines, ",", skip_row))
    except InputError:
        return set()
    found = set(map(plain_name, first.columns))
    own = "body" in found and found & {"ip", "permalink"} and "author" not in found
    return found if own else set()


def posts(files: Files, bad: OnBadRow) -> Iterator[Post]:
    """A post's title is its first paragraph."""

    def without_the_row(problem: str, row: str) -> None:
        bad(problem, "")  # It holds an ip.

    for name, text in files:
        lines = partial(io.StringIO, text, newline="")
        for chunk in delimited.read(str(name), lines, ",", without_the_row):
            if chunk.columns:
                chunk.column("body", "A Reddit export has one, and this has")
            columns = (chunk.cells(chunk.find(c)) for c in ("id", "date", "title", "body"))
            for identifier, date, *texts in zip(*columns, strict=True):
                left = (t for t in texts if isinstance(t, str) and t.strip().lower() not in _GONE)
                yield post(identifier if isinstance(identifier, str) else None, date, *left)
