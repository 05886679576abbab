"""Span precision, recall and F1."""

from collections.abc import Collection, Sequence

import numpy as np

from reticent.facts.kinds import Fact
from reticent.weights import Array


def tallies(
    marked: Sequence[Sequence[Fact]],
    found: Sequence[Sequence[Fact]],
    kinds: Collection[str],
    among: Collection[str],
    *,
    exact: bool = False,
) -> Array:
    """A row a post: its found spans of `kinds` that are right, all of those, and the same for its
    marked spans. Any overlap with a span of a kind `among` counts, unless `exact`.
    """

    def matched(spans: Sequence[Fact], others: Sequence[Fact]) -> list[int]:
        own, others = [s for s in spans if s.kind in kinds], [o for o in others if o.kind in among]
        hits = sum(
            span in others
            if exact
            else any(o.start < span.end and span.start < o.end for o in others)
            for span in own
        )
        return [hits, len(own)]

    return np.array([matched(f, m) + matched(m, f) for m, f in zip(marked, found, strict=True)])


def precision(rows: Array) -> float:
    return float(rows[:, 0].sum() / max(rows[:, 1].sum(), 1))


def recall(rows: Array) -> float:
    return float(rows[:, 2].sum() / max(rows[:, 3].sum(), 1))


def f_score(rows: Array) -> float:
    right, caught = precision(rows), recall(rows)
    return 2 * right * caught / max(right + caught, 1e-9)
