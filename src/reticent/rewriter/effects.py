"""How far each candidate would move a profiler, as the steering weights have it."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reticent.rewriter.candidates import Candidate
from reticent.traits.features import damped, feature_changes
from reticent.traits.profiler import Counts, Role, Trait
from reticent.weights import Array


@dataclass(frozen=True)
class Aim:
    """Move a trait's log-odds along `direction` by `distance`."""

    trait: Trait
    direction: Array
    distance: float


class Effects:
    """The candidates' effects on each aim, kept current as edits are made.

    The lengths that normalise a text's vectors are held fixed; a few edits barely change them.
    """

    def __init__(
        self, counts: Counts, offered: Sequence[tuple[str, Candidate]], aims: Sequence[Aim]
    ) -> None:
        touched, by, bounds = array("I"), array("i"), [0]
        for text, candidate in offered:
            edit = candidate.edit
            changes = feature_changes(text, edit.start, edit.end, edit.after)
            touched.extend(changes)
            by.extend(changes.values())
            bounds.append(len(by))
        present, times = counts.whole()
        keys, slots = np.unique(np.append(np.array(touched), present), return_inverse=True)
        self._slots, self._by, self._bounds = slots[: len(by)], np.array(by), bounds
        self._times = np.zeros(len(keys))
        self._times[slots[len(by) :]] = times
        self._units = np.column_stack(
            [
                aim.trait.unit_effects(keys, self._times, Role.STEERING)
                @ aim.direction
                * aim.trait.slope(counts.words, Role.STEERING)
                for aim in aims
            ]
        )

    def of_all(self) -> Array:
        """One row a candidate, one column an aim."""
        moves = self._steps(slice(None))[:, None] * self._units[self._slots]
        totals = np.cumsum(np.pad(moves, ((1, 0), (0, 0))), axis=0)
        return np.diff(totals[self._bounds], axis=0)

    def of(self, number: int) -> Array:
        part = slice(*self._bounds[number : number + 2])
        return np.asarray(self._steps(part) @ self._units[self._slots[part]])

    def make(self, number: int) -> None:
        part = slice(*self._bounds[number : number + 2])
        self._times[self._slots[part]] += self._by[part]

    def _steps(self, part: slice) -> Array:
        times = self._times[self._slots[part]]
        return np.asarray(damped(times + self._by[part]) - damped(times))
