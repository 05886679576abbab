"""Turn a target (neutral, mixed or a label) into aims, and choose the edits that serve them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reticent.rewriter.candidates import Candidate
from reticent.rewriter.effects import Aim
from reticent.rewriter.selection import select
from reticent.rewriter.strengths import Limits
from reticent.text.tokens import WORD, paragraphs
from reticent.traits.profiler import Counts, Role, Trait
from reticent.weights import Array

# Margins in the surrogate's log-odds. Another profiler sees about half of any move.
_SURE = 6.0
_SURE_OF_POST = 2.0
_LEAST_PUSH = 2.0  # A writer who already reads as the label is still moved toward it.

Offered = Sequence[Sequence[Candidate]]


def choose(
    posts: Sequence[str],
    offered: Offered,
    target: str,
    traits: Sequence[Trait],
    limits: Limits,
    seed: int,
    history: Counts | None = None,
) -> list[list[Candidate]]:
    if target == "mixed":
        return _mixed(posts, offered, traits, limits, seed)
    counts = Counts.of(posts).following(history)
    aims = []
    for trait in traits:
        lean = trait.log_odds(counts, Role.SURROGATE)
        if target == "neutral":
            size = float(np.linalg.norm(lean))
            aims.append(Aim(trait, -lean / (size or 1), size * limits.overshoot))
        else:
            aim = _toward(trait, lean, trait.labels.index(target), _SURE)
            aims.append(replace(aim, distance=max(aim.distance, _LEAST_PUSH)))
    return select(posts, offered, counts, aims, limits, seed)


def mixable_parts(posts: Sequence[str]) -> list[tuple[int, int, int]]:
    """What `mixed` divides, as post number, start and end: posts, or a lone post's paragraphs."""
    written = [number for number, post in enumerate(posts) if WORD.search(post)]
    if len(written) != 1:
        return [(number, 0, len(posts[number])) for number in written]
    post = posts[written[0]]
    return [(written[0], *span) for span in paragraphs(post) if WORD.search(post, *span)]


def _toward(trait: Trait, lean: Array, label: int, margin: float) -> Aim:
    odds = np.append(0, lean)
    rival = max((n for n in range(len(odds)) if n != label), key=lambda n: odds[n])
    direction = (np.eye(len(odds))[label] - np.eye(len(odds))[rival])[1:]
    return Aim(trait, direction, max(0, margin - (odds[label] - odds[rival])))


def _mixed(
    posts: Sequence[str], offered: Offered, traits: Sequence[Trait], limits: Limits, seed: int
) -> list[list[Candidate]]:
    parts = mixable_parts(posts)
    counts = [Counts.of([posts[number][start:end]]) for number, start, end in parts]
    aims: list[list[Aim]] = [[] for _ in parts]
    for trait in traits:
        leans = [trait.log_odds(part, Role.SURROGATE) for part in counts]
        for part, label in enumerate(deal(leans, len(trait.labels))):
            aims[part].append(_toward(trait, leans[part], label, _SURE_OF_POST))
    chosen: list[list[Candidate]] = [[] for _ in posts]
    for (number, start, end), count, aim in zip(parts, counts, aims, strict=True):
        first, past = (
            bisect_left(offered[number], at, key=lambda c: c.start) for at in (start, end)
        )
        within = [candidate.moved(-start) for candidate in offered[number][first:past]]
        picked = select([posts[number][start:end]], [within], count, aim, limits, seed)[0]
        chosen[number] += [candidate.moved(start) for candidate in picked]
    return chosen


def deal(leans: Sequence[Array], labels: int) -> list[int]:
    """A label for each part, in equal numbers, each label taking the parts nearest to it."""
    odds = np.pad(np.array(leans).reshape(-1, labels - 1), ((0, 0), (1, 0)))
    odds -= odds.mean(axis=1, keepdims=True)
    dealt = np.full(len(odds), -1)
    # An odd part goes to the label that the writer is furthest from.
    for turn, label in enumerate(np.argsort(odds.sum(axis=0), kind="stable")):
        free = np.flatnonzero(dealt < 0)
        share = -(-len(free) // (labels - turn))
        dealt[free[np.argsort(-odds[free, label], kind="stable")[:share]]] = label
    return [int(label) for label in dealt]
