import pytest

from reticent.rewriter.guards import keeps_people
from reticent.rewriter.marks import shortened


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("That is a just law.", "a just law"),
        ("The ruling seemed just and fair.", "just and"),
        ("It is not just the noise.", "t just"),
        ("On this very spot we met.", "very"),
        ("Speak up so that we hear.", "so"),
        ("What a pretty garden.", "pretty"),
        ("My great uncle fishes.", "great"),
        ("I know what it sounds like.", "like"),
        ("He led thirty love.", "love"),
        ("Let the jam cool before you store it.", "cool"),
        ("A cool breeze came in.", "cool"),
        ("We parked in the empty lot.", "lot"),
        ("She is not feeling well today.", "well"),
    ],
)
def test_a_word_in_another_sense_stays(text, kept, outcomes):
    assert [out for out in outcomes(text) if kept not in out] == []


@pytest.mark.parametrize(
    "text",
    [
        "My boss forced me to stay and I was really scared.",
        "He groped me on the bus. I was really scared. It was awful.",
        "MY EX HIT ME AND IT WAS REALLY AWFUL",
        "She wouldn't let me leave and I was really scared.",
        "He followed her home and it was really scary.",
        "It is really uncomfortable. I beg him to stop. It goes on anyway.",
    ],
)
def test_an_account_of_abuse_gets_light_edits_only(text, outcomes):
    assert outcomes(text, "strong") == outcomes(text, "light")


@pytest.mark.parametrize(
    "text", ["He groped me and they said... I must have liked it", "My ex used to beat me!!!"]
)
def test_an_account_gains_no_full_stop(text, outcomes):
    assert [out for out in outcomes(text) if ". " in f"{out} ".replace("...", "")] == []


def test_the_same_words_elsewhere_are_open(outcomes):
    text = "The film was awful and I was really scared."
    assert outcomes(text, "strong") > outcomes(text, "light")


@pytest.mark.parametrize(
    ("old", "new", "allowed"),
    [
        ("husband", "spouse", True),
        ("mom", "mother", True),
        ("he's", "he is", True),
        ("spouse", "wife", False),
        ("husband", "wife", False),
        ("he", "she", False),
        ("told him", "said", False),
    ],
)
def test_people_stay_who_they_are(old, new, allowed):
    assert keeps_people(old, new) == allowed


@pytest.mark.parametrize(
    ("word", "plain"),
    [
        ("sooooo", "so"),
        ("Coooool", "Cool"),
        ("goooood", "good"),
        ("tooo", "too"),
        ("reeeallly", "really"),
        ("YESSS", "YES"),
        ("bookkeeper", None),
        ("www", None),
        ("xiii", None),
        ("qzzzrk", None),
    ],
)
def test_lengthened_words(word, plain):
    assert shortened(word) == plain


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We got the flat!!!", "We got the flat."),
        ("Did it work?!?", "Did it work?"),
        ("I tried... but it broke", "I tried, but it broke"),
        ("It works. :)", "It works."),
        ("It is SO big", "It is so big"),
        ("then i left", "then I left"),
    ],
)
def test_marks(text, expected, outcomes):
    assert expected in outcomes(text, "light")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("What a day it was!", "!"),
        ("(It works. :)", ")"),
        ("I hate you. ;)", ";"),
        ("3... 2", "..."),
    ],
)
def test_marks_that_carry_meaning_stay(text, kept, outcomes):
    assert all(kept in out for out in outcomes(text, "light"))
