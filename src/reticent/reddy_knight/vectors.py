"""`SynSem`, `Sem` and `Subst` (sections 5.2 and 5.3), from two sets of word vectors."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from reticent import weights
from reticent.weights import Array


class Vectors:
    """Rows have length 1, so that a product of two is their cosine."""

    def __init__(self, words: list[str], dependency: Array, window: Array) -> None:
        self.words = words
        self.rows = {word: row for row, word in enumerate(words)}
        self.dependency, self.window = _unit(dependency), _unit(window)

    def syn_sem(self, word: str) -> Array:
        """With every word of the vocabulary."""
        return np.asarray(self.dependency @ self.dependency[self.rows[word]])

    def subst(self, candidates: Array, syn_sem: Array, context: Sequence[str]) -> Array:
        """For the rows `candidates`, given their `syn_sem` with the word that they would replace.

        A word of the context that has no vector is similar to nothing.
        """
        known = [self.rows[word] for word in context if word in self.rows]
        sem = self.window[candidates] @ self.window[known].sum(axis=0)
        return np.asarray((syn_sem + sem) / (len(context) + 1))

    def save(self, path: Path) -> None:
        """In 8 bits, which moves a cosine by about 0.001."""
        dependency, window = (
            np.round(rows / np.abs(rows).max(axis=1, keepdims=True) * 127).astype(np.int8)
            for rows in (self.dependency, self.window)
        )
        weights.save(path, {"words": self.words}, dependency=dependency, window=window)

    @classmethod
    def load(cls, path: Path) -> "Vectors":
        header, arrays = weights.load(path)
        return cls(header["words"], arrays["dependency"], arrays["window"])


def _unit(rows: Array) -> Array:
    rows = rows.astype(np.float32)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9))
