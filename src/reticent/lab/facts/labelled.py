"""Posts with their facts marked."""

import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from reticent.errors import InputError
from reticent.facts.kinds import TAGGED, Fact
from reticent.formats import read_table
from reticent.formats.table import author_key
from reticent.lab.post_ids import post_id

_DEV_SHARE, _FEWEST = 0.25, 20


class Marked(NamedTuple):
    text: str
    facts: tuple[Fact, ...]


class Round(NamedTuple):
    posts: list[Marked]
    epochs: int


def read_marked(path: Path, encoding: str = "utf-8") -> dict[str, list[Marked]]:
    """By split. Without a `dev` split, a quarter of `train` becomes one."""
    table = read_table(path, encoding)
    texts = table.cells(table.only_text_column())
    spans = table.cells(table.column("spans", "Give each post's facts under that heading. It has"))
    splits: dict[str, list[Marked]] = {"train": [], "dev": [], "test": []}
    for row, split in enumerate(map(author_key, table.cells(table.find("split")))):
        if (split or "train") not in splits:
            raise InputError(f"{table.where(row)}: the split '{split}' is not train, dev or test.")
        splits[split or "train"].append(_marked(texts[row], spans[row], table.where(row)))
    if not splits["dev"]:
        train = splits["train"]
        dev = set(random.Random(0).sample([p.text for p in train], int(len(train) * _DEV_SHARE)))
        splits["train"] = [post for post in train if post.text not in dev]
        splits["dev"] = [post for post in train if post.text in dev]
    if sum(bool(post.facts) for post in splits["train"]) < _FEWEST:
        raise InputError(f"{path} has under {_FEWEST} training posts with a fact. Label more.")
    return splits


def _marked(text: Any, spans: Any, where: str) -> Marked:
    try:
        listed = (json.loads(spans or "[]") if isinstance(spans, str) else spans) or []
        facts = sorted(Fact(int(s["start"]), int(s["end"]), s["kind"].lower()) for s in listed)
        fits = all(0 <= f.start < f.end <= len(text) and f.kind in TAGGED for f in facts)
    except (ValueError, TypeError, KeyError, AttributeError):
        fits = False
    if not fits or not isinstance(text, str):
        raise InputError(
            f'{where}: spans must be a list of {{"start", "end", "kind"}} within the text, with '
            f"kinds among: {', '.join(TAGGED)}."
        )
    return Marked(text, tuple(facts))


def by_post_id(path: Path, posts: Iterable[str], only_round: int | None = None) -> Iterator[Marked]:
    """Rows of post, start, end and spans such as `4:9:place`, joined to their posts."""
    texts = {post_id(post): post for post in posts}
    for row in read_table(path).records():
        if row["post"] in texts and (not only_round or int(row["round"]) == only_round):
            start, spans = int(row["start"]), (span.split(":") for span in row["spans"].split())
            facts = tuple(Fact(int(a) - start, int(b) - start, kind) for a, b, kind in spans)
            yield Marked(texts[row["post"]][start : int(row["end"])], facts)
