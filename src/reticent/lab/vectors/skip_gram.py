"""Skip-gram with negative sampling over any pairs of word and context, as word2vecf does it."""

import logging

import numpy as np
import torch

from reticent.weights import Array

log = logging.getLogger(__name__)

_NEGATIVES = 15  # As Levy and Goldberg have it.
# A group of pairs shares one draw of noise, weighted to count as _NEGATIVES each. That turns the
# cost of the noise into one matrix product.
_GROUP, _DRAWN, _GROUPS = 128, 32, 32
_RATE = 0.15
_SUBSAMPLE = 1e-4


class _Rows:
    """An embedding table that learns by Adagrad, with one sum of squares a row."""

    def __init__(self, start: torch.Tensor) -> None:
        self.values, self._squares = start, torch.full((len(start),), 1e-3)

    def step(self, rows: torch.Tensor, gradients: torch.Tensor, rate: float) -> None:
        self._squares.index_add_(0, rows, gradients.square().mean(1))
        gradients *= (rate * self._squares[rows].rsqrt())[:, None]
        self.values.index_add_(0, rows, gradients)


def train_pairs(words: Array, contexts: Array, vocabulary: int, size: int, epochs: int) -> Array:
    """A vector for each of `vocabulary` words, from pairs given as two arrays of numbers."""
    random = np.random.default_rng(0)
    word_rows = _Rows(torch.tensor(random.uniform(-0.5, 0.5, (vocabulary, size)) / size).float())
    context_rows = _Rows(torch.zeros(int(contexts.max()) + 1, size))
    noise = np.bincount(contexts) ** 0.75
    noise_table = random.choice(len(noise), 100 * len(noise), p=noise / noise.sum())
    # As in word2vec, the commonest words and contexts are thinned out, but never in a tiny corpus.
    often = max(_SUBSAMPLE * len(words), 1000)
    chances = [np.sqrt(often / np.bincount(side).clip(often)) for side in (words, contexts)]
    chance = chances[0].astype(np.float32)[words] * chances[1].astype(np.float32)[contexts]
    for epoch in range(epochs):
        order = random.permutation(np.flatnonzero(random.random(len(words), np.float32) < chance))
        step = _GROUP * max(1, min(_GROUPS, len(order) // 10_000))
        for at in range(0, len(order), step):
            pairs = np.resize(order[at : at + step], step)
            drawn = noise_table[random.integers(len(noise_table), size=step // _GROUP * _DRAWN)]
            rate = _RATE * (1 - 0.9 * (epoch + at / len(order)) / epochs)
            batch = (torch.from_numpy(n).long() for n in (words[pairs], contexts[pairs], drawn))
            _learn(word_rows, context_rows, *batch, rate=rate)
        log.info("dependency vectors: pass %d of %d", epoch + 1, epochs)
    return np.asarray(word_rows.values.numpy())


def _learn(word_rows: _Rows, context_rows: _Rows, *batch: torch.Tensor, rate: float) -> None:
    words, contexts, drawn = batch
    size = word_rows.values.shape[1]
    word = word_rows.values.index_select(0, words).view(-1, _GROUP, size)
    context = context_rows.values.index_select(0, contexts).view(-1, _GROUP, size)
    noise = context_rows.values.index_select(0, drawn).view(-1, _DRAWN, size)
    pull = torch.sigmoid(-(word * context).sum(2, keepdim=True))
    push = torch.sigmoid(word @ noise.mT) * (-_NEGATIVES / _DRAWN)
    word_rows.step(words, torch.baddbmm(pull * context, push, noise).view(-1, size), rate)
    context_rows.step(contexts, (pull * word).view(-1, size), rate)
    context_rows.step(drawn, (push.mT @ word).view(-1, size), rate)
