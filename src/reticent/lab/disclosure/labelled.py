"""Labelled posts, from a table of text and either `disclosure` (yes or no) or `kind`."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from reticent.disclosure.kinds import DISCLOSING, KINDS, TWO_KINDS
from reticent.errors import InputError
from reticent.files import BOM, read_text
from reticent.formats import LARGEST_TABLE, TABLES, read_table
from reticent.formats.table import ABSENT, Table, plain_name

_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "1.0", "disclosure"), "disclosure")
_ANSWERS |= dict.fromkeys(("no", "n", "false", "0", "0.0", "non_disclosure"), "other")
_FEWEST = {"train": 16, "dev": 2, "test": 2}  # Of each class.


@dataclass(frozen=True)
class Post:
    text: str
    kind: str
    split: str = "train"
    source: str = "all"

    @property
    def disclosure(self) -> bool:
        return self.kind in DISCLOSING


@dataclass(frozen=True)
class Labelled:
    train: list[Post]
    dev: list[Post]
    test: list[Post]

    @property
    def kinds(self) -> Sequence[str]:
        return TWO_KINDS if any(post.kind == "disclosure" for post in self.train) else KINDS

    def yes_or_no(self) -> "Labelled":
        return Labelled(*map(_yes_or_no, (self.train, self.dev, self.test)))


def _yes_or_no(posts: list[Post]) -> list[Post]:
    return [replace(post, kind=TWO_KINDS[not post.disclosure]) for post in posts]


def read_texts(path: Path, encoding: str = "utf-8") -> list[str]:
    """The posts of a table, or the lines of any other file."""
    if path.suffix.lower() in TABLES:
        table = read_table(path, encoding)
        cells = table.columns[table.only_text_column()]
    else:
        cells = read_text(path, LARGEST_TABLE, encoding).removeprefix(BOM).splitlines()
    texts = [cell for cell in cells if isinstance(cell, str) and cell.strip()]
    if not texts:
        raise InputError(f"{path} holds no text. Give a table of posts, or one post a line.")
    return texts


def read_labelled(path: Path, encoding: str = "utf-8", *, with_test: bool = False) -> Labelled:
    """A missing dev split, or `with_test` test split, is a tenth of the training rows."""
    table = read_table(path, encoding)
    texts = table.columns[table.only_text_column()]
    if not (table.find("kind") or table.find("disclosure") or table.find("label")):
        table.column("disclosure", "Add one of yes and no, or a 'kind' column. It has")
    names = ("kind", "disclosure" if table.find("disclosure") else "label", "split", "source")
    rows = zip(texts, *(_words(table, name) for name in names), strict=True)
    posts = []
    for row, (text, kind, answer, split, source) in enumerate(rows, 1):
        if isinstance(text, str) and text.strip():
            where = f"{path}, row {row}"
            if split not in (*_FEWEST, ""):
                raise InputError(
                    f"{where}: the split '{split}' is unknown. Use train, dev or test."
                )
            posts.append(Post(text, _kind(kind, answer, where), split or "train", source or "all"))
    if any(post.kind == "disclosure" for post in posts):
        posts = _yes_or_no(posts)
    return _divided(posts, path, ("dev", "test") if with_test else ("dev",))


def _words(table: Table, name: str) -> list[str]:
    column = table.find(name)
    cells: list[Any] = table.columns[column] if column else [None] * len(table)
    return ["" if cell is None or cell is ABSENT else plain_name(str(cell)) for cell in cells]


def _kind(kind: str, answer: str, where: str) -> str:
    if kind and kind not in KINDS:
        raise InputError(f"{where}: the kind '{kind}' is unknown. Use: {', '.join(KINDS)}.")
    said = answer if answer in KINDS else _ANSWERS.get(answer)
    if not said and (answer or not kind):
        problem = f"the label '{answer}' is unknown" if answer else "the label is missing"
        raise InputError(f"{where}: {problem}. Use yes or no, or remove the row.")
    if kind and said and (kind in DISCLOSING) != (said in DISCLOSING):
        raise InputError(f"{where}: the kind '{kind}' contradicts '{answer}'. Correct one.")
    return kind or str(said)


def _divided(posts: list[Post], path: Path, needed: Sequence[str]) -> Labelled:
    if len({post.disclosure for post in posts}) == 1:
        which = "a disclosure" if posts[0].disclosure else "not a disclosure"
        raise InputError(f"{path} has one class: every row is {which}. Add rows of the other.")
    for split in needed:
        if not any(post.split == split for post in posts):
            posts = _carved(posts, split)
    for split in ("train", *needed):
        for side, name in ((True, "disclosures"), (False, "other posts")):
            count = sum(post.split == split and post.disclosure == side for post in posts)
            if count < _FEWEST[split]:
                raise InputError(
                    f"{path} has too few rows: {count} {name} for the {split} split, which needs "
                    f"{_FEWEST[split]}. Label more; a useful model takes hundreds of each."
                )
    return Labelled(*([post for post in posts if post.split == split] for split in _FEWEST))


def _carved(posts: list[Post], split: str) -> list[Post]:
    """Copies of one text stay on one side."""
    moved: set[str] = set()
    for side in (True, False):
        texts = sorted({p.text for p in posts if p.split == "train" and p.disclosure == side})
        moved.update(random.Random(0).sample(texts, round(len(texts) / 10)))
    return [replace(p, split=split) if p.split == "train" and p.text in moved else p for p in posts]
