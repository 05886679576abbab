import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reticent
from reticent import weights
from reticent.reddy_knight.tokens import tokenise
from reticent.text.edits import apply_edits


def baseline(text, **options):
    return reticent.rewrite(text, method="reddy-knight", **options)


def test_it_moves_toward_each_label(chatty, dry):
    for text, label in ((chatty, "male"), (dry, "female")):
        result = baseline(text, target=label)
        assert result.after["gender"][label] > result.before["gender"][label]
        assert "can change what a text says" in result.warnings[0]


def test_a_higher_tau_changes_less(chatty):
    sizes = [len(baseline(chatty, target="male", tau=tau).edits) for tau in (0.3, 0.7, 1)]
    assert sizes[0] > sizes[1] > sizes[2] == 0


def test_neutral_stops_early(chatty, dry):
    every = baseline(chatty + dry, target="male", tau=0.3).edits
    assert set() < set(baseline(chatty + dry, tau=0.3).edits) < set(every)


def test_mixed_sends_half_each_way(chatty, dry):
    expected = [baseline(chatty, target="female").text, baseline(dry, target="male").text]
    assert baseline([chatty, dry], target="mixed").texts == expected
    assert baseline(f"{chatty}\n\n{dry}", target="mixed").text != f"{chatty}\n\n{dry}"


def test_keep_still_holds(chatty):
    assert (
        "cutest little dress"
        in baseline(chatty, target="male", tau=0, keep="cutest little dress").text
    )


@given(st.lists(st.sampled_from(["I'm", "SO", "Happy", " ", "\n", "!", ",", ".", ":)", "a", "😀"])))
def test_one_token_for_one_token(parts):
    text = "".join(parts)
    result = baseline(text, target="male", tau=0.3)
    assert apply_edits(text, result.edits) == result.text
    assert len(tokenise(result.text)) == len(tokenise(text))


def test_the_command_line(cli, chatty):
    run = cli("rewrite", "--text", chatty, "--method", "reddy-knight", "--tau", 0.6, "--json")
    assert json.loads(run.out)["text"] == baseline(chatty, tau=0.6).text
    assert "can change the meaning" in " ".join(cli("rewrite", "--help").out.split())
    top = [line.split("\t") for line in cli("terms", "top", "--count", 30).out.splitlines()]
    assert {("female", "husband"), ("male", "linux")} < {(label, word) for label, word, _ in top}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "magic"}, "default, reddy-knight"),
        ({"tau": 0.5}, "--method reddy-knight"),
        ({"method": "reddy-knight", "tau": float("nan")}, "from 0 to 1"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(reticent.InputError, match=cause):
        reticent.rewrite("Hello", **options)


def test_the_vectors_are_compact():
    assert (weights.SHIPPED / "vectors.npz").stat().st_size <= 10_000_000
