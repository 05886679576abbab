"""What the shipped detector learns from, beyond the training split of the labelled posts."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from reticent.disclosure.passages import passages
from reticent.formats import read_table
from reticent.lab.disclosure.labelled import Post
from reticent.lab.post_ids import post_id
from reticent.rewriter.guards import tells_of_abuse
from reticent.text.tokens import sentences


def by_post_id(path: Path, posts: Sequence[str]) -> Iterator[Post]:
    """Rows of post, start, end and kind, joined to their posts."""
    texts = {post_id(post): post for post in posts}
    for row in read_table(path).records():
        if row["post"] in texts:
            yield Post(texts[row["post"]][int(row["start"]) : int(row["end"])], row["kind"])


def contrast_pairs(path: Path, split: str) -> Iterator[Post]:
    for row in read_table(path).records():
        if row["split"] == split:
            yield Post(row["disclosure"], row["kind"])
            yield Post(row["contrast"], row["contrast_kind"])


def ordinary(posts: Sequence[str], count: int, *, short: bool = False) -> list[str]:
    """Passages, or `short` sentences, of posts without a word that hints at abuse."""
    draw = random.Random(short)
    found = []
    for post in draw.sample(posts, min(len(posts), 2 * count)):
        spans = sentences(post) if short else ((run[0][0], run[-1][1]) for run in passages(post))
        options = [post[a:b].strip() for a, b in spans if not short or 20 < b - a < 200]
        if options and not tells_of_abuse(post).count():
            found.append(draw.choice(options))
    return found[:count]
