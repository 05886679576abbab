import subprocess
import sys

import pytest

import reticent
from reticent import api
from reticent.rewriter.selection import words_changed


def female(reading):
    return reading["gender"]["female"]


def test_the_papers_example_is_changed():
    text = reticent.rewrite("OMG I'm sooooo excited!!!").text
    assert "sooooo" not in text
    assert "OMG" not in text
    assert text[0].isupper()


def test_neutral_moves_either_lean_toward_the_middle(chatty, dry):
    first, second = reticent.rewrite(chatty), reticent.rewrite(dry)
    assert 0.5 < female(first.after) < female(first.before)
    assert 0.5 > female(second.after) > female(second.before)


@pytest.mark.parametrize("label", ["female", "male", "under_30", "30_and_over"])
def test_a_label_draws_the_text_toward_it_and_warns(chatty, dry, label):
    result = reticent.rewrite(f"{chatty} {dry}", target=label)
    trait = "gender" if "male" in label else "age"
    assert result.after[trait][label] > result.before[trait][label]
    assert result.warnings == [api.PUSHED]


def test_mixed_pushes_equal_posts_apart(chatty, dry):
    post = f"{chatty} {dry}"
    results = reticent.rewrite([post] * 4, target="mixed")
    assert sorted(female(r.after) < female(r.before) for r in results) == [False, False, True, True]
    parts = reticent.rewrite("\n\n".join([post] * 4), target="mixed").text.split("\n\n")
    moved = [female(reticent.check(p).traits) < female(results[0].before) for p in parts]
    assert sorted(moved) == [False, False, True, True]


def test_mixed_says_when_there_is_nothing_to_divide(chatty):
    result = reticent.rewrite(chatty, target="mixed")
    assert result.text == reticent.rewrite(chatty).text
    assert result.warnings == [api.NOTHING_TO_MIX]


def test_strengths_nest(chatty):
    text = f"{chatty}\n" * 3
    light, standard, strong = (
        reticent.rewrite(text, target="male", strength=s) for s in ("light", "standard", "strong")
    )
    assert light.text.count("husband") == 3 > standard.text.count("husband")
    assert sum(map(words_changed, standard.edits)) < sum(map(words_changed, strong.edits))
    assert sum(map(words_changed, standard.edits)) <= 0.15 * len(text.split())


def test_keep(chatty):
    text = reticent.rewrite(chatty, keep=["my husband", "sooooo"], strength="strong").text
    assert "My husband" in text
    assert "sooooo" in text
    assert text != chatty


def test_posts_are_read_together_and_apart(chatty, dry):
    checks = reticent.check([chatty, "", dry])
    assert [c.traits for c in checks] == [reticent.check(t).traits for t in (chatty, "", dry)]
    assert female(checks[2].traits) < female(checks.traits) < female(checks[0].traits)


def test_check_offers_rewording_and_names_topics(chatty):
    findings = reticent.check(chatty + " I took up knitting.").findings
    by_text = {finding.text: finding for finding in findings}
    assert (by_text["excited"].kind, by_text["husband"].kind) == ("style", "relationship")
    assert by_text["excited"].suggestions
    assert {"spouse", "partner"} & set(by_text["husband"].suggestions)
    assert by_text["knitting"].kind == "topic"


def test_an_untouched_text_keeps_its_reading():
    result = reticent.rewrite('"My husband loves shopping."')
    assert (result.edits, result.after) == ([], result.before)


def test_empty_text():
    assert reticent.rewrite("").text == ""
    assert reticent.rewrite([]) == reticent.check([]) == reticent.check(" \n").findings == []
    assert female(reticent.check("").traits) == 0.5


def test_other_languages_are_left_alone_with_a_warning():
    text = "Hoy hace muy buen tiempo y vamos todos a la playa con los niños!!! No. " * 8
    result = reticent.rewrite(text, target="male", strength="strong")
    assert (result.text, result.enough_text) == (text, False)
    assert api.NOT_ENGLISH in result.warnings


@pytest.mark.parametrize("option", [{"target": "cat"}, {"strength": "x"}, {"traits": ["height"]}])
def test_an_unknown_option_lists_the_choices(option):
    with pytest.raises(reticent.InputError, match="Choose from"):
        reticent.rewrite("Hello", **option)


@pytest.mark.parametrize("text", [None, b"bytes", ["a", None]])
def test_only_strings_are_text(text):
    with pytest.raises(TypeError, match="string"):
        reticent.check(text)


def test_too_much_text_is_refused():
    with pytest.raises(reticent.InputError, match="Split"):
        reticent.rewrite("a" * (api.LONGEST_TEXT + 1))


def test_a_fresh_process_gives_the_same_text_without_network_or_training_libraries(chatty):
    program = """
import sys
def refuse(event, args):
    assert not event.startswith("socket."), event
sys.addaudithook(refuse)
import reticent
reticent.check("Das ist ein ganz anderer Satz.")
sys.stdout.write(reticent.rewrite(sys.argv[1], seed=7).text)
assert not {"torch", "sklearn", "scipy"} & set(sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", program, chatty], capture_output=True, text=True)
    assert (run.stderr, run.stdout) == ("", reticent.rewrite(chatty, seed=7).text)
