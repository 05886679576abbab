"""Which words and marks of a text tell a profiler most."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from reticent import weights
from reticent.text.tokens import fold
from reticent.traits.features import TERM, damped, term_keys
from reticent.traits.profiler import Counts, Role, Trait
from reticent.weights import Array


def direction_of(label: int, labels: int) -> Array:
    """The combination of a trait's log-odds that measures one label against the others."""
    return np.asarray((np.eye(labels)[label] * labels - 1)[1:] / (labels - 1))


def telling_terms(
    posts: Sequence[str], counts: Counts, trait: Trait, label: str, role: Role = Role.READER
) -> dict[str, float]:
    """The log-odds that all uses of each folded term add toward `label`, word pairs aside."""
    uses = Counter(term for post in posts for term in TERM.findall(post))
    keys, times = counts.whole()
    if not uses:
        return {}
    direction = direction_of(trait.labels.index(label), len(trait.labels))
    whole = trait.unit_effects(keys, times, role) @ direction * damped(times)
    each_use = whole / times * trait.slope(counts.words, role)
    own = [term_keys(term) for term in uses]
    at, known = weights.positions(keys, np.concatenate(own))
    sums = np.add.reduceat(each_use[at] * known, np.cumsum([0, *map(len, own)])[:-1])
    telling: dict[str, float] = {}
    for (term, number), effect in zip(uses.items(), sums.tolist(), strict=True):
        telling[fold(term)] = telling.get(fold(term), 0) + number * effect
    return telling


def most_telling(telling: dict[str, float]) -> list[str]:
    """The terms that add toward the label, strongest first."""
    return sorted((term for term in telling if telling[term] > 0), key=lambda term: -telling[term])
