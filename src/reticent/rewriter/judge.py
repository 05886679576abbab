"""Would the writer accept this edit, here? A small network answers, trained on judged edits.

It weighs how the new phrase suits its surroundings against the old one, and the record of the
same change, phrase and replacement in the judged edits.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from reticent import weights
from reticent.rewriter.candidates import Candidate
from reticent.rewriter.context import ContextModel
from reticent.rewriter.rules import TIERS
from reticent.text.tokens import WORD, fold
from reticent.weights import Array

VERDICTS = ("acceptable", "odd", "bad")
Records = Mapping[str, Sequence[int]]  # How many edits got each verdict, by record key.

_PASSAGE = 4000  # Characters judged at once, which bounds memory. Never spans two posts.
_MARGIN = 200
_UNSEEN = (0, 0, 0)
_PRIOR = np.array([1.6, 0.3, 0.1])
_SENTENCE_OVER = re.compile(r"\s*(?:[.!?]|\Z)")


class Judge:
    def __init__(self, folder: Path) -> None:
        self._context = ContextModel(folder / "context.npz")
        header, self._layers = weights.load(folder / "judge.npz")
        self._records: Records = header["records"]

    def rate(self, text: str, candidates: Sequence[Candidate]) -> None:
        """Fill in each candidate's probabilities. The user's own rules are taken on trust."""
        passages: dict[int, list[Candidate]] = {}
        for candidate in candidates:
            if candidate.tier != "own":
                passages.setdefault(candidate.start // _PASSAGE, []).append(candidate)
        for batch in passages.values():
            rows = [describe(self._context, text, batch), recorded(self._records, batch)]
            shares = verdict_shares(self._layers, np.hstack(rows)).tolist()
            for candidate, (acceptable, _, bad) in zip(batch, shares, strict=True):
                candidate.acceptable, candidate.bad = acceptable, bad


@cache
def shipped_judge() -> Judge:
    return Judge(weights.SHIPPED)


def verdict_shares(layers: Mapping[str, Array], rows: Array) -> Array:
    """The mean opinion of an ensemble of networks with one hidden layer."""
    scaled = ((rows - layers["mean"]) / layers["spread"]).astype(np.float32)
    hidden = np.maximum(scaled @ layers["hidden"] + layers["hidden_bias"], 0)
    return np.asarray(weights.softmax(hidden @ layers["out"] + layers["out_bias"]).mean(axis=0))


def describe(context: ContextModel, text: str, candidates: Sequence[Candidate]) -> Array:
    """What the text and the rule say about each candidate, one row each."""
    first = max(0, min(candidate.start for candidate in candidates) - _MARGIN)
    passage = text[first : max(candidate.end for candidate in candidates) + _MARGIN]
    changes = [(c.start - first, c.end - first, c.new) for c in candidates]
    measures = context.evidence(passage, changes)
    return np.hstack([measures, [_plain_facts(text, candidate) for candidate in candidates]])


def record_keys(candidate: Candidate) -> tuple[str, ...]:
    old, _, new = candidate.change.partition(" > ")
    return candidate.change, f"{old} >", f"> {new}", f"{candidate.change} [{candidate.tier}]"


def recorded(records: Records, candidates: Sequence[Candidate]) -> Array:
    tallies = np.array([[records.get(key, _UNSEEN) for key in record_keys(c)] for c in candidates])
    totals = tallies.sum(axis=2, keepdims=True)
    shares = (tallies + _PRIOR) / (totals + _PRIOR.sum())
    return np.concatenate([np.log1p(totals), np.log(shares)], axis=2).reshape(len(candidates), -1)


def _plain_facts(text: str, candidate: Candidate) -> list[bool]:
    start, end = candidate.start, candidate.end
    left, right = fold(text[max(0, start - 50) : start]), fold(text[end : end + 50])
    old = fold(text[start:end])
    fresh = [word for word in WORD.findall(fold(candidate.new)) if word not in old]
    return [
        *(candidate.tier == tier for tier in TIERS[1:]),
        candidate.conditioned,
        not candidate.new,
        text[start].isupper(),
        bool(_SENTENCE_OVER.match(right)),
        any(len(word) > 3 and word in left + right for word in fresh),
        len(old) > 3 and old in left + right,
    ]
