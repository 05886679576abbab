"""Stored weights: plain arrays and a JSON header in one `.npz` file, never a pickle."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from reticent.errors import InputError, refuse_later_format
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


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Round the loading of a file that a user may have damaged or replaced."""
    try:
        yield
    except InputError:
        raise
    except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile, zlib.error):
        raise InputError(f"{path} is missing or damaged. Train or copy it again.") from None


def positions(known: Array, keys: Array) -> tuple[Array, Array]:
    """Where each key stands in the sorted array `known`, and whether it is there at all."""
    at = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return at, known[at] == keys


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
