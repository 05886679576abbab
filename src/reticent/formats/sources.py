"""Tell by a file's contents what kind of collection it is."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from types import ModuleType

from reticent import formats
from reticent.errors import InputError
from reticent.files import BOM, Stored, decoding, read_lines
from reticent.formats import archives, json_records
from reticent.formats.exports import Post, mastodon, reddit, texts, x
from reticent.formats.table import OnBadRow, Table

_LARGEST_TEXTS = 40_000_000  # Bytes. More is surely over the limit for one writer.
_YELP_FILE = re.compile(r".*review.*\.jsonl?", re.IGNORECASE)
_YELP_ROW = re.compile(r'\s*\{(?=.*"review_id")(?=.*"user_id")')
_YELP_USER = re.compile(r'\s*\{\s*"user_id"\s*:\s*"[^"]*"\s*,\s*"name"(?!.*"text")')
_OUTBOX = re.compile(r'\s*\{.*"(?:orderedItems|OrderedCollection)"', re.DOTALL)
_UNKNOWN = (
    "holds no X, Reddit, Mastodon or Yelp export, and no .txt, .md or Parquet files. Give the "
    "download as it came, or take the table out and give that."
)


@dataclass(frozen=True)
class Source:
    path: Stored
    chunks: Callable[[OnBadRow], Iterable[Table]]  # Anew at each call.
    one_writer: bool = False
    author: str | None = None  # The column, where the format has its own name for it.
    as_table: "Source | None" = None  # The same file, for someone who names its columns.


def recognise(path: Stored, encoding: str = "utf-8") -> Source | None:
    """None for a document."""
    if isinstance(path, Path) and path.exists() and not (path.is_file() or path.is_dir()):
        if formats.suffix_of(path) in formats.TABLES:
            raise InputError(f"{path} is not a plain file, and a table is read twice. Save it.")
        return None
    suffix = "" if archives.is_folder(path) else formats.suffix_of(path)
    if suffix not in formats.TABLES and archives.is_archive(path):
        return _in_archive(path, encoding)
    lines = partial(read_lines, path, encoding)
    if suffix in (".json", ".jsonl", ".ndjson", ".js"):
        opening = "".join(line[:4096] for line, _ in zip(lines(), range(8), strict=False))
        if platform := x if x.OPENING.match(opening) else _OUTBOX.match(opening) and mastodon:
            return _export(path, platform, lambda: [(PurePosixPath(path.name), "".join(lines()))])
        if _YELP_ROW.match(opening):
            return _yelp(path, str(path), lines)
        if suffix == ".json" and _YELP_USER.match(opening):
            raise InputError(f"{path} is Yelp's file of users, with no text. Give its reviews.")
    if suffix not in formats.TABLES:
        return None
    table = Source(path, partial(formats.read_chunks, path, encoding))
    if suffix == ".csv" and {"ip", "subreddit"} <= reddit.headings(lines):
        file = PurePosixPath(path.name)
        export = _export(path, reddit, lambda: [(file, "".join(lines()))])
        return replace(export, as_table=table)
    return table


def _in_archive(path: Stored, encoding: str) -> Source:
    names = archives.names(path)

    def files(platform: ModuleType) -> Iterator[tuple[PurePosixPath, str]]:
        held, limit = 0, _LARGEST_TEXTS if platform is texts else archives.LARGEST_MEMBER
        for name, data in archives.members(path, platform.wants):
            if (held := held + len(data)) > limit:
                raise InputError(f"{path} unpacks past the limit of {limit // 10**6} MB of posts.")
            with decoding(f"{name} in {path}", encoding):
                text = data.decode(encoding).removeprefix(BOM)
            yield name, text

    for platform in (x, mastodon):
        if any(map(platform.wants, names)):
            return _export(path, platform, partial(files, platform))
    for name in filter(reddit.wants, names):
        if reddit.headings(partial(archives.member_lines, path, name, encoding)):
            return _export(path, reddit, partial(files, reddit))
    for name in (name for name in names if _YELP_FILE.fullmatch(name.name)):
        lines = partial(archives.member_lines, path, name, encoding)
        if _YELP_ROW.match(next(lines(), "")[:4096]):
            return _yelp(path, f"{name} in {path}", lines)
    parts = [n for n in names if n.suffix.lower() == ".parquet" and not n.name.startswith("_")]
    if parts and isinstance(path, Path) and path.is_dir():
        from reticent.formats.parquet import read_partitioned

        return Source(path, lambda _: read_partitioned(path, [path / part for part in parts]))
    # An unknown export may have a few text files among its data, which are nobody's posts.
    data = sum(name.suffix.lower() in (".js", ".json", ".csv", ".html", ".xml") for name in names)
    if sum(map(texts.wants, names)) > data:
        return _export(path, texts, partial(files, texts))
    raise InputError(f"{path} {_UNKNOWN}")


def _export(
    path: Stored, platform: ModuleType, files: Callable[[], Iterable[tuple[PurePosixPath, str]]]
) -> Source:
    """It is one writer's, and so small enough to be read only once."""
    posts: list[Post] = []
    problems: list[tuple[str, str]] = []

    def chunks(bad: OnBadRow) -> Iterator[Table]:
        if not (posts or problems):
            found = platform.posts(files(), lambda *problem: problems.append(problem))
            posts.extend([post for post in found if post["text"]])
        for problem in problems:
            bad(*problem)
        return Table.chunks(str(path), enumerate(posts, 1), ("id", "date", "text"))

    return Source(path, chunks, one_writer=True)


def _yelp(path: Stored, name: str, lines: Callable[[], Iterator[str]]) -> Source:
    def chunks(bad: OnBadRow) -> Iterator[Table]:
        return Table.chunks(name, json_records.read_lines(name, lines(), bad))

    return Source(path, chunks, author="user_id")
