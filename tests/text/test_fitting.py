import pytest

from reticent.text.edits import Edit, apply_edits
from reticent.text.fitting import article_for, fit


@pytest.mark.parametrize(
    ("marked", "new", "expected"),
    [
        ("It was a [great] day.", "excellent", "It was an excellent day."),
        ("An [awful] day.", "terrible", "A terrible day."),
        ("A [great] day.", "awesome", "An awesome day."),
        ("WHAT A [GREAT] DAY WE HAD", "awesome", "WHAT AN AWESOME DAY WE HAD"),
        ("It was a *[great]* day.", "awesome", "It was an *awesome* day."),
        ("It is a [really] old car.", "", "It is an old car."),
        ("I need [one] apple.", "a", "I need an apple."),
        ("Take vitamin A [every] day.", "each", "Take vitamin A each day."),
        ("[Maybe] not.", "perhaps", "Perhaps not."),
        ("It is [REALLY] big.", "very", "It is VERY big."),
        ("[OMG] it works", "wow", "Wow it works"),
        ("it works, [OMG]", "wow", "it works, wow"),
        ("So [I guess] not.", "maybe", "So maybe not."),
        ("No. [I guess] not.", "maybe", "No. Maybe not."),
        ("so [i'm] late", "I am", "so i am late"),
        ("It’s true that [I am] late", "I'm", "It’s true that I’m late"),
        ("[Well,] that is it.", "", "That is it."),
        ("[Well,] I left.", "", "I left."),
        ("[Well,] iPhones break.", "", "iPhones break."),
        ("I left [too].", "", "I left."),
    ],
)
def test_replacement_fits_its_place(marked, new, expected):
    text = marked.replace("[", "").replace("]", "")
    assert apply_edits(text, [fit(text, marked.index("["), marked.index("]") - 1, new)]) == expected


@pytest.mark.parametrize("word", ["hour", "honest", "unusual", "uninteresting", "8", "FBI", "urge"])
def test_vowel_sounds(word):
    assert article_for(word) == "an"


@pytest.mark.parametrize("word", ["useful", "unique", "one", "European", "house", "usual", "TV"])
def test_consonant_sounds(word):
    assert article_for(word) == "a"


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlaps"):
        apply_edits("abc", [Edit("style", 0, 2, "ab", "x"), Edit("style", 1, 3, "bc", "y")])
