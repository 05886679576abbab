"""Stored weights: plain arrays and a JSON header in one `.npz` file, never a pickle."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reticent.errors import refuse_later_format
from reticent.files import replacing

SHIPPED = Path(__file__).parent / "models"
FORMAT_VERSION = 1

Array = NDArray[Any]


def save(path: Path, header: dict[str, Any], **arrays: Any) -> None:
    with replacing(path) as file:
        np.savez_compressed(
            file, header=json.dumps({"version": FORMAT_VERSION, **header}), **arrays
        )


def load(path: Path) -> tuple[dict[str, Any], dict[str, Array]]:
    with np.load(path, allow_pickle=False) as stored:
        arrays = dict(stored)
    header = json.loads(str(arrays.pop("header")))
    refuse_later_format(path, header["version"], FORMAT_VERSION)
    return header, arrays


def positions(known: Array, keys: Array) -> tuple[Array, Array]:
    """Where each key stands in the sorted array `known`, and whether it is there at all."""
    at = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return at, known[at] == keys


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
