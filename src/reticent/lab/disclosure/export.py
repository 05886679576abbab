"""Store a trained network as the one file that `check` loads, calibrated on the dev posts."""

import json
import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from tokenizers import Tokenizer

from reticent.disclosure.network import FORMAT_VERSION, Network
from reticent.files import replacing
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
        _trace(network.cpu().eval(), draft)
        if int8:
            _quantise(draft)
        model = onnx.load(draft)

        def stored(calibration: Sequence[float]) -> bytes:
            described = json.dumps({**header, "calibration": calibration})
            onnx.helper.set_model_props(
                model, {"reticent": described, "tokenizer": tokenizer.to_str()}
            )
            return bytes(model.SerializeToString())

        draft.write_bytes(stored((1, 0)))
        raw = Network(draft)
        scores = np.array([raw.log_odds(post.text)[0] for post in posts.dev])
    with replacing(path) as file:
        file.write(stored(platt(scores, np.array([post.disclosure for post in posts.dev]))))


def _trace(network: Any, path: Path) -> None:
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (torch.ones(1, 9, dtype=torch.long),),
            path,
            input_names=["ids"],
            dynamic_axes={"ids": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )


def _quantise(path: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic

    # Without `reduce_range`, sums overflow on processors that lack VNNI and results differ there.
    logging.disable(logging.WARNING)  # It advises a step that this graph does not need.
    try:
        quantize_dynamic(onnx.load(path), path, per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
