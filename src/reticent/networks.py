"""A stored network: one ONNX file whose metadata holds its tokenizer and a JSON header."""

import json
from pathlib import Path
from typing import Any

from reticent.errors import InputError, refuse_later_format

MOST_TOKENS = 256
_OVERLAP = 32

threads = 0  # For each network that is loaded later. 0 leaves the choice to onnxruntime.


def load(path: Path, newest: int) -> tuple[Any, Any, dict[str, Any]]:
    """The session, a tokenizer that cuts long text into overlapping parts, and the header."""
    from tokenizers import Tokenizer

    session = _session(path)
    stored = session.get_modelmeta().custom_metadata_map
    if "reticent" not in stored:
        raise InputError(f"{path} is not a reticent model. Make one with `reticent train`.")
    header = json.loads(stored["reticent"])
    refuse_later_format(path, header["version"], newest)
    tokenizer = Tokenizer.from_str(stored["tokenizer"])
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS, stride=_OVERLAP)
    return session, tokenizer, header


def _session(path: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # For a program that loaded the library before us.
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    except Exception:  # The library's errors share no narrower base.
        raise InputError(f"{path} is not a whole ONNX model. Train or copy it again.") from None
