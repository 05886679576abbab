"""Posts and results wait in SQLite, so that memory stays flat and a stopped run can go on."""

import hashlib
import json
import sqlite3
from collections.abc import Generator, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from reticent.batch.posts import Posts
from reticent.batch.tasks import Cell, Json, Outcome, Plan, Task
from reticent.errors import InputError
from reticent.formats.table import OnBadRow
from reticent.writers import LONGEST_TEXT

FORMAT_VERSION = 1
_TASK_CHARACTERS, _CELL_COST = 30_000, 100  # About two seconds of work.
_TABLES = """
    CREATE TABLE IF NOT EXISTS job (identity TEXT);
    CREATE TABLE IF NOT EXISTS writers (id INTEGER PRIMARY KEY, key BLOB UNIQUE, size INTEGER);
    CREATE TABLE IF NOT EXISTS cells (writer INTEGER, row INTEGER, name TEXT, text BLOB, tag TEXT);
    CREATE TABLE IF NOT EXISTS bad_rows (problem TEXT);
    CREATE TABLE IF NOT EXISTS done (task INTEGER PRIMARY KEY, cells INTEGER);
    CREATE TABLE IF NOT EXISTS wholes (writer INTEGER PRIMARY KEY, result TEXT);
    CREATE TABLE IF NOT EXISTS results (row INTEGER PRIMARY KEY, result TEXT);
"""


class Spool:
    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        self._db = sqlite3.connect(path, timeout=0)
        self._db.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;"
            f"PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE; {_TABLES} COMMIT;"
        )

    def close(self) -> None:
        self._db.close()

    @property
    def identity(self) -> str | None:
        """What was filled in, if that was finished."""
        return next(
            (identity for (identity,) in self._db.execute("SELECT identity FROM job")), None
        )

    def count(self, table: str) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])

    @property
    def cells_done(self) -> int:
        return int(self._db.execute("SELECT total(cells) FROM done").fetchone()[0])

    def fill(
        self, posts: Posts, identity: str, bad: OnBadRow, tag: str | None = None
    ) -> Iterator[int]:
        """Yields each chunk's size. `tag` names a column to keep beside each post."""

        def set_aside(problem: str, row: str) -> None:
            bad(problem, row)
            self._db.execute("INSERT INTO bad_rows VALUES (?)", [json.dumps([problem, row])])

        rows = 0
        with self._db:
            for table in ("job", "writers", "cells", "bad_rows", "done", "wholes", "results"):
                self._db.execute(f"DELETE FROM {table}")
            self._db.execute("DROP INDEX IF EXISTS by_writer")
            for chunk in posts.chunks(set_aside):
                columns = [(name, chunk.cells(name)) for name in posts.texts]
                tags = chunk.cells(tag)
                for at, author in enumerate(posts.authors(chunk)):
                    own = [
                        (n, c[at]) for n, c in columns if isinstance(c[at], str) and c[at].strip()
                    ]
                    if own and self._add(author, rows + at, own, str(tags[at]) if tag else ""):
                        raise InputError(
                            f"{chunk.where(at)}: one writer's text is over {LONGEST_TEXT:,} "
                            "characters. Split it."
                        )
                rows += len(chunk)
                yield len(chunk)
            self._db.execute("CREATE INDEX by_writer ON cells (writer)")
            self._db.execute("INSERT INTO job VALUES (?)", [identity])

    def _add(self, author: str, row: int, texts: Sequence[tuple[str, str]], tag: str) -> bool:
        """Whether the writer is now over the limit."""
        key = hashlib.sha256(_stored(author)).digest()[:16] if author else None
        writer, size = self._db.execute(
            "INSERT INTO writers VALUES (NULL, ?1, ?2) "
            "ON CONFLICT (key) DO UPDATE SET size = size + ?2 RETURNING id, size",
            (key, sum(len(text) for _, text in texts)),
        ).fetchone()
        cells = ((writer, row, name, _stored(text), ascii(tag)[1:-1]) for name, text in texts)
        self._db.executemany("INSERT INTO cells VALUES (?, ?, ?, ?, ?)", cells)
        return bool(size > LONGEST_TEXT)

    def tasks(self, plan: Plan) -> Generator[Task, None, None]:
        """Those not yet done. They are cut the same way on every run."""
        for number, writers in enumerate(self._groups()):
            if not self._db.execute("SELECT 1 FROM done WHERE task = ?", [number]).fetchone():
                yield Task(number, plan, writers)

    def _groups(self) -> Iterator[dict[int, list[Cell]]]:
        writers: dict[int, list[Cell]] = {}
        size = 0
        stored = self._db.execute(
            "SELECT writer, row, name, text FROM cells ORDER BY writer, rowid"
        )
        for writer, own in groupby(stored, key=lambda cell: cell[0]):
            writers[writer] = [Cell(row, name, _restored(text)) for _, row, name, text in own]
            size += sum(len(cell.text) + _CELL_COST for cell in writers[writer])
            if size >= _TASK_CHARACTERS:
                yield writers
                writers, size = {}, 0
        if writers:
            yield writers

    def store(self, task: int, outcomes: Sequence[Outcome]) -> int:
        """Returns the number of posts that the task had."""
        with self._db:
            for writer, whole, rows in outcomes:
                self._db.execute("INSERT INTO wholes VALUES (?, ?)", (writer, json.dumps(whole)))
                results = ((row, json.dumps(result)) for row, result in rows.items())
                self._db.executemany("INSERT INTO results VALUES (?, ?)", results)
            (cells,) = self._db.execute(
                "INSERT INTO done SELECT ?, count(*) FROM cells WHERE writer BETWEEN ? AND ? "
                "RETURNING cells",
                (task, outcomes[0].writer, outcomes[-1].writer),
            ).fetchone()
        return int(cells)

    def results(self, first: int, count: int) -> list[Json]:
        """For a run of rows. Empty for a row that has none."""
        query = "SELECT row, result FROM results WHERE row >= ?1 AND row < ?1 + ?2"
        found = dict(self._db.execute(query, (first, count)))
        return [json.loads(found.get(row, "{}")) for row in range(first, first + count)]

    def wholes(self) -> Iterator[Json]:
        stored = self._db.execute("SELECT result FROM wholes ORDER BY writer")
        return (json.loads(result) for (result,) in stored)

    def by_writer(self) -> Iterator[tuple[int, str, Json]]:
        """Each row's writer, tag and result, one writer after another."""
        stored = self._db.execute(
            "SELECT writer, tag, result FROM cells JOIN results USING (row) "
            "GROUP BY writer, row ORDER BY writer"
        )
        return ((writer, tag, json.loads(result)) for writer, tag, result in stored)

    def bad_rows(self) -> Iterator[list[str]]:
        """Each one's problem, and the row as it stood."""
        return (json.loads(row) for (row,) in self._db.execute("SELECT problem FROM bad_rows"))


def _stored(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _restored(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")
