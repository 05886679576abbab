"""A folder of text files, one post each."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from reticent.formats.exports import Files, Post, post
from reticent.formats.table import OnBadRow


def wants(name: PurePosixPath) -> bool:
    return name.suffix.lower() in (".txt", ".md", ".markdown") and name.stem.lower() != "readme"


def posts(files: Files, bad: OnBadRow) -> Iterator[Post]:
    return (post(name, None, text) for name, text in files)
