"""Mark the spans that state a fact, with a small encoder."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from reticent import networks, weights
from reticent.disclosure.passages import passages
from reticent.facts.kinds import Fact
from reticent.facts.pieces import PIECE, shape_row, shapes, spelled
from reticent.memory import recalled
from reticent.text.tokens import Span
from reticent.weights import Array

FILE_NAME = "facts.onnx"
FORMAT_VERSION = 1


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
        first, later = tags[:, 1::2], tags[:, 2::2]
        kinds = (first + later).argmax(axis=1)
        marked = (first + later).sum(axis=1) >= self.thresholds[kinds]
        runs: list[list[int]] = []
        for at in np.flatnonzero(marked).tolist():
            if runs and runs[-1][-1] == at - 1:
                gap = text[spans[at - 1][1] : spans[at][0]]
                alike = kinds[at] == kinds[at - 1]
                goes_on = later[at].sum() > first[at].sum() or (alike and not gap)
                if goes_on and "\n" not in gap:
                    runs[-1].append(at)
                    continue
            runs.append([at])
        for run in runs:
            if worded := [at for at in run if text[spans[at][0]].isalnum()]:
                kind = self.kinds[(first[run] + later[run]).sum(axis=0).argmax()]
                yield Fact(spans[worded[0]][0], spans[worded[-1]][1], kind)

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


def first_tokens(word_ids: list[int | None]) -> dict[int, int]:
    """Each piece's tag is read at its first token."""
    return {piece: at for at, piece in reversed(list(enumerate(word_ids))) if piece is not None}


@cache
def shipped_tagger() -> Tagger:
    return Tagger(weights.SHIPPED / FILE_NAME)
