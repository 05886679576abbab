"""Profilers that the rewriter never sees. They share no code, weights or authors with its own."""

import random
from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import LinearSVC

from reticent.lab.corpus import Writer
from reticent.weights import Array

FOLDS = 3
_BITS = 22
Block = Callable[[Sequence[str]], sparse.csr_matrix]


def one_post(writer: Writer) -> str:
    return random.Random(writer.author).choice(writer.posts)


def _words(longest: int) -> Block:
    counter = HashingVectorizer(
        ngram_range=(1, longest),
        token_pattern=r"\w+(?:['’]\w+)*",
        n_features=2**_BITS,
        alternate_sign=False,
        norm=None,
        dtype=np.float32,
    )
    return counter.transform  # type: ignore[no-any-return]


def _characters(texts: Sequence[str]) -> sparse.csr_matrix:
    """Hashed character 3- to 5-grams. scikit-learn's own counter takes ten times as long."""
    rows = []
    for text in texts:
        codes = np.array([" ".join(text.lower().split())]).view(np.uint32).astype(np.uint64)
        grams, found = np.zeros_like(codes), []
        for size in range(1, 6):
            ending = codes[size - 1 :]
            grams = (grams[: len(ending)] + ending) * np.uint64(0x9E3779B97F4A7C15)
            if size >= 3:
                found.append((grams >> np.uint64(64 - _BITS)).astype(np.int32))
        columns, counts = np.unique(np.concatenate(found), return_counts=True)
        row = counts.astype(np.float32), columns, [0, len(columns)]
        rows.append(sparse.csr_matrix(row, shape=(1, 2**_BITS)))
    return sparse.vstack(rows, format="csr")


class Opponent:
    """TF-IDF and a linear SVM, calibrated apart for whole authors and for single posts."""

    def __init__(self, blocks: Sequence[Block], writers: Sequence[Writer], truth: Array) -> None:
        self._blocks = []
        weighted = []
        for block in blocks:
            counts = block([writer.text for writer in writers])
            shared = np.flatnonzero(np.bincount(counts.indices, minlength=2**_BITS) >= 2)
            tfidf = TfidfTransformer(sublinear_tf=True)
            weighted.append(tfidf.fit_transform(counts[:, shared]))
            self._blocks.append((block, shared, tfidf))
        authors = sparse.hstack(weighted, format="csr")
        posts = self._vectors([one_post(writer) for writer in writers])

        def fit(rows: Array) -> LinearSVC:
            svm = LinearSVC(C=0.5, class_weight="balanced", dual=True, tol=0.01, random_state=0)
            return svm.fit(authors[rows], truth[rows])

        self._model = fit(np.arange(len(truth)))
        scores = np.zeros((2, len(truth), 1))
        for rest, held in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(truth, truth):
            model = fit(rest)
            scores[:, held, 0] = [model.decision_function(unit[held]) for unit in (authors, posts)]
        self._calibration = {
            unit: LogisticRegression(C=100, class_weight="balanced").fit(score, truth)
            for unit, score in zip(("authors", "posts"), scores, strict=True)
        }

    def probabilities(self, texts: Sequence[str], unit: str) -> Array:
        """The probability of the second label. `unit` is "authors" or "posts"."""
        scores = self._model.decision_function(self._vectors(texts))
        return np.asarray(self._calibration[unit].predict_proba(scores[:, None])[:, 1])

    def _vectors(self, texts: Sequence[str]) -> sparse.csr_matrix:
        parts = [tfidf.transform(block(texts)[:, shared]) for block, shared, tfidf in self._blocks]
        return sparse.hstack(parts, format="csr")


def train_opponents(writers: Sequence[Writer], truth: Array) -> dict[str, Opponent]:
    return {
        "bag of words": Opponent([_words(1)], writers, truth),
        "n-grams": Opponent([_words(2), _characters], writers, truth),
    }
