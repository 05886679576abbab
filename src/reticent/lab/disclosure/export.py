"""Store a trained network as the one file that `check` loads, calibrated on the dev posts."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from reticent.disclosure.network import FORMAT_VERSION, Network
from reticent.files import replacing
from reticent.lab import onnx_files
from reticent.lab.disclosure.labelled import Labelled
from reticent.lab.measures import platt


def export(
    network: Any,
    tokenizer: Tokenizer,
    posts: Labelled,
    path: Path,
    *,
    stop_words: Sequence[str] | None = None,
    int8: bool = False,
) -> None:
    """`network` takes one row of token ids and gives a score for each of `posts.kinds`."""
    header = {"version": FORMAT_VERSION, "kinds": posts.kinds, "stop_words": stop_words}
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "draft.onnx"
        model = onnx_files.traced(network, ["ids"], draft, int8=int8)
        draft.write_bytes(onnx_files.described(model, header | {"calibration": (1, 0)}, tokenizer))
        raw = Network(draft)
        scores = np.array([raw.log_odds(post.text)[0] for post in posts.dev])
    calibration = platt(scores, np.array([post.disclosure for post in posts.dev]))
    with replacing(path) as file:
        file.write(onnx_files.described(model, header | {"calibration": calibration}, tokenizer))
