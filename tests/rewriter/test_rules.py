import re

import pytest

import reticent
from reticent.rewriter.guards import keeps_people
from reticent.rewriter.rules import (
    Lexicon,
    compile_conditions,
    other_senses,
    parse_rule,
    shipped_lexicon,
)

RULES = [*shipped_lexicon().rules, *other_senses().rules]


def offered(line, text):
    lexicon = Lexicon([parse_rule(line, "standard", "own")])
    return [(text[start:end], new) for start, end, new, _ in lexicon.matches(text)]


@pytest.mark.parametrize(
    ("line", "text", "expected"),
    [
        ("a b, c > d, 0", "A b c", [("A b", "d"), ("A b", ""), ("c", "d"), ("c", "")]),
        ("x = y = ~z", "y z", [("y", "x"), ("y", "z")]),
        ("well, > 0", "Well, well", [("Well,", "")]),
        ("but > however,, still,", "but", [("but", "however,"), ("but", "still,")]),
        ("I'm > I am", "I’m", [("I’m", "I am")]),
        ("cat > pet", "cats concat cat's", []),
        (r"x > y / \bmy\s _", "my x, your x", [("x", "y")]),
        (r"x > y / !\bmy\s _", "my x", []),
        ("so > very / _ {ADJ}", "so tired, so I slept", [("so", "very")]),
    ],
)
def test_rule_language(line, text, expected):
    assert offered(line, text) == expected


def test_every_example_in_the_lexicon():
    examples = [(rule, *example) for rule in RULES for example in rule.examples]
    assert len(examples) > 100
    assert [text for rule, yes, text in examples if any(Lexicon([rule]).matches(text)) != yes] == []


def test_every_rule_is_sound_and_stands_once():
    seen = set()
    for rule in shipped_lexicon().rules:
        compile_conditions(rule)
        for old, new in rule.pairs:
            assert keeps_people(old, new), (old, new)
            assert not re.search(r"([a-z])\1\1", new), "a planted lengthening"
            assert (old, new, rule.left, rule.right) not in seen
            seen.add((old, new, rule.left, rule.right))


def test_own_rule_is_used_but_not_inside_a_quotation(tmp_path, chatty):
    rules = tmp_path / "mine.txt"
    rules.write_text("\ufeff# Mine\r\n\r\n[Light]\r\nhusband > teammate\r\n", encoding="utf-8")
    result = reticent.rewrite(f'{chatty} I said "my husband".', rules=rules, strength="light")
    assert "My teammate and I" in result.text
    assert '"my husband"' in result.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("just words", "a > b"),
        ("a >", "missing"),
        ("a > b / no gap", "LEFT _ RIGHT"),
        ("a > b / ( _", "line 2"),
        ("a > b / _ {NOPE}", "no macro"),
        ("[loud]", "heading"),
    ],
)
def test_faulty_own_rule_names_its_line(tmp_path, line, cause):
    rules = tmp_path / "mine.txt"
    rules.write_text(f"a > b\n{line}\n")
    with pytest.raises(reticent.InputError, match=f"(?=.*line 2).*{cause}"):
        reticent.rewrite("Hello", rules=rules)
