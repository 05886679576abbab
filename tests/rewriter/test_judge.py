import pytest

from reticent.rewriter.candidates import Candidate
from reticent.rewriter.judge import shipped_judge
from reticent.text.edits import Edit


def acceptable(text, old, new):
    start = text.index(old)
    edit = Edit("style", start, start + len(old), old, new)
    candidate = Candidate(edit, edit.start, edit.end, new, f"{old} > {new}", "context", "standard")
    shipped_judge().rate(text, [candidate])
    return candidate.acceptable


@pytest.mark.parametrize(
    ("old", "new", "fits", "misfits"),
    [
        ("hard", "difficult", "It is very hard to explain.", "I work hard all day."),
        ("picture", "photo", "He took a picture of us.", "I can picture it now."),
        ("big", "large", "It is a big room with a view.", "It is no big deal to me."),
        ("start", "begin", "Classes start in the autumn.", "We are off to a good start today."),
    ],
)
def test_the_same_change_is_judged_by_its_context(old, new, fits, misfits):
    assert acceptable(fits, old, new) > acceptable(misfits, old, new)
