import json

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from transformers import BertConfig, BertModel, BertTokenizerFast

import reticent
from reticent.disclosure.preprocessing import prepared
from reticent.lab import measures
from reticent.lab.disclosure import awd_lstm, encoder, linear_baselines
from reticent.lab.disclosure.compare import assess
from reticent.lab.disclosure.labelled import Post
from reticent.lab.disclosure.stop_words import stop_words


def test_the_papers_preprocessing():
    text = "I was 15,\n and my  boss groped me!! #MeToo @someone https://example.org/x naïve"
    assert len(stop_words()) == 179
    assert prepared(text, stop_words()) == "boss groped"
    assert prepared("See www.example.org, @someone") == "see http://url @user"


def test_active_and_passive_share_a_role():
    def roles(words, heads, deps):
        lemmas, pos = (
            words.replace("hits", "hit").split(),
            ["VERB" if d == "ROOT" else "X" for d in deps],
        )
        parsed = Doc(
            spacy.blank("en").vocab, words.split(), heads=heads, deps=deps, pos=pos, lemmas=lemmas
        )
        return set(linear_baselines.predicates_and_roles(parsed))

    active = roles("Sam hits me", [1, 1, 1], ["nsubj", "ROOT", "dobj"])
    passive = roles(
        "I was hit by Sam", [2, 2, 2, 2, 3], ["nsubjpass", "auxpass", "ROOT", "agent", "pobj"]
    )
    assert active == passive
    assert {"hit", "hit:patient=i", "hit:agent=sam"} <= active


def test_figures_and_errors():
    posts = [
        Post("a", "own_abuse"),
        Post("b " * 30, "own_abuse"),
        Post("c", "news"),
        Post("d", "news"),
    ]
    result = assess(posts, np.array([True, False, False, False]))
    figures = [result[name]["value"] for name in ("accuracy", "precision", "recall", "f1")]
    assert figures == [0.75, 1, 0.5, 0.6667]
    assert result["errors"]["20 to 49 words"] == {"posts": 1, "missed": 1, "wrongly_flagged": 0}


def test_platt_recovers_a_known_line():
    random = np.random.default_rng(0)
    scores = random.normal(0, 2, 20_000)
    truth = random.random(len(scores)) < 1 / (1 + np.exp(1 - 0.5 * scores))
    assert measures.platt(scores, truth) == pytest.approx((0.5, -1), abs=0.05)


def test_compare_runs_every_method(cli, labelled_file, monkeypatch, tmp_path):
    def parser():
        return spacy.load("en_core_web_sm") if spacy.util.is_package("en_core_web_sm") else flat

    # Where the parser's model is not installed, every word is taken for a verb.
    flat = spacy.blank("en")
    flat.add_pipe("attribute_ruler").add([[{}]], {"POS": "VERB", "LEMMA": "do"})
    monkeypatch.setattr(linear_baselines, "parser", parser)
    monkeypatch.setitem(awd_lstm.PRESETS, "compact", awd_lstm.Preset(16, 16, 3, 300))
    (tmp_path / "plain.txt").write_text("the cat sat on the mat and then it slept\n" * 400)
    stages = ["--general", "plain.txt", "--medium", "plain.txt", "--epochs", 2]
    sizes = ["--general-tokens", 2000, "--medium-tokens", 2000]
    results = json.loads(cli("compare", labelled_file, "-o", "work", *stages, *sizes, "--json").out)
    assert list(results) == [
        "DAD", "SDA", "SDA-preprocessed", "CNN", "LSTM", "CNN-LSTM", "DLM", "DLM-no-general",
        "DLM-no-medium", "DLM-preprocessed", "default",
    ]  # fmt: skip
    for name in ("DAD", "SDA", "CNN", "LSTM", "CNN-LSTM", "default"):
        assert results[name]["f1"]["value"] >= 0.8, name
    table = cli("compare", labelled_file, "-o", "work", "--only", "sda").out
    assert "| SDA | 1.000 [1.000, 1.000] |" in table


def test_an_encoder_trained_on_a_users_file(cli, labelled_file, tmp_path, monkeypatch):
    words = sorted(set(labelled_file.read_text().replace(",", " ").split()))
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizerFast({token: at for at, token in enumerate(tokens)}).save_pretrained("base")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes)).save_pretrained(
        "base"
    )
    monkeypatch.setattr(encoder, "_RATE", 0.01)
    run = cli("train", "disclosure", labelled_file, "-o", "mine", "--base", "base", "--epochs", 10)
    assert run.status == 0
    assert (tmp_path / "mine/disclosure.onnx").stat().st_mode & 0o077 == 0
    run = cli("check", "--text", "my coach assaulted me", "--models", "mine", "--json")
    assert json.loads(run.out)["disclosure"]["kind"] == "disclosure"
    assert reticent.check("a coach baked bread", models="mine").disclosure.kind == "other"
