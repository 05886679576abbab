"""A Reddit data request. Its `ip` column is never copied."""

import io
import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath

from reticent.formats import delimited
from reticent.formats.exports import Files, Post, post
from reticent.formats.table import OnBadRow

_GONE = ("[deleted]", "[removed]", "[deleted by user]", "[ removed by reddit ]")


def wants(name: PurePosixPath) -> bool:
    return name.name.lower() in ("comments.csv", "posts.csv")


def is_header(line: str) -> bool:
    """Other people's tables are named posts.csv too, and those of many writers name an author."""
    headings = set(re.findall(r"\w+", line.lower()))
    return "body" in headings and bool(headings & {"ip", "permalink"}) and "author" not in headings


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
