"""A stored disclosure model: one ONNX file whose metadata holds its tokenizer and header."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from reticent import weights
from reticent.disclosure.kinds import DISCLOSING
from reticent.disclosure.preprocessing import prepared
from reticent.errors import InputError, refuse_later_format
from reticent.weights import Array

FILE_NAME = "disclosure.onnx"
FORMAT_VERSION = 1
MOST_TOKENS = 256
_OVERLAP = 32


class Network:
    def __init__(self, path: Path) -> None:
        from tokenizers import Tokenizer

        self._session = _session(path)
        stored = self._session.get_modelmeta().custom_metadata_map
        if "reticent" not in stored:
            raise InputError(f"{path} is not a reticent model. Make one with `reticent train`.")
        header = json.loads(stored["reticent"])
        refuse_later_format(path, header["version"], FORMAT_VERSION)
        self.kinds: list[str] = header["kinds"]
        self._own = np.array([kind in DISCLOSING for kind in self.kinds])
        self._slope, self._offset = header["calibration"]
        self._stop_words = None if header["stop_words"] is None else set(header["stop_words"])
        self._tokenizer = Tokenizer.from_str(stored["tokenizer"])
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS, stride=_OVERLAP)

    def log_odds(self, passage: str) -> tuple[float, str]:
        """The log-odds of a disclosure, and the likeliest kind on that side of the threshold."""
        encoding = self._tokenizer.encode(prepared(passage, self._stop_words))
        return max(self._judge(part.ids) for part in (encoding, *encoding.overflowing))

    def _judge(self, ids: list[int]) -> tuple[float, str]:
        # Always alone: int8 arithmetic would make a result depend on the rest of its batch.
        scores: Array = self._session.run(None, {"ids": np.array([ids], np.int64)})[0][0]
        own, rest = (np.logaddexp.reduce(scores[side]) for side in (self._own, ~self._own))
        odds = float(self._slope * (own - rest) + self._offset)
        return odds, self.kinds[np.where(self._own == (odds >= 0), scores, -np.inf).argmax()]


def probability(log_odds: float) -> float:
    return float(weights.softmax(np.array([0, log_odds]))[1])


def _session(path: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # For a program that loaded the library before us.
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    except Exception:  # The library's errors share no narrower base.
        raise InputError(f"{path} is not a whole ONNX model. Train or copy it again.") from None
