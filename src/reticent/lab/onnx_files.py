"""From a trained network to the one ONNX file that `check` loads."""

import json
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch


def traced(network: Any, inputs: Sequence[str], scratch: Path, *, int8: bool) -> Any:
    """Each input is one row of integers, as long as the others. `scratch` is overwritten."""
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.cpu().eval(),
            tuple(torch.ones(1, 9, dtype=torch.long) for _ in inputs),
            scratch,
            input_names=inputs,
            dynamic_axes={name: {1: "tokens"} for name in inputs},
            opset_version=17,
            dynamo=False,
        )
    if int8:
        _quantise(scratch)
    return onnx.load(scratch)


def described(model: Any, header: dict[str, Any], tokenizer: Any) -> bytes:
    metadata = {"reticent": json.dumps(header), "tokenizer": tokenizer.to_str()}
    onnx.helper.set_model_props(model, metadata)
    return bytes(model.SerializeToString())


def _quantise(path: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic

    # Without `reduce_range`, sums overflow on processors that lack VNNI and results differ there.
    logging.disable(logging.WARNING)  # It advises a step that this graph does not need.
    try:
        quantize_dynamic(onnx.load(path), path, per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
