import pytest

from reticent import InputError
from reticent.disclosure.kinds import KINDS, TWO_KINDS
from reticent.lab.disclosure.labelled import read_labelled, read_texts
from reticent.lab.disclosure.variations import genders_swapped, without_punctuation


def rewritten(path, old, new, count=-1):
    path.write_text(path.read_text().replace(old, new, count))
    return path


def test_missing_splits_are_carved_from_both_classes(labelled_file):
    posts = read_labelled(labelled_file, with_test=True)
    assert [len(split) for split in (posts.train, posts.dev, posts.test)] == [78, 10, 8]
    assert sum(post.disclosure for post in posts.dev) == 5
    assert not {post.text for post in posts.train} & {post.text for post in posts.dev + posts.test}
    assert posts.kinds == TWO_KINDS


@pytest.mark.parametrize(("yes", "no"), [("TRUE", "FALSE"), ("1", "0"), (" Yes", "Non-Disclosure")])
def test_labels_as_people_write_them(labelled_file, yes, no):
    clean = read_labelled(labelled_file)
    rewritten(rewritten(labelled_file, ",yes", f",{yes}"), ",no", f",{no}")
    assert read_labelled(labelled_file) == clean


def test_kinds_are_kept_when_every_row_has_one(labelled_file):
    for old, new in (("disclosure", "Kind"), (",yes", ",own sexual"), (",no", ",news")):
        rewritten(labelled_file, old, new)
    posts = read_labelled(labelled_file)
    assert posts.kinds == KINDS
    assert {post.kind for post in posts.train} == {"own_sexual", "news"}


@pytest.mark.parametrize(
    ("old", "new", "count", "message"),
    [
        (",no", ",yes", -1, "one class: every row is a disclosure"),
        (",no", ",perhaps", 1, "row 2: the label 'perhaps' is unknown"),
        (",no", ",", 1, "row 2: the label is missing"),
        (",no", ",yes", 40, "too few rows: 7 other posts"),
        ("disclosure", "verdict", 1, "no column 'disclosure'"),
    ],
)
def test_a_bad_file_says_why(labelled_file, old, new, count, message):
    with pytest.raises(InputError, match=message):
        read_labelled(rewritten(labelled_file, old, new, count))


def test_texts_come_from_lines_or_a_table(tmp_path, labelled_file):
    (tmp_path / "posts.txt").write_text("one\r\n\r\ntwo\n")
    assert read_texts(tmp_path / "posts.txt") == ["one", "two"]
    assert len(read_texts(labelled_file)) == 96


def test_variations():
    assert (
        genders_swapped("my wife told her to ask her son")
        == "my husband told him to ask his daughter"
    )
    assert without_punctuation("Well, it's #over!") == "Well its over"
