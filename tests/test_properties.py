from hypothesis import given
from hypothesis import strategies as st

import reticent

PHRASES = [
    "OMG", "I'm", "I’m", "i am", "sooooo", "really", "REALLY", "so cute", "a great", "an awful",
    "my husband", "Well,", "I don't know", "it is", "a lot of people", "because", "maybe",
    "a really old", "!!!", "...", "?!", ".", ",", ":)", "👩‍🔬", "İ", "cafe\u0301", "\x1b[2J",
]  # fmt: skip
PROTECTED = [
    '"it is really sooo cute!!!"',
    "“I don’t know!!!”",
    "`a really awesome thing`",
    "https://example.org/really?awesome=1",
    "@awesome",
    "#sooocute",
    "{{ really awesome }}",
    "\n\n> I am really tired!!!\n\n",
    "\n\n```\nI am really tired!!!\n```\n\n",
    "keep this really awesome bit",
]
GAPS = st.sampled_from([" ", " ", " ", "  ", "\n", "\r\n", "\t", "\u00a0", ""])
prose = st.lists(st.tuples(st.sampled_from(PHRASES), GAPS).map("".join), max_size=25).map("".join)
options = st.fixed_dictionaries(
    {
        "target": st.sampled_from(["neutral", "mixed", "female", "male", "under_30"]),
        "strength": st.sampled_from(["light", "standard", "strong"]),
        "seed": st.integers(0, 3),
    }
)


@given(st.lists(prose | st.text(max_size=30), max_size=4).map("\n\n".join), options)
def test_the_edits_rebuild_the_output(text, options):
    result = reticent.rewrite(text, **options)
    rebuilt, done = "", 0
    for edit in result.edits:
        assert done <= edit.start < edit.end
        assert text[edit.start : edit.end] == edit.before != edit.after
        assert not set(edit.before + edit.after) & set("👩\u200d🔬\x1b")
        assert [c for c in edit.before if c in "\r\n\t"] == [c for c in edit.after if c in "\r\n\t"]
        rebuilt += text[done : edit.start] + edit.after
        done = edit.end
    assert rebuilt + text[done:] == result.text


@given(prose, st.sampled_from(PROTECTED), prose, options)
def test_no_edit_touches_a_protected_span(left, span, right, options):
    start, end = len(left) + 1, len(left) + 1 + len(span)
    result = reticent.rewrite(f"{left} {span} {right}", keep=PROTECTED[-1], **options)
    assert [edit for edit in result.edits if edit.start < end and edit.end > start] == []


@given(prose | st.text(max_size=60))
def test_findings_point_at_their_text_and_never_overlap(text):
    done = 0
    for finding in reticent.check(text).findings:
        assert done <= finding.start
        assert text[finding.start : finding.end] == finding.text
        assert bool(finding.suggestions) == (finding.kind != "topic")
        assert len(finding.edits) == len(finding.suggestions)
        done = finding.end
