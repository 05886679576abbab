"""Figures with 95% intervals. Rows are independent: writers, or labelled posts."""

from collections.abc import Callable
from difflib import SequenceMatcher
from typing import TypedDict

import numpy as np
from scipy.optimize import minimize
from scipy.stats import binomtest, rankdata

from reticent.weights import Array

CONFIDENT = 0.8
_RESAMPLES = 1000
_BINS = 10


class Figure(TypedDict):
    value: float
    low: float
    high: float


def with_interval(measure: Callable[..., float], truth: Array, *columns: Array) -> Figure:
    """Resamples within each label, so that every resample has both."""
    random = np.random.default_rng(0)
    groups = [np.flatnonzero(truth == label) for label in np.unique(truth)]
    draws = np.hstack([random.choice(group, (_RESAMPLES, len(group))) for group in groups])
    values = [measure(truth[rows], *(column[rows] for column in columns)) for rows in draws]
    low, high = np.percentile(values, [2.5, 97.5]).round(4).tolist()
    return Figure(value=round(measure(truth, *columns), 4), low=low, high=high)


def balanced_mean(truth: Array, values: Array) -> float:
    """The mean with both labels weighing the same, so that always guessing one scores a half."""
    return float(values[truth].mean() + values[~truth].mean()) / 2


def accuracy(truth: Array, probability: Array) -> float:
    return balanced_mean(truth, (probability > 0.5) == truth)


def auc(truth: Array, probability: Array) -> float:
    return float((rankdata(probability)[truth].mean() - (truth.sum() + 1) / 2) / (~truth).sum())


def confidently_right(truth: Array, probability: Array) -> float:
    return balanced_mean(truth, np.where(truth, probability, 1 - probability) >= CONFIDENT)


def confidence(truth: Array, probability: Array) -> float:
    return balanced_mean(truth, np.maximum(probability, 1 - probability))


def calibration_error(truth: Array, probability: Array) -> float:
    """The gap between stated and observed shares, averaged over ten bins of equal width."""
    weight = np.where(truth, 0.5 / truth.sum(), 0.5 / (~truth).sum())
    bins = np.minimum((probability * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, weight * (truth - probability))).sum())


def words_changed(before: str, after: str) -> int:
    """From the texts alone: the longer side of each difference between space-separated words."""
    changes = SequenceMatcher(None, before.split(), after.split(), autojunk=False).get_opcodes()
    return sum(max(b - a, d - c) for tag, a, b, c, d in changes if tag != "equal")


def platt(scores: Array, truth: Array) -> tuple[float, float]:
    """The slope and offset that turn scores into log-odds (Platt 1999).

    The targets are softened, so that a small set which the scores separate gives a finite slope.
    """
    yes, no = truth.sum(), (~truth).sum()
    targets = np.where(truth, (yes + 1) / (yes + 2), 1 / (no + 2))

    def surprise(line: Array) -> float:
        odds = line[0] * scores + line[1]
        return float((np.logaddexp(0, odds) - targets * odds).sum())

    slope, offset = minimize(surprise, [1, 0], bounds=[(1e-3, None), (None, None)]).x
    return float(slope), float(offset)


def precision(truth: Array, flagged: Array) -> float:
    return float((truth & flagged).sum() / max(flagged.sum(), 1))


def recall(truth: Array, flagged: Array) -> float:
    return float(flagged[truth].mean())


def f1(truth: Array, flagged: Array) -> float:
    return float(2 * (truth & flagged).sum() / max(truth.sum() + flagged.sum(), 1))


def share(hits: Array) -> Figure:
    """With Wilson's interval, which holds for few rows and for shares near 0 or 1."""
    low, high = map(float, binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson"))
    return Figure(value=round(float(hits.mean()), 4), low=round(low, 4), high=round(high, 4))
