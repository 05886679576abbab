"""Every detector on one test split, with intervals, and where each goes wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from reticent.disclosure.detector import Scan, shipped_network
from reticent.disclosure.network import Network
from reticent.lab import measures
from reticent.lab.disclosure.deep_baselines import deep_baseline
from reticent.lab.disclosure.dlm import Recipe, train_dlm
from reticent.lab.disclosure.labelled import Labelled, Post
from reticent.lab.disclosure.linear_baselines import Scorer, dad, sda
from reticent.lab.disclosure.stop_words import stop_words
from reticent.text.tokens import count_words
from reticent.weights import Array

Method = Callable[[], Array]  # Which test posts it flags.
_LENGTHS = {"under 20 words": 20, "20 to 49 words": 50, "50 words or more": np.inf}


def methods(posts: Labelled, recipe: Recipe, folder: Path) -> dict[str, Method]:
    """Every threshold is set on the dev posts. An ablation needs the stage that it removes."""

    def baseline(train: Callable[[Sequence[Post]], Scorer]) -> Array:
        scorer = train(posts.train)
        truth = np.array([post.disclosure for post in posts.dev])
        slope, offset = measures.platt(scorer([post.text for post in posts.dev]), truth)
        return slope * scorer([post.text for post in posts.test]) + offset >= 0

    def flags(network: Network) -> Array:
        return np.array([Scan(network, p.text).disclosure.probability >= 0.5 for p in posts.test])

    def dlm(name: str, variant: Recipe) -> Array:
        train_dlm(variant, posts, folder, folder / f"{name}.onnx")
        return flags(Network(folder / f"{name}.onnx"))

    baselines: dict[str, Callable[[Sequence[Post]], Scorer]] = {
        "DAD": dad,
        "SDA": sda,
        "SDA-preprocessed": partial(sda, stop_words=stop_words()),
    }
    for name in ("CNN", "LSTM", "CNN-LSTM"):
        baselines[name] = partial(deep_baseline, name, folder=folder)
    variants = {"DLM": recipe}
    if recipe.general:
        variants["DLM-no-general"] = replace(recipe, general=())
    if recipe.medium:
        variants["DLM-no-medium"] = replace(recipe, medium=())
    variants["DLM-preprocessed"] = replace(recipe, paper_preprocessing=True)
    return {
        **{name: partial(baseline, train) for name, train in baselines.items()},
        **{name: partial(dlm, name, variant) for name, variant in variants.items()},
        "default": lambda: flags(shipped_network()),
    }


def assess(posts: Sequence[Post], flagged: Array) -> dict[str, Any]:
    truth = np.array([post.disclosure for post in posts])
    wanted = {
        "accuracy": lambda truth, flagged: float((truth == flagged).mean()),
        "precision": measures.precision,
        "recall": measures.recall,
        "f1": measures.f1,
    }
    figures = {name: measures.with_interval(m, truth, flagged) for name, m in wanted.items()}
    errors = {
        group: {
            "posts": int(members.sum()),
            "missed": int((members & truth & ~flagged).sum()),
            "wrongly_flagged": int((members & ~truth & flagged).sum()),
        }
        for group, members in _groups(posts)
        if members.any()
    }
    return {**figures, "errors": errors}


def _groups(posts: Sequence[Post]) -> Iterator[tuple[str, Array]]:
    for field in ("kind", "source"):
        values = np.array([getattr(post, field) for post in posts])
        yield from ((f"{field} {value}", values == value) for value in np.unique(values))
    band = np.digitize([count_words(post.text) for post in posts], list(_LENGTHS.values()))
    yield from ((name, band == number) for number, name in enumerate(_LENGTHS))
