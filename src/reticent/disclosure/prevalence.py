"""From the posts that the shipped detector flags to how many really disclose.

Where disclosures are rare, most flags may be false alarms; where they are common, the misses
matter more. The estimate draws both error rates from their measured counts (docs/disclosures.md).
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from reticent.disclosure.kinds import DISCLOSING

# Of the test posts of each kind: flagged as that kind, flagged as the other, and missed.
_OUTCOMES = {"own_sexual": (277, 3, 26), "own_abuse": (22, 1, 6)}
# False alarms come with talk of the subject: so many, beside so many posts rightly read as such.
_FALSE_ALARMS, _NEAR_THE_SUBJECT = {"own_sexual": 23, "own_abuse": 5}, 413
# Ordinary posts flagged, of so many. Some did disclose, so the rate is anything up to this.
_ORDINARY = {"short": (4, 29_756), "long": (33, 10_127)}
_DRAWS = 4000


class Estimate(NamedTuple):
    value: int
    low: int
    high: int


def group_of(kind: str, long: bool) -> str:
    """What `estimates` counts posts by. A post is long if it was read in several passages."""
    return (
        kind if kind in DISCLOSING else "near" if kind != "other" else "long" if long else "short"
    )


def estimates(groups: Counter[str]) -> dict[str, Estimate]:
    """With 95% intervals, for each disclosing kind and for "all"."""
    random = np.random.default_rng(0)
    ordinary = sum(
        groups[size] * random.beta(flagged + 1, posts - flagged, _DRAWS) * random.random(_DRAWS)
        for size, (flagged, posts) in _ORDINARY.items()
    )
    shares = random.dirichlet(list(_FALSE_ALARMS.values()), _DRAWS).T
    rates = {kind: random.dirichlet(counts, _DRAWS).T for kind, counts in _OUTCOMES.items()}
    real = {}
    for kind, part in zip(_OUTCOMES, shares, strict=True):
        near = groups["near"] * random.gamma(_FALSE_ALARMS[kind], 1 / _NEAR_THE_SUBJECT, _DRAWS)
        real[kind] = np.maximum(groups[kind] - random.poisson(near + ordinary * part), 0)
    drawn = {}
    for kind, other in zip(_OUTCOMES, reversed(_OUTCOMES), strict=True):
        strayed = random.poisson(real[other] * rates[other][1] / rates[other][0])
        caught = np.maximum(real[kind] - strayed, 0)
        drawn[kind] = caught + random.negative_binomial(caught + 0.5, rates[kind][0])
    drawn["all"] = sum(drawn.values())
    return {
        name: Estimate(
            *np.percentile(np.minimum(draws, groups.total()), [50, 2.5, 97.5])
            .round()
            .astype(int)
            .tolist()
        )
        for name, draws in drawn.items()
    }
