import json
import subprocess
import sys
from pathlib import Path

import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reticent
from reticent import weights
from reticent.disclosure.passages import passages
from reticent.rewriter.offers import offer
from reticent.text.tokens import TOKEN

TOLD = "When I was nineteen my supervisor sexually assaulted me in his office."


def disclosures(text):
    return [f.text for f in reticent.check(text).findings if f.kind == "disclosure"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (TOLD, "own_sexual"),
        (TOLD.upper(), "own_sexual"),
        ("For years my wife beat me and told me nobody would believe it.", "own_abuse"),
        ("My friend told me that her supervisor sexually assaulted her.", "third_party"),
        ("We planted tomatoes on Sunday.", "other"),
    ],
)
def test_kinds(text, kind):
    found = reticent.check(text).disclosure
    assert found.kind == kind
    assert (found.probability >= 0.5) == kind.startswith("own") == bool(disclosures(text))


@pytest.mark.parametrize("before", [0, 1, 30])
def test_the_finding_is_the_sentence_wherever_it_stands(dry, before):
    assert disclosures(f"{dry} " * before + f"{TOLD} {dry}") == [TOLD]


def test_a_text_without_sentence_ends_is_read_to_its_end(dry):
    [found] = disclosures((dry * 8 + " " + TOLD).replace(".", " "))
    assert "assaulted me" in found
    assert len(found) < 500


@given(
    st.lists(st.sampled_from(["word ", "a. ", "\n", "!", "x" * 300, "🙂", "la " * 90]), max_size=60)
)
def test_passages_hold_every_token_and_stay_short(pieces):
    text = "".join(pieces)
    runs = list(passages(text))
    spans = sorted({span for run in runs for span in run})
    assert [t for span in spans for t in TOKEN.findall(text, *span)] == TOKEN.findall(text)
    assert all(len(TOKEN.findall(text, run[0][0], run[-1][1])) <= 140 for run in runs)


def test_a_result_does_not_depend_on_other_posts(dry):
    assert reticent.check([dry, TOLD])[1].disclosure == reticent.check(TOLD).disclosure


def test_no_words_disclose_nothing():
    assert reticent.check(" ... ").disclosure == reticent.Disclosure(0, "other")


def test_an_account_without_the_usual_words_gets_only_light_edits():
    text = "My husband took all my money, and I was not allowed to see my family. I am so scared."
    assert reticent.check(text).disclosure.probability > 0.12
    assert {candidate.strength for candidate in offer(text, "strong").candidates} <= {"light"}


def test_the_command_line(cli, chatty):
    run = cli("check", "--text", f"{chatty} {TOLD}", "--fail-on", "disclosure")
    assert run.status == 1
    assert "It is yours to tell." in run.out
    assert run.out.count("«") == run.out.count("»") == 2
    assert cli("check", "--text", chatty, "--fail-on", "disclosure").status == 0
    Path("in.jsonl").write_text("\n".join(json.dumps({"text": t}) for t in (TOLD, chatty, None)))
    shares = [
        json.loads(line)["p_disclosure"] for line in cli("check", "in.jsonl").out.splitlines()
    ]
    assert shares[0] > 0.5 > shares[1]
    assert shares[2] is None


def test_bad_model_folders(cli, tmp_path):
    def refusal():
        run = cli("check", "--text", "hello", "--models", tmp_path)
        assert run.status == 2
        return run.err

    assert "holds no disclosure.onnx" in refusal()
    (tmp_path / "disclosure.onnx").write_text("not a model")
    assert "not a whole ONNX model" in refusal()
    model = onnx.load(weights.SHIPPED / "disclosure.onnx")
    onnx.helper.set_model_props(model, {"reticent": '{"version": 2}'})
    onnx.save(model, tmp_path / "disclosure.onnx")
    assert "Upgrade reticent" in refusal()


def test_checking_needs_no_pytorch_and_turns_telemetry_off():
    program = (
        "import os, sys; os.environ.pop('ORT_DISABLE_TELEMETRY', 0); import reticent.cli;"
        "print('onnxruntime' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY']);"
        "reticent.check('hello there'); print('torch' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert printed.stdout.split() == ["False", "1", "False"]
