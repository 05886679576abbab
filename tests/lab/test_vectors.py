import random
from pathlib import Path

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from reticent.catalogue import catalogue
from reticent.lab.vectors.contexts import dependency_contexts
from reticent.lab.vectors.parses import Parse, from_spacy


def test_the_example_of_levy_and_goldberg():
    words = ["australian", "scientist", "discovers", "star", "with", "telescope"]
    parse = Parse(words, [1, 2, 2, 2, 2, 4], ["amod", "nsubj", "ROOT", "dobj", "prep", "pobj"])
    assert sorted(dependency_contexts(parse)) == [
        ("australian", "scientist/amod-1"),
        ("discovers", "scientist/nsubj"),
        ("discovers", "star/dobj"),
        ("discovers", "telescope/prep_with"),
        ("scientist", "australian/amod"),
        ("scientist", "discovers/nsubj-1"),
        ("star", "discovers/dobj-1"),
        ("telescope", "discovers/prep_with-1"),
    ]


def test_a_contraction_takes_its_outer_arc():
    doc = Doc(
        spacy.blank("en").vocab,
        words=["I", "do", "n't", "know"],
        spaces=[True, False, True, False],
        heads=[3, 3, 3, 3],
        deps=["nsubj", "aux", "neg", "ROOT"],
    )
    assert from_spacy(doc) == (["i", "don't", "know"], [2, 2, 2], ["nsubj", "aux", "ROOT"])


@Language.component("three_words")
def three_words(doc):
    for token, arc in zip(doc, ("nsubj", "ROOT", "dobj"), strict=True):
        token.head, token.dep_ = doc[1], arc
    return doc


@pytest.fixture
def parser(cli):
    model = spacy.blank("en")
    model.add_pipe("three_words")
    model.to_disk("parser")
    return "parser"


def test_vectors_tell_a_words_role_and_topic(cli, parser):
    draw = random.Random(0)
    topics = [[[f"{role}{t}{n}" for n in "abcd"] for role in ("who", "does", "what")] for t in "xy"]
    lines = (" ".join(map(draw.choice, draw.choice(topics))) for _ in range(3000))
    Path("posts.txt").write_text("\n".join(lines))
    assert cli("train", "vectors", "posts.txt", "-o", "mine", "--parser", parser).status == 0
    vectors = catalogue(Path("mine")).vectors
    similar = dict(zip(vectors.words, vectors.syn_sem("whoxa"), strict=True))
    assert similar["whoxb"] > 0.9 > max(similar["whatxa"], similar["whoya"])


def test_causes_are_named(cli, parser):
    Path("posts.txt").write_text("one two three\n")
    assert "more text" in cli("train", "vectors", "posts.txt", "-o", "m", "--parser", parser).err
    assert "is missing" in cli("train", "vectors", "posts.txt", "-o", "m", "--parser", "nope").err
