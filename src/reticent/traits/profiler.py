"""A trait's linear profilers, and their calibration by length."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np

from reticent import weights
from reticent.text.tokens import WORD
from reticent.traits.features import block_lengths, count_features, damped
from reticent.weights import Array

ENOUGH_WORDS = 50
LONGEST_READ = 4000  # Calibration data ends near here; a longer text is read in equal parts.


class Role(IntEnum):
    READER = 0  # Learns from every training author. Gives the reading of unedited text.
    SURROGATE = 1  # Learns from most of them. Tells selection which way a writer leans.
    WITNESS = 2  # Learns from the rest. Measures what a rewrite did.
    # The surrogate's authors again, far more regularised. It ranks edits: it reads less well, but
    # keeps to what other profilers learn too, so that its choices move them a fifth further.
    STEERING = 3


@dataclass(frozen=True)
class Counts:
    """A writer's features, counted once for all traits."""

    words: int
    parts: list[tuple[Array, Array]]

    @classmethod
    def of(cls, posts: Sequence[str]) -> "Counts":
        text = "\n".join(posts)
        starts = [word.start() for word in WORD.finditer(text)]
        parts = max(1, -(-len(starts) // LONGEST_READ))
        cuts = [0, *(starts[len(starts) * part // parts] for part in range(1, parts)), len(text)]
        return cls(len(starts), [count_features(text[cuts[n] : cuts[n + 1]]) for n in range(parts)])

    def following(self, history: "Counts | None") -> "Counts":
        """As if the text came after the history. A short one joins the history's last part."""
        if history is None:
            return self
        parts = [*history.parts, *self.parts]
        if self.words < LONGEST_READ / 2 or history.words < LONGEST_READ / 2:
            at = len(history.parts) - 1
            parts[at : at + 2] = [Counts(0, parts[at : at + 2]).whole()]
        return Counts(history.words + self.words, parts)

    def whole(self) -> tuple[Array, Array]:
        if len(self.parts) == 1:
            return self.parts[0]
        keys, counts = map(np.concatenate, zip(*self.parts, strict=True))
        distinct, which = np.unique(keys, return_inverse=True)
        return distinct, np.bincount(which, counts)


@dataclass(frozen=True)
class Trait:
    """Scores are log-odds of each later label against the first, with labels equally likely."""

    name: str
    labels: tuple[str, ...]
    keys: Array  # (feature,) sorted
    idf: Array  # (feature,)
    coefficients: Array  # (role, feature, later label)
    lengths: Array  # (knot,) words at which calibration was fitted, from 0
    slopes: Array  # (role, knot)
    offsets: Array  # (role, knot, later label)

    def log_odds(self, counts: Counts, role: Role) -> Array:
        words = counts.words / len(counts.parts)
        scores = []
        for keys, times in counts.parts:
            scores.append(damped(times) @ self.unit_effects(keys, times, role))
        offset = [self._at_length(words, row) for row in self.offsets[role].T]
        return np.asarray(self.slope(words, role) * np.mean(scores, axis=0) + offset)

    def unit_effects(self, keys: Array, times: Array, role: Role) -> Array:
        """What one unit of each key's damped count adds to the raw score of this text."""
        at, known = weights.positions(self.keys, keys)
        idf = self.idf[at].astype(float) * known
        scale = idf / block_lengths(keys, damped(times) * idf)[keys >> 30]
        return np.asarray(self.coefficients[role, at] * scale[:, None])

    def slope(self, words: float, role: Role) -> float:
        return self._at_length(words, self.slopes[role])

    def _at_length(self, words: float, values: Array) -> float:
        return float(np.interp(np.log1p(words), np.log1p(self.lengths), values))

    def probabilities(self, log_odds: Array) -> dict[str, float]:
        shares = weights.softmax(np.append(0, log_odds))
        return {label: round(float(p), 4) for label, p in zip(self.labels, shares, strict=True)}

    def save(self, path: Path) -> None:
        arrays = {
            name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)
        }
        weights.save(path, {"name": self.name, "labels": self.labels}, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Trait":
        header, arrays = weights.load(path)
        return cls(header["name"], tuple(header["labels"]), **arrays)


@cache
def shipped_traits() -> dict[str, Trait]:
    return {name: Trait.load(weights.SHIPPED / f"{name}.npz") for name in ("gender", "age")}
