import json
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

from reticent.lab.disclosure import answers
from reticent.lab.post_ids import post_id


def test_mined_terms_follow_the_starter_list_and_can_be_used(cli, labelled_file):
    Path("plain.txt").write_text("they baked bread\n" * 9)
    cli("terms", "mine", labelled_file, "--background", "plain.txt", "--top", 5, "-o", "terms.txt")
    listed = Path("terms.txt").read_text()
    assert "#WhyIStayed" in listed
    assert "assaulted me " in listed
    assert "bread" not in listed
    run = cli("terms", "filter", labelled_file, "--terms", "terms.txt")
    assert run.out.count(",yes") == 48
    assert cli("terms", "mine", "-o", "terms.txt").status == 2
    assert Path("terms.txt").read_text() == listed


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("He GROPED a stranger", True),
        ("so #groped", True),
        ("#notokay at all", True),
        ("that is notokay", False),
        ("they unfollowed me", False),
        ('{"text": "it forced\\nme to think"}', True),
        ('{"text": "hello", "name": "boyfriend"}', False),
    ],
)
def test_filtering_a_line(cli, line, kept):
    assert cli("terms", "filter", stdin=f"{line}\r\n".encode()).out == f"{line}\r\n" * kept


def test_the_filter_answers_before_its_input_ends():
    command = [sys.executable, "-m", "reticent", "terms", "filter"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"nothing\nmy workplace\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"my workplace\n"


def ask(cli, name, keys):
    Path("posts.txt").write_text("first\nsecond \x1b[2J\nthird\nfourth\n")
    return cli("label", "ask", "posts.txt", "--name", name, stdin=keys.encode())


def test_labelling_saves_resumes_and_goes_back(cli):
    run = ask(cli, "one", "y?nbas")
    assert "flippant" in run.out
    assert "\x1b" not in run.out
    path = Path("answers/one.answers.json")
    assert list(answers.load(path).values()) == ["yes", "ambiguous"]
    assert "first" not in path.read_text()
    run = ask(cli, "One", "nq")
    assert "Post 1 " not in run.out
    assert answers.load(path)[post_id("third")] == "no"


def test_agreement_and_merge(cli):
    for name, keys in (("a", "yynn"), ("b", "yann"), ("c", "ynys")):
        ask(cli, name, keys)
    assert cli("label", "agreement").out.splitlines() == [
        "a and b: kappa 0.500 on 4 posts",
        "a and c: kappa -0.500 on 3 posts",
        "b and c: kappa 0.400 on 3 posts",
        "mean: 0.133",
    ]
    cli("label", "merge", "posts.txt", "-o", "merged.json")
    rows = json.loads(Path("merged.json").read_text())
    assert [row["disclosure"] for row in rows] == [True, False, False, False]
    assert [row["disputed"] for row in rows] == [False, True, True, False]


def test_kappa():
    first, second = [n % 3 == 0 for n in range(40)], [n % 6 < 2 for n in range(40)]
    assert answers.kappa(first, second) == pytest.approx(cohen_kappa_score(first, second))
    assert answers.kappa([False], [False]) is None
    assert answers.merged({"a": {"p": "yes"}, "b": {"p": "no"}}, "p") == (False, True)


@pytest.mark.parametrize("stored", ["{", '{"version": 2}', '{"version": 1, "answers": {"a": 1}}'])
def test_unreadable_answers_are_not_overwritten(cli, stored):
    Path("answers").mkdir()
    Path("answers/a.answers.json").write_text(stored)
    assert ask(cli, "a", "y").status == 2
    assert Path("answers/a.answers.json").read_text() == stored


def test_a_name_cannot_leave_the_folder(cli):
    assert "--name" in ask(cli, "../a", "y").err
