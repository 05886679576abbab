"""Choose, across a writer's posts, the edits that do most for the least change and risk."""

import heapq
from collections import Counter
from collections.abc import Sequence

import numpy as np

from reticent.rewriter.candidates import Candidate
from reticent.rewriter.effects import Aim, Effects
from reticent.rewriter.strengths import Limits
from reticent.text.edits import Edit
from reticent.text.protect import Mask
from reticent.text.tokens import count_words
from reticent.traits.profiler import Counts
from reticent.weights import Array

_FEWEST_WORDS = 5  # A share of a very short text would allow nothing.
_BAD_COUNTS_AS = 3  # A bad edit is this many faults more than an odd one.
_JITTER = 0.05  # The seed chooses among edits whose ranks are about this close.
_WORDS_PER_REPEAT = 400
# An edit must be worth this many log-odds for each word it changes, in a text of 1,000 words.
_LEAST_WORTH = 0.0006


def select(
    posts: Sequence[str],
    offered: Sequence[Sequence[Candidate]],
    counts: Counts,
    aims: Sequence[Aim],
    limits: Limits,
    seed: int,
) -> list[list[Candidate]]:
    """The chosen candidates of each post, in order. `counts` include any history."""
    chosen: list[list[Candidate]] = [[] for _ in posts]
    pool = [(number, candidate) for number, post in enumerate(offered) for candidate in post]
    if not pool:
        return chosen
    effects = Effects(counts, [(posts[number], candidate) for number, candidate in pool], aims)
    remaining = np.array([aim.distance for aim in aims])
    sizes = [words_changed(candidate.edit) for _, candidate in pool]
    faults = np.array([1 - c.acceptable + _BAD_COUNTS_AS * c.bad for _, c in pool])
    jitter = np.exp(np.random.default_rng(abs(seed)).normal(0, _JITTER, len(pool)))
    costs = (sizes + limits.caution * faults) * jitter
    shortness = 1000 / max(counts.words, 1)
    least = _LEAST_WORTH * min(shortness, shortness**0.5)

    worths = _progress(remaining, effects.of_all()) / costs
    queue = [(-worths[at], at) for at in np.flatnonzero(worths > least).tolist()]
    heapq.heapify(queue)
    words = sum(map(count_words, posts))
    allowance = max(limits.share * words, _FEWEST_WORDS)
    room = _Room(posts, repeats=2 + words // _WORDS_PER_REPEAT)
    while queue and allowance >= 1:
        at = heapq.heappop(queue)[1]
        number, candidate = pool[at]
        if sizes[at] > allowance or not room.fits(number, candidate):
            continue
        # Earlier edits change what this one is worth, so its rank is renewed when its turn comes.
        effect = effects.of(at)
        worth = _progress(remaining, effect) / costs[at]
        if worth <= least:
            continue
        if queue and worth < -queue[0][0] * 0.98:
            heapq.heappush(queue, (-worth, at))
            continue
        effects.make(at)
        room.take(number, candidate)
        remaining -= effect
        allowance -= sizes[at]
        chosen[number].append(candidate)
    return [sorted(post, key=lambda candidate: candidate.edit.start) for post in chosen]


def words_changed(edit: Edit) -> int:
    """The longer side of the edit. A change of punctuation counts as a word."""
    return max(count_words(edit.before), count_words(edit.after), 1)


def _progress(remaining: Array, effect: Array) -> Array:
    return np.asarray((np.abs(remaining) - np.abs(remaining - effect)).sum(axis=-1))


class _Room:
    """Keeps edits apart, since each was judged alone, and keeps new wording from becoming a tic."""

    def __init__(self, posts: Sequence[str], repeats: int) -> None:
        self._edited = [Mask(len(post)) for post in posts]
        self._reworded = [Mask(len(post)) for post in posts]
        self._repeats = repeats
        self._uses: Counter[str] = Counter()
        self._places: dict[tuple[int, str], list[int]] = {}

    def fits(self, number: int, candidate: Candidate) -> bool:
        start, end = _claim(candidate)
        if self._edited[number].touches(start, end):
            return False
        if candidate.tier != "marks" and self._reworded[number].touches(start - 2, end + 2):
            return False
        if candidate.strength == "light" or candidate.tier == "own" or not candidate.new:
            return True
        near = self._places.get((number, candidate.new), [])
        return self._uses[candidate.new] < self._repeats and all(abs(start - n) > 200 for n in near)

    def take(self, number: int, candidate: Candidate) -> None:
        start, end = _claim(candidate)
        self._edited[number].add(start, end)
        if candidate.tier != "marks":
            self._reworded[number].add(start, end)
        self._uses[candidate.new] += 1
        self._places.setdefault((number, candidate.new), []).append(start)


def _claim(candidate: Candidate) -> tuple[int, int]:
    return min(candidate.start, candidate.edit.start), max(candidate.end, candidate.edit.end)
