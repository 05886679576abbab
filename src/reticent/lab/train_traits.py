"""Train a trait's profilers, and calibrate each at every length."""

import random
from collections.abc import Sequence

import numpy as np
from scipy import optimize, sparse
from sklearn.linear_model import Ridge
from sklearn.utils.class_weight import compute_sample_weight

from reticent import weights
from reticent.errors import InputError
from reticent.lab.corpus import Writer
from reticent.text.tokens import WORD
from reticent.traits.features import block_lengths, count_features, damped
from reticent.traits.profiler import LONGEST_READ, Counts, Role, Trait
from reticent.weights import Array

LENGTHS = (5, 12, 30, 70, 150, 400, 1000, 2800)
_FOLDS = 5
_PENALTY, _STEERING_PENALTY = 1.5, 60
_FULL_WEIGHT_WORDS = 300  # A writer with less text than this counts in proportion.
_FEWEST_EXCERPTS = 20


def train_trait(
    name: str, labels: tuple[str, ...], writers: Sequence[Writer], *, fewest_writers: int = 6
) -> Trait:
    """`fewest_writers` is how many must use a feature; rarer ones could identify a person."""
    counts = [Counts.of(writer.posts) for writer in writers]
    keys, users = np.unique(np.concatenate([c.whole()[0] for c in counts]), return_counts=True)
    keys, users = keys[users >= fewest_writers], users[users >= fewest_writers]
    if not len(keys):
        raise InputError(f"No word is shared by {fewest_writers} authors. Give more text.")
    idf = (np.log(len(writers) / users) + 1).astype(np.float16)

    owner = np.array([number for number, c in enumerate(counts) for _ in c.parts])
    texts = _vectors([part for c in counts for part in c.parts], keys, idf)
    label = np.array([labels.index(writer.labels[name]) for writer in writers])
    importance = np.array([min(1, c.words / _FULL_WEIGHT_WORDS) for c in counts])
    fold = np.random.default_rng(0).permutation(len(writers)) % _FOLDS
    held_back = np.array([writer.held_back for writer in writers])
    excerpts = {n: _excerpts(writers, n, keys, idf) for n in LENGTHS}
    excerpts = {n: found for n, found in excerpts.items() if len(found[0]) >= _FEWEST_EXCERPTS}
    if not excerpts or min(len(set(fold[side])) for side in (held_back, ~held_back)) < 2:
        raise InputError(
            f"There are too few authors with over {LENGTHS[0]} words. Give {_FEWEST_EXCERPTS} or "
            "more; a useful profiler takes hundreds."
        )

    def fit(members: Array, role: Role) -> Array:
        rows = members[owner]
        truth = label[owner][rows]
        weight = compute_sample_weight("balanced", truth) * importance[owner][rows]
        against_first = np.eye(len(labels))[truth, 1:] - (truth == 0)[:, None]
        penalty = _STEERING_PENALTY if role is Role.STEERING else _PENALTY
        model = Ridge(penalty, solver="lsqr", tol=1e-3).fit(texts[rows], against_first, weight)
        return np.asarray(model.coef_.reshape(len(labels) - 1, -1).T)

    coefficients, slopes, offsets = [], [], []
    members_of = {Role.READER: fold >= 0, Role.WITNESS: held_back}
    for role in Role:
        members = members_of.get(role, ~held_back)
        coefficients.append(fit(members, role))
        # Each excerpt is scored by a model that never saw its writer.
        without = [fit(members & (fold != left_out), role) for left_out in range(_FOLDS)]
        fitted = [np.zeros(len(labels))]
        for who, vectors in excerpts.values():
            scores = np.stack([vectors @ model for model in without])[fold[who], range(len(who))]
            fitted.append(_calibration(scores, label[who]))
        slopes.append([row[0] for row in fitted])
        offsets.append([row[1:] for row in fitted])
    lengths = np.array([0, *excerpts])
    stored = np.array(coefficients, np.float16)
    return Trait(name, labels, keys, idf, stored, lengths, np.array(slopes), np.array(offsets))


def excerpt(writer: Writer, words: int) -> str | None:
    """A run of that many words from a fixed random place, if the writer has that many."""
    text = writer.text
    starts = [*(word.start() for word in WORD.finditer(text)), len(text)]
    if len(starts) <= words or words > LONGEST_READ:
        return None
    first = random.Random(f"{writer.author} {words}").randrange(len(starts) - words)
    return text[starts[first] : starts[first + words]]


def _excerpts(
    writers: Sequence[Writer], words: int, keys: Array, idf: Array
) -> tuple[Array, sparse.csr_array]:
    found = {n: text for n, writer in enumerate(writers) if (text := excerpt(writer, words))}
    return np.array(list(found)), _vectors([count_features(t) for t in found.values()], keys, idf)


def _vectors(texts: list[tuple[Array, Array]], keys: Array, idf: Array) -> sparse.csr_array:
    values, columns = [np.empty(0)], [np.empty(0, int)]
    for found, times in texts:
        at, known = weights.positions(keys, found)
        found, value = found[known], damped(times[known]) * idf[at[known]]
        values.append(value / block_lengths(found, value)[found >> 30])
        columns.append(at[known])
    rows = np.cumsum([len(row) for row in columns])
    parts = np.concatenate(values).astype(np.float32), np.concatenate(columns), rows
    return sparse.csr_array(parts, shape=(len(texts), len(keys)))


def _calibration(scores: Array, truth: Array) -> Array:
    """The slope, then the offsets, under which the true labels are likeliest."""
    weight = compute_sample_weight("balanced", truth)

    def loss(fitted: Array) -> float:
        shares = weights.softmax(np.pad(fitted[0] * scores + fitted[1:], ((0, 0), (1, 0))))
        surprise = -weight @ np.log(shares[range(len(truth)), truth] + 1e-12)
        return float(surprise + 1e-4 * fitted @ fitted)

    return np.asarray(optimize.minimize(loss, np.zeros(scores.shape[1] + 1)).x)
