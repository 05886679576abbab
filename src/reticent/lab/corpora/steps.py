"""Label, filter, balance and split a stream of posts. They wait on disk, not in memory."""

import json
import random
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from reticent.errors import InputError
from reticent.formats.table import Table
from reticent.lab.corpora.first_names import is_lopsided
from reticent.lab.corpora.sources import Post
from reticent.lab.labels import Labelling
from reticent.reddy_knight.tokens import folded_tokens
from reticent.text.language import is_english

_FEWEST_REVIEWS = 5
_TEST_SHARE = 0.1
_FEWEST_AUTHORS = 3  # Of each label: one for each split.


class Step(NamedTuple):
    name: str
    authors: int  # That are left after it.
    posts: int


class Corpus:
    def __init__(self, database: sqlite3.Connection, labelling: Labelling) -> None:
        self._db, self._labelling = database, labelling
        self.steps: list[Step] = []
        database.executescript("""
            CREATE TABLE authors (id TEXT PRIMARY KEY, label TEXT, about TEXT, split TEXT);
            CREATE TABLE posts (author TEXT, business TEXT, english INTEGER);
            CREATE TABLE texts (post INTEGER PRIMARY KEY, text TEXT);
        """)

    def build(self, posts: Iterable[Post], seed: int, dev: float) -> None:
        """`dev` is the share of the obfuscator's authors to set apart for tuning."""
        self._read(posts)
        self._keep("read", "1")
        if not self.steps[0].posts:
            raise InputError("No posts were found. Check that the input is of the kind you named.")
        self._keep("no label", "author IN (SELECT id FROM authors WHERE label != '')")
        self._keep("not English", "english")
        self._db.create_function("is_lopsided", 2, is_lopsided)
        self._keep(
            "lopsided businesses",
            f"""business NOT IN (
                SELECT business FROM (
                    SELECT business, count(*) AS reviews FROM posts JOIN authors ON id = author
                    WHERE business != '' GROUP BY business, label)
                GROUP BY business
                HAVING sum(reviews) >= {_FEWEST_REVIEWS}
                    AND is_lopsided(max(reviews), sum(reviews)))""",
        )
        self._split(random.Random(seed), dev)
        self._keep("balancing", "author IN (SELECT id FROM authors WHERE split IS NOT NULL)")

    def splits(self) -> dict[str, int]:
        sizes = "SELECT split, count(*) FROM authors WHERE split IS NOT NULL GROUP BY split"
        return dict(self._db.execute(sizes))

    def chunks(self) -> Iterator[Table]:
        rows = self._db.execute(
            "SELECT author, label, about, text, split FROM posts CROSS JOIN authors ON id = author "
            "CROSS JOIN texts ON post = posts.rowid ORDER BY posts.rowid"
        )
        return Table.chunks("corpus", enumerate(self._record(*row) for row in rows))

    def _record(self, author: str, label: str, about: str, text: str, split: str) -> dict[str, Any]:
        known = {"author": author, self._labelling.trait: label, **json.loads(about)}
        return known | {"text": text, "tokens": " ".join(folded_tokens(text)), "split": split}

    def _read(self, posts: Iterable[Post]) -> None:
        column = self._labelling.column
        for post in posts:
            if not post.text.strip():
                continue
            author, business, text = (
                part.encode("utf-8", "replace").decode()
                for part in (post.author, post.business, post.text)
            )
            label = self._labelling.label(post.about.get(column))
            about = {name: value for name, value in post.about.items() if value and name != column}
            # An author whose posts disagree, as after a change of name, has no label.
            self._db.execute(
                "INSERT INTO authors VALUES (?1, nullif(?2, ''), ?3, NULL) ON CONFLICT DO UPDATE "
                "SET label = iif(coalesce(label, ?2) = ?2, ?2, '') WHERE ?2 != ''",
                (author, label, json.dumps(about)),
            )
            # Identifying the language is the slow step, so it is spared for unlabelled names.
            wanted = label or self._labelled(author)
            english = bool(wanted) and _is_english(post)
            row = self._db.execute(
                "INSERT INTO posts VALUES (?, ?, ?)", (author, business, english)
            )
            if english:
                self._db.execute("INSERT INTO texts VALUES (?, ?)", (row.lastrowid, text))

    def _labelled(self, author: str) -> bool:
        return bool(
            self._db.execute("SELECT label FROM authors WHERE id = ?", [author]).fetchone()[0]
        )

    def _keep(self, step: str, condition: str) -> None:
        self._db.execute(f"DELETE FROM posts WHERE NOT ({condition})")
        left = self._db.execute("SELECT count(DISTINCT author), count(*) FROM posts").fetchone()
        self.steps.append(Step(step, *left))

    def _split(self, draw: random.Random, dev: float) -> None:
        groups: dict[str, list[int]] = {}
        for row, label in self._db.execute(
            "SELECT rowid, label FROM authors WHERE id IN (SELECT author FROM posts) ORDER BY id"
        ):
            groups.setdefault(label, []).append(row)
        size = min(map(len, groups.values()), default=0)
        if len(groups) < 2 or size < _FEWEST_AUTHORS:
            rarest = sorted(groups, key=lambda label: len(groups[label]))[:5]
            left = ", ".join(f"{len(groups[label])} {label}" for label in rarest) or "none"
            raise InputError(
                f"Too few authors are left ({left}). A corpus needs two or more labels of "
                f"{self._labelling.trait}, with {_FEWEST_AUTHORS} authors each."
            )
        test = max(1, round(size * _TEST_SHARE))
        profiler = (size - test) // 2
        tuning = round((size - test - profiler) * dev)
        splits = ["test"] * test + ["profiler"] * profiler + ["dev"] * tuning
        splits += ["obfuscator"] * (size - len(splits))
        for label in sorted(groups):
            chosen = zip(splits, draw.sample(groups[label], size), strict=True)
            self._db.executemany("UPDATE authors SET split = ? WHERE rowid = ?", chosen)


def _is_english(post: Post) -> bool:
    return post.language.lower().startswith("en") if post.language else is_english(post.text)
