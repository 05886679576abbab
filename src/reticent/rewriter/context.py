"""How well a phrase suits its surroundings, learnt from unlabelled text.

Two kinds of evidence: a small network that reads the words round a gap and scores any phrase for
it, and counts of the word pairs and triples that a phrase forms with its neighbours.
"""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from reticent import weights
from reticent.text.tokens import TOKEN, fold
from reticent.weights import Array

NEAR = 4  # Tokens on each side that the network reads in order.
FAR = 14  # Tokens on each side that it reads as a bag.
LONGEST_PHRASE = 5
EDGE, UNKNOWN, NAME, NUMBER = range(4)
RESERVED = ["<edge>", "<unknown>", "<name>", "<number>"]
NEAR_OFFSETS = np.arange(NEAR)
FAR_OFFSETS = np.arange(FAR)


def token_id(vocabulary: dict[str, int], token: str) -> int:
    known = vocabulary.get(fold(token))
    if known is not None:
        return known
    return NUMBER if token[0].isdigit() else NAME if token[0].isupper() else UNKNOWN


def phrase_ids(vocabulary: dict[str, int], phrase: str) -> list[int]:
    """The first token, the last, then the phrase's tokens padded with `EDGE`."""
    ids = [token_id(vocabulary, token) for token in TOKEN.findall(phrase)] or [EDGE]
    return [ids[0], ids[-1], *(ids + [EDGE] * LONGEST_PHRASE)[:LONGEST_PHRASE]]


def surroundings(ids: Array, first: Array, past: Array, offsets: Array) -> Array:
    """Token ids outward from each span: those on its left, then those on its right."""
    return np.hstack([ids[first[:, None] - 1 - offsets], ids[past[:, None] + offsets]])


def gram_keys(*columns: Array) -> Array:
    key = np.full(len(columns[0]), len(columns), np.uint64)
    for column in columns:
        key = (key + column.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return (key >> np.uint64(35)).astype(np.uint32)


class ContextModel:
    def __init__(self, path: Path) -> None:
        header, stored = weights.load(path)
        self._vocabulary = {word: number for number, word in enumerate(header["vocabulary"])}
        self._phrases = {phrase: number for number, phrase in enumerate(header["phrases"], 1)}
        self._gram_keys = np.cumsum(stored.pop("gram_gaps"), dtype=np.uint32)
        self._gram_counts = stored.pop("gram_counts")
        self._w = {name: array.astype(np.float32) for name, array in stored.items()}
        for table in ("words", "own"):
            self._w[table] *= self._w[f"{table}_scale"]

    def evidence(self, text: str, changes: Sequence[tuple[int, int, str]]) -> Array:
        """A row of measures for each start, end and replacement."""
        tokens = list(TOKEN.finditer(text))
        starts = [token.start() for token in tokens]
        ids = np.pad([token_id(self._vocabulary, token[0]) for token in tokens], FAR)
        spans = np.array([[bisect_left(starts, at) + FAR for at in c[:2]] for c in changes])
        gaps, gap_of = np.unique(spans, axis=0, return_inverse=True)
        near = surroundings(ids, gaps[:, 0], gaps[:, 1], NEAR_OFFSETS)
        gap = self._read(near, surroundings(ids, gaps[:, 0], gaps[:, 1], FAR_OFFSETS))[gap_of]
        old, old_measures = self._suit(gap, near[gap_of], [text[c[0] : c[1]] for c in changes])
        new, new_measures = self._suit(gap, near[gap_of], [c[2] for c in changes])
        lengths = np.linalg.norm(old, axis=1) * np.linalg.norm(new, axis=1)
        alike = (old * new).sum(axis=1) / lengths
        return np.column_stack([old_measures, new_measures - old_measures, alike])

    def _read(self, near: Array, far: Array) -> Array:
        words = self._w["words"]
        seen = np.hstack([words[near].reshape(len(near), -1), words[far].mean(axis=1)])
        hidden = np.maximum(self._linear("first", seen), 0)
        return self._linear("out", hidden + np.maximum(self._linear("second", hidden), 0))

    def _suit(self, gap: Array, near: Array, phrases: list[str]) -> tuple[Array, Array]:
        described = {p: phrase_ids(self._vocabulary, p) for p in set(phrases)}
        ids = np.array([described[phrase] for phrase in phrases])
        own = np.array([self._phrases.get(fold(phrase).strip(), 0) for phrase in phrases])
        words, present = self._w["words"][ids], ids[:, 2:] != EDGE
        size = present.sum(axis=1)
        mean = (words[:, 2:] * present[..., None]).sum(axis=1) / np.maximum(size, 1)[:, None]
        parts = np.hstack([words[:, 0], words[:, 1], mean.astype(np.float32)])
        vector = self._linear("phrase", parts) + self._w["own"][own]

        # The tokens that follow the left context, and precede the right, once the phrase is in.
        left, left2, right, right2 = near[:, 0], near[:, 1], near[:, NEAR], near[:, NEAR + 1]
        first, last = np.where(size, ids[:, 0], right), np.where(size, ids[:, 1], left)
        second = np.where(size > 1, ids[:, 3], np.where(size, right, right2))
        inner = ids[range(len(ids)), np.maximum(size, 1)]
        next_to_last = np.where(size > 1, inner, np.where(size, left, left2))
        grams = [
            (first,), (last,), (left, first), (last, right), (left2, left, first),
            (left, first, second), (next_to_last, last, right), (last, right, right2),
        ]  # fmt: skip
        keys = np.column_stack([gram_keys(*gram) for gram in grams])
        at, known = weights.positions(self._gram_keys, keys)
        counts = self._gram_counts[at] * known / 4
        suits = (gap * vector).sum(axis=1)
        return vector, np.column_stack([suits, self._w["uses"][own], size, counts, known[:, 2:]])

    def _linear(self, name: str, rows: Array) -> Array:
        return np.asarray(rows @ self._w[f"{name}.weight"].T + self._w[f"{name}.bias"])
