"""Judged edits, as training examples for the judge."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from reticent.formats import read_table
from reticent.lab.post_ids import post_id
from reticent.rewriter.candidates import Candidate
from reticent.rewriter.rules import shipped_lexicon
from reticent.text.edits import Edit
from reticent.text.tokens import fold

VERDICT_OF = {"good": 0, "vaguer": 0, "odd": 1, "bad": 2}


class Example(NamedTuple):
    text: str
    candidate: Candidate
    verdict: int


def with_context(path: Path) -> Iterator[Example]:
    """The training rows of a table of split, left, old, new, right, tier and label."""
    for row in read_table(path).records():
        if row["split"] == "train":
            text = row["left"] + row["old"] + row["right"]
            start, end = len(row["left"]), len(row["left"]) + len(row["old"])
            change = f"{fold(row['old']).strip()} > {fold(row['new']).strip() or 0}"
            rules = [m[3] for m in shipped_lexicon().matches(text) if m[:2] == (start, end)]
            conditioned = all(rule.left or rule.right for rule in rules)
            yield _example(text, start, end, {**row, "change": change, "conditioned": conditioned})


def by_post_id(path: Path, posts: Iterable[str]) -> Iterator[Example]:
    """Rows of post, start, end, change, tier, conditioned and label, joined to their posts."""
    texts = {post_id(post): post for post in posts}
    for row in read_table(path).records():
        if row["post"] in texts:
            yield _example(texts[row["post"]], int(row["start"]), int(row["end"]), row)


def _example(text: str, start: int, end: int, row: dict[str, Any]) -> Example:
    edit = Edit("style", start, end, text[start:end], row["new"])
    conditioned = bool(int(row["conditioned"]))
    candidate = Candidate(edit, start, end, row["new"], row["change"], row["tier"], "", conditioned)
    return Example(text, candidate, VERDICT_OF[row["label"]])
