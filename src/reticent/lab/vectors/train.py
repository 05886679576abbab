"""Train both sets of vectors on a parsed corpus."""

import logging
from array import array
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from reticent.errors import InputError
from reticent.lab.vectors.contexts import dependency_contexts
from reticent.lab.vectors.parses import read_parses
from reticent.lab.vectors.skip_gram import train_pairs
from reticent.reddy_knight.vectors import Vectors
from reticent.weights import Array

log = logging.getLogger(__name__)

DEPENDENCY_SIZE, WINDOW_SIZE = 200, 100
_WINDOW = 5
_FEWEST_WORDS = 20


class _Sentences:
    """gensim reads its corpus several times."""

    def __init__(self, shards: Sequence[Path]) -> None:
        self._shards = shards

    def __iter__(self) -> Iterator[list[str]]:
        return (parse.words for parse in read_parses(self._shards))


def train_vectors(
    shards: Sequence[Path],
    *,
    most_words: int,
    fewest_uses: int,
    epochs: int,
    only: Collection[str] | None = None,
) -> Vectors:
    """All words of `fewest_uses` learn; the commonest `most_words`, among `only`, are returned."""
    uses = Counter(word for sentence in _Sentences(shards) for word in sentence)
    words = [word for word, times in uses.most_common() if times >= fewest_uses]
    rows = {word: row for row, word in enumerate(words)}
    pairs = _pairs(shards, rows, fewest_uses)
    placed = np.flatnonzero(np.bincount(pairs[0]))  # A word without an arc learns nothing.
    kept = [row for row in placed if only is None or words[row] in only][:most_words]
    if len(kept) < _FEWEST_WORDS:
        raise InputError(
            f"Only {len(kept)} words recur {fewest_uses} times in contexts that do too. "
            "Give more text (good vectors take millions of words), or lower --min-count."
        )
    log.info("%d tokens, %d words, %d pairs", uses.total(), len(words), len(pairs[0]))
    dependency = train_pairs(*pairs, len(words), DEPENDENCY_SIZE, epochs)
    log.info("window vectors")
    window = Word2Vec(
        _Sentences(shards),
        sg=1,
        window=_WINDOW,
        vector_size=WINDOW_SIZE,
        min_count=fewest_uses,
        sample=1e-4,
        epochs=-(-epochs // 2),  # A pass has three times as many pairs.
        workers=1,  # More would make the result differ from run to run.
    ).wv
    chosen = [words[row] for row in kept]
    return Vectors(chosen, dependency[kept], window[chosen])


def _pairs(shards: Sequence[Path], rows: dict[str, int], fewest_uses: int) -> tuple[Array, Array]:
    numbers: dict[str, int] = {}
    words, contexts = array("i"), array("i")
    for parse in read_parses(shards):
        for word, context in dependency_contexts(parse):
            if word in rows:
                words.append(rows[word])
                contexts.append(numbers.setdefault(context, len(numbers)))
    every = np.array(contexts)
    common = np.bincount(every) >= fewest_uses
    return np.array(words)[common[every]], (np.cumsum(common) - 1)[every[common[every]]]
