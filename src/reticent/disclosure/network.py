"""A stored disclosure model."""

from pathlib import Path

import numpy as np

from reticent import networks, weights
from reticent.disclosure.kinds import DISCLOSING
from reticent.disclosure.preprocessing import prepared
from reticent.memory import recalled
from reticent.weights import Array

FILE_NAME = "disclosure.onnx"
FORMAT_VERSION = 1


class Network:
    def __init__(self, path: Path) -> None:
        self._session, self._tokenizer, header = networks.load(path, FORMAT_VERSION)
        self.kinds: list[str] = header["kinds"]
        self._own = np.array([kind in DISCLOSING for kind in self.kinds])
        self._slope, self._offset = header["calibration"]
        self._stop_words = None if header["stop_words"] is None else set(header["stop_words"])

    def log_odds(self, passage: str) -> tuple[float, str]:
        """The log-odds of a disclosure, and the likeliest kind on that side of the threshold."""
        return recalled((id(self), passage), lambda: self._log_odds(passage))

    def _log_odds(self, passage: str) -> tuple[float, str]:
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
