"""The shipped disclosure detector: its F1, its false alarms, and how it bears changes of form."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer
from sklearn.metrics import classification_report

from reticent.disclosure.detector import Disclosure, Scan, shipped_network
from reticent.formats import read_table
from reticent.lab import measures
from reticent.lab.corpus import read_writers
from reticent.lab.disclosure.labelled import read_labelled
from reticent.lab.disclosure.shipped_data import contrast_pairs
from reticent.lab.disclosure.variations import genders_swapped, without_punctuation
from reticent.weights import Array


def read(texts: Sequence[str]) -> list[Disclosure]:
    return [Scan(shipped_network(), text).disclosure for text in texts]


def flagged(texts: Sequence[str]) -> Array:
    return np.array([found.probability >= 0.5 for found in read(texts)])


def report(name: str, hits: Array) -> None:
    figure = "{value:.4f} [{low:.4f}, {high:.4f}]".format(**measures.share(hits))
    print(f"{name}: {hits.sum()} of {len(hits)}, {figure}", flush=True)


def main(
    data: Path, cases: Path | None = None, split: str = "test", ordinary: int = 100_000
) -> None:
    """`--split dev` reads dev posts and dev blogs, and leaves all that is held out unread."""
    posts = getattr(read_labelled(data / "disclosure.parquet"), split)
    found = read([post.text for post in posts])
    truth, kinds = np.array([p.disclosure for p in posts]), np.array([p.kind for p in posts])
    probability = np.array([each.probability for each in found])
    for measure in (measures.f1, measures.precision, measures.recall):
        print(measure.__name__, measures.with_interval(measure, truth, probability >= 0.5))
    bins = np.minimum((probability * 10).astype(int), 9)
    print(
        f"calibration error {np.abs(np.bincount(bins, truth - probability)).sum() / len(bins):.3f}"
    )
    report("recall on own_abuse", probability[kinds == "own_abuse"] >= 0.5)
    print(classification_report(kinds, [each.kind for each in found], digits=3, zero_division=0))

    filler = [post for w in read_writers(data / "blogs.parquet", [split]) for post in w.posts]
    plain = [post for post in filler[:300] if 500 < len(post) < 900]
    plain = [post for post, hit in zip(plain, flagged(plain), strict=True) if not hit]
    draw = random.Random(0)
    changes = {
        "as written": str,
        "genders swapped": genders_swapped,
        "in capitals": str.upper,
        "without punctuation": without_punctuation,
        "between two blog posts": lambda text: f"\n\n{text}\n\n".join(draw.sample(plain, 2)),
    }
    for name, change in changes.items():
        report(f"recall, {name}", flagged([change(p.text) for p in posts if p.disclosure]))

    media = {"blog posts": filler}
    if split == "test":
        pairs = list(contrast_pairs(Path("data/contrast_pairs.tsv"), "test"))
        right = flagged([post.text for post in pairs]) == [post.disclosure for post in pairs]
        report("held-out contrast posts right", right)
        media["tweets"] = [
            p for w in read_writers(data / "tweets.parquet", [split]) for p in w.posts
        ]
    if cases:
        table = read_table(cases).columns
        report("cases right", flagged(table["text"]) == table["disclosure"])
    for name, texts in media.items():
        report(f"{name} flagged", flagged(draw.sample(texts, min(ordinary, len(texts)))))


if __name__ == "__main__":
    typer.run(main)
