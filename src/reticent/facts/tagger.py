"""Mark the spans that state a fact, with a small encoder."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from reticent import networks, weights
from reticent.disclosure.passages import passages
from reticent.facts.kinds import NAMED, Fact
from reticent.facts.pieces import PIECE, shape_row, shapes, spelled
from reticent.facts.tables import is_everyday, key, table
from reticent.memory import recalled
from reticent.text.tokens import WORD, Span, fold, starts_sentence
from reticent.weights import Array

FILE_NAME = "facts.onnx"
FORMAT_VERSION = 1
_SURE, _BESIDE, _LISTED = 0.85, 0.3, 0.15
_CAPITAL_WITHIN_A_SENTENCE = re.compile(r"[a-z,] [A-Z]")


class Tagger:
    """The network scores a token as no fact, then as the first and a later piece of each kind."""

    def __init__(self, path: Path) -> None:
        self._session, self._tokenizer, header = networks.load(path, FORMAT_VERSION)
        self.kinds: list[str] = header["kinds"]
        self.thresholds = np.array(header["thresholds"])

    def facts(self, text: str) -> list[Fact]:
        return list(self.decode(text, *self.probabilities(text)))

    def probabilities(self, text: str) -> tuple[list[Span], Array]:
        """Each piece of the text, and its probability of each tag, averaged where passages meet."""
        spans = [piece.span() for piece in PIECE.finditer(text)]
        sums = np.zeros((len(spans), 1 + 2 * len(self.kinds)), np.float32)
        judged = cache(self._of_pieces)
        for run in passages(text):
            first, past = (bisect_left(spans, (at,)) for at in (run[0][0], run[-1][1]))
            sums[first:past] += judged(tuple(text[a:b] for a, b in spans[first:past]))
        return spans, sums / np.maximum(sums.sum(axis=1, keepdims=True), 1e-9)

    def decode(self, text: str, spans: list[Span], tags: Array) -> Iterator[Fact]:
        """A span needs one piece over its threshold, and takes in less certain neighbours."""
        first, later = tags[:, 1::2], tags[:, 2::2]
        of_kind = first + later
        kinds, chance = of_kind.argmax(axis=1), of_kind.sum(axis=1)
        runs: list[list[int]] = []
        for at in np.flatnonzero(chance >= np.minimum(self.thresholds[kinds], _LISTED)).tolist():
            if runs and runs[-1][-1] == at - 1:
                gap = text[spans[at - 1][1] : spans[at][0]]
                alike = kinds[at] == kinds[at - 1]
                goes_on = later[at].sum() > first[at].sum() or (alike and not gap)
                if goes_on and "\n" not in gap:
                    runs[-1].append(at)
                    continue
            runs.append([at])
        for run in runs:
            kind, best = of_kind[run].sum(axis=0).argmax(), chance[run].max()
            worded = [
                at for at in run if text[spans[at][0]].isalnum() and chance[at] > best * _BESIDE
            ]
            if worded:
                fact = Fact(
                    spans[worded[0]][0], spans[worded[-1]][1], self.kinds[kind], bool(best >= _SURE)
                )
                if _is_likely(text, fact, best, self.thresholds[kind]):
                    yield fact

    def _of_pieces(self, pieces: tuple[str, ...]) -> Array:
        return recalled((id(self), pieces), lambda: self._tags(pieces))

    def _tags(self, pieces: tuple[str, ...]) -> Array:
        sums = np.zeros((len(pieces), 1 + 2 * len(self.kinds)), np.float32)
        encoding = self._tokenizer.encode(spelled(pieces), is_pretokenized=True)
        of_piece = shapes(pieces)
        for part in (encoding, *encoding.overflowing):
            owners = part.word_ids
            inputs = {"ids": [part.ids], "shapes": [shape_row(owners, of_piece)]}
            # Always alone: int8 arithmetic would make a result depend on the rest of its batch.
            scores = self._session.run(None, {k: np.array(v, np.int64) for k, v in inputs.items()})
            heads = first_tokens(owners)
            sums[list(heads)] += weights.softmax(scores[0][0][list(heads.values())])
        return sums


def _is_likely(text: str, fact: Fact, chance: float, threshold: float) -> bool:
    if fact.kind == "health" and key(text[fact.start : fact.end]) in table("health"):
        return chance >= _LISTED  # A medical term is seldom anything else, and costly to miss.
    if fact.kind in NAMED and threshold <= chance < 0.5:
        return _looks_named(text, fact)
    return chance >= threshold


def _looks_named(text: str, fact: Fact) -> bool:
    """Doubtful names are reported, since a miss costs most, unless they are spelled as words."""
    said, near = text[fact.start : fact.end], text[max(0, fact.start - 200) : fact.end + 200]
    uncased = near.isupper() or not _CAPITAL_WITHIN_A_SENTENCE.search(near)
    if uncased or starts_sentence(text, fact.start):
        return not all(map(is_everyday, WORD.findall(fold(said))))
    return not said.islower()


def first_tokens(word_ids: list[int | None]) -> dict[int, int]:
    """Each piece's tag is read at its first token."""
    return {piece: at for at, piece in reversed(list(enumerate(word_ids))) if piece is not None}


@cache
def shipped_tagger() -> Tagger:
    return Tagger(weights.SHIPPED / FILE_NAME)
