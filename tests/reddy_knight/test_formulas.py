"""The expected values follow from section 5's formulas, with no code of the package."""

from math import log, sqrt

import numpy as np
import pytest

from reticent.reddy_knight.association import WordCounts
from reticent.reddy_knight.substitution import Substituter
from reticent.reddy_knight.tokens import folded_tokens
from reticent.reddy_knight.vectors import Vectors
from reticent.text.edits import apply_edits
from reticent.text.protect import Mask

# word: uses by a and by b, dependency vector, window vector
WORDS = {
    "cute": ((9, 1), (1, 0, 0), (1, 0)),
    "neat": ((4, 6), (4, 3, 0), (1, 0)),
    "solid": ((1, 9), (3, 4, 0), (0, 1)),
    "darling": ((19, 1), (1, 0, 0), (1, 0)),
    "nice": ((6, 4), (0, 1, 0), (1, 0)),
    "steel": ((1, 20), (0, 0, 1), (0, 1)),
    "@user": ((9, 1), (1, 0, 0), (1, 0)),
    "http://url": ((1, 9), (1, 0, 0), (1, 0)),
    "!!!": ((9, 1), (-1, 0, 0), (0, -1)),
    "and": ((4, 6), (-1, 0, 0), (0, -1)),
    ".": ((1, 6), (-4, -3, 0), (0, -1)),
}


@pytest.fixture
def vectors():
    return Vectors(list(WORDS), *(np.array([row[n] for row in WORDS.values()]) for n in (1, 2)))


def toward_b(vectors, text, tau=0.5):
    uses = np.array([row[0] for row in WORDS.values()])
    counts = WordCounts(("a", "b"), list(WORDS), uses, uses.sum(axis=0))
    found = Substituter(vectors, counts, "b", tau).substitutions(text, Mask(len(text)))
    return apply_edits(text, [one.edit for one in found])


def test_assoc_is_the_difference_of_npmis():
    counts = WordCounts.of("ab", [("a", ["x X x y", "z rare"]), ("b", ["x y y z"])], 2)
    assoc = dict(zip(counts.words, counts.assoc("a"), strict=True))
    with_a = log(0.3 / (0.4 * 0.6)) / -log(0.3)
    with_b = log(0.1 / (0.4 * 0.4)) / -log(0.1)
    assert assoc["x"] == pytest.approx(with_a - with_b) == pytest.approx(0.38946, abs=1e-5)
    assert counts.assoc("b") == pytest.approx(-counts.assoc("a"))
    assert list(assoc) == ["x", "y", "z"]
    assert [word for word, _ in counts.top("b", 5)] == ["y", "z"]


def test_a_word_that_a_label_never_uses_has_an_npmi_of_minus_one():
    counts = WordCounts.of("abc", [("a", ["x y"]), ("b", ["y"]), ("c", ["y"])], 1)
    assert counts.assoc("a")[0] == pytest.approx(log(0.25 / (0.25 * 0.5)) / -log(0.25) + 1)


def test_subst_averages_over_the_word_and_its_context():
    dependency, window = [(1, 0), (1, 1), (0, 1), (0, 1)], [(3, 4), (1, 0), (0, 2), (-1, 0)]
    vectors = Vectors(list("abcd"), np.array(dependency), np.array(window))
    subst = vectors.subst(np.array([0]), vectors.syn_sem("b")[:1], ["c", "c", "d", "unknown"])
    assert subst == pytest.approx([(1 / sqrt(2) + 0.8 + 0.8 - 0.6 + 0) / 5])


@pytest.mark.parametrize(
    ("text", "tau", "expected"),
    [
        ("cute", 0.5, "neat"),
        ("cute steel", 0.5, "solid steel"),
        ("steel so cute", 0.5, "steel so solid"),
        ("steel is so cute", 0.5, "steel is so neat"),
        ("cute steel", 0.7, "neat steel"),
        ("cute", 0.9, "cute"),
        ("darling", 0.9, "cute"),
        ("neat", 0.5, "neat"),
        ("Cute,  CUTE\r\n\tcute", 0.5, "Neat,  NEAT\r\n\tneat"),
        ("@cute cute.com/cute https://a.b/cute cute@cute.de", 0, None),
        ("wow!!! wow !!!", 0.5, "wow. wow and"),
    ],
)
def test_substitution(vectors, text, tau, expected):
    assert toward_b(vectors, text, tau) == (expected or text)


def test_stored_vectors_keep_their_cosines(vectors, tmp_path):
    vectors.save(tmp_path / "v.npz")
    stored = Vectors.load(tmp_path / "v.npz")
    assert stored.syn_sem("neat") == pytest.approx(vectors.syn_sem("neat"), abs=0.005)


def test_tokens():
    assert folded_tokens("OMG I’m @jo's #1 fan!!! :) 3.50 www.a.org") == [
        *["omg", "i'm", "@user", "'", "s", "#1", "fan", "!!!", ":)", "3.50", "http://url"]
    ]
