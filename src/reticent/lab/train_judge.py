"""Train the judge on judged edits."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from reticent import weights
from reticent.lab.edit_labels import Example
from reticent.rewriter.context import ContextModel
from reticent.rewriter.judge import VERDICTS, Records, describe, record_keys, recorded
from reticent.weights import Array

_FOLDS = 10
_MEMBERS = 5


def train_judge(examples: Sequence[Example], folder: Path) -> None:
    """Write `judge.npz` beside the `context.npz` in `folder`."""
    context = ContextModel(folder / "context.npz")
    layers = fit_layers(training_rows(context, examples), [e.verdict for e in examples])
    weights.save(folder / "judge.npz", {"records": tally(examples)}, **layers)


def tally(examples: Iterable[Example]) -> Records:
    records: dict[str, list[int]] = {}
    for example in examples:
        for key in record_keys(example.candidate):
            records.setdefault(key, [0] * len(VERDICTS))[example.verdict] += 1
    return records


def training_rows(context: ContextModel, examples: Sequence[Example]) -> Array:
    """An example's records leave out its own fold, as they will leave out a user's edit."""
    folds = [
        tally(e for at, e in enumerate(examples) if at % _FOLDS != fold) for fold in range(_FOLDS)
    ]
    return np.vstack(
        [
            np.hstack([describe(context, text, [edit]), recorded(folds[at % _FOLDS], [edit])])
            for at, (text, edit, _) in enumerate(examples)
        ]
    )


def fit_layers(rows: Array, verdicts: Sequence[int]) -> dict[str, Array]:
    mean, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.05)
    scaled = ((rows - mean) / spread).astype(np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        members = [
            MLPClassifier([48], alpha=0.3, max_iter=40, random_state=seed).fit(scaled, verdicts)
            for seed in range(_MEMBERS)
        ]
    layers = {"mean": mean, "spread": spread}
    for at, name in enumerate(("hidden", "out")):
        layers[name] = np.stack([member.coefs_[at] for member in members])
        layers[f"{name}_bias"] = np.stack([member.intercepts_[at][None] for member in members])
    return layers
