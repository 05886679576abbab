"""`Assoc` (section 5.1): how far a word goes with one label rather than the others."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from reticent import weights
from reticent.reddy_knight.tokens import folded_tokens
from reticent.weights import Array


@dataclass(frozen=True, eq=False)
class WordCounts:
    """How often the writers of each label use each token."""

    labels: tuple[str, ...]
    words: list[str]
    counts: Array  # (word, label)
    totals: Array  # (label,) all tokens, those too rare to be stored included

    @classmethod
    def of(
        cls,
        labels: Sequence[str],
        writers: Iterable[tuple[str, Sequence[str]]],
        fewest_writers: int = 6,
    ) -> "WordCounts":
        """From each writer's label and posts. A word of few writers could identify one."""
        uses: dict[str, Counter[str]] = {label: Counter() for label in labels}
        users: Counter[str] = Counter()
        for label, posts in writers:
            own = Counter(token for post in posts for token in folded_tokens(post))
            uses[label].update(own)
            users.update(own.keys())
        words = sorted(word for word, number in users.items() if number >= fewest_writers)
        counts = np.array([[uses[label][word] for label in labels] for word in words], np.int64)
        totals = np.array([uses[label].total() for label in labels])
        return cls(tuple(labels), words, counts.reshape(-1, len(labels)), totals)

    def assoc(self, label: str) -> Array:
        """nPMI with the label minus nPMI with the other. Several other labels count as one."""
        own = self.labels.index(label)
        uses, tokens = self.counts.sum(axis=1), self.totals.sum()

        def npmi(together: Array, of_label: int) -> Array:
            joint = np.maximum(together, 1) / tokens
            pmi = np.log(joint / (uses / tokens * max(of_label, 1) / tokens))
            return np.where(together > 0, pmi / -np.log(joint), -1)  # The limit at no uses.

        with_label, of_label = self.counts[:, own], self.totals[own]
        return np.asarray(npmi(with_label, of_label) - npmi(uses - with_label, tokens - of_label))

    def top(self, label: str, count: int, fewest_uses: int = 1) -> list[tuple[str, float]]:
        assoc, uses = self.assoc(label), self.counts.sum(axis=1)
        ranked = (at for at in np.argsort(-assoc, kind="stable") if uses[at] >= fewest_uses)
        return [(self.words[at], float(assoc[at])) for at in ranked if assoc[at] > 0][:count]

    def save(self, path: Path) -> None:
        header = {"labels": self.labels, "words": self.words}
        weights.save(path, header, counts=self.counts, totals=self.totals)

    @classmethod
    def load(cls, path: Path) -> "WordCounts":
        header, arrays = weights.load(path)
        return cls(tuple(header["labels"]), header["words"], arrays["counts"], arrays["totals"])
