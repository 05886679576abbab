from collections import Counter

import numpy as np
import pytest

import reticent
from reticent import weights
from reticent.traits.features import count_features, feature_changes
from reticent.traits.profiler import Trait, shipped_traits


def counted(text):
    return Counter(dict(zip(*(part.tolist() for part in count_features(text)), strict=True)))


@pytest.mark.parametrize(
    ("old", "new"), [("so", "very"), ("really ", ""), ("!!!", "."), ("I'm", "I am")]
)
def test_an_edits_feature_changes_match_a_recount(old, new):
    text = "Well I'm really so tired!!! Good night."
    recount = counted(text.replace(old, new))
    recount.subtract(counted(text))
    changes = feature_changes(text, text.index(old), text.index(old) + len(old), new)
    assert changes == {key: change for key, change in recount.items() if change}


def test_readings_follow_the_habits_of_the_training_authors(chatty, dry):
    assert reticent.check(chatty).traits["gender"]["female"] > 0.8
    assert reticent.check(dry).traits["gender"]["male"] > 0.8


def test_ten_words_are_too_short_and_less_sure(chatty):
    short, whole = reticent.check(" ".join(chatty.split()[:10])), reticent.check(chatty)
    assert (short.enough_text, whole.enough_text) == (False, True)
    assert short.traits["gender"]["female"] < whole.traits["gender"]["female"]


def test_an_archive_is_no_surer_than_its_parts(dry):
    part, archive = (reticent.check(f"{dry}\n" * n, strength="light") for n in (54, 162))
    assert archive.traits["gender"] == pytest.approx(part.traits["gender"], abs=0.01)


def test_a_stored_trait_opens_whole(tmp_path):
    trait = shipped_traits()["age"]
    trait.save(tmp_path / "age.npz")
    stored = vars(Trait.load(tmp_path / "age.npz"))
    assert all(np.array_equal(stored[name], value) for name, value in vars(trait).items())


def test_a_later_format_is_refused(tmp_path):
    weights.save(tmp_path / "new.npz", {"version": weights.FORMAT_VERSION + 1})
    with pytest.raises(reticent.InputError, match="Upgrade"):
        Trait.load(tmp_path / "new.npz")
