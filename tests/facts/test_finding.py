import json
from itertools import permutations
from pathlib import Path

import pytest

import reticent
from reticent.facts.contacts import contacts
from reticent.facts.kinds import KINDS, Fact
from reticent.lab.facts import scores
from reticent.text.edits import apply_edits

STORY = "🎉 I'm a plumber in Dundee, I am 41, and my wife Moira has a cold."


def facts(text, **options):
    found = [f for f in reticent.check(text, **options).findings if f.kind in KINDS]
    assert all(text[f.start : f.end] == f.text and f.message and f.suggestions for f in found)
    return [(f.kind, f.text.lower()) for f in found]


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_facts_are_found_in_any_case(case):
    assert facts(case(STORY)) == [
        ("occupation", "plumber"),
        ("place", "dundee"),
        ("age", "41"),
        ("relationship", "wife"),
        ("name", "moira"),
    ]


def test_the_news_is_not_the_writers_life():
    assert facts("The prime minister flew to Oslo for talks on teachers' pensions.") == []


def test_a_long_text_is_read_to_its_end():
    assert ("name", "moira") in facts("The rain fell on the roof all night. " * 600 + STORY)


def test_findings_do_not_overlap(chatty):
    findings = reticent.check(f"{chatty} {STORY}").findings
    assert all(a.end <= b.start for a, b in zip(findings, findings[1:], strict=False))


def test_other_people_count_only_in_an_account():
    account = "My coach, a 52-year-old dentist, groped me after practice."
    assert ("other_person", "coach") in facts(account)
    told = f"When I was 14 m{account[1:]} I am a nurse now."
    assert "my coach, a fifty-something dentist" in reticent.rewrite(told, facts="generalise").text
    assert facts("My coach baked bread after practice.") == []


def test_facts_together_name_the_one_to_drop():
    assert reticent.check(STORY).together.drop_first == "Dundee"
    assert reticent.check("I love my wife.").together is None


@pytest.mark.parametrize(
    "contact",
    [
        "a.b+c@example.co.uk",
        "+44 20 7946 0958",
        "(212) 555-0147",
        "020 7946 0958",
        "918–555–0142",
        "josé@example.org",
        "jo dot b at example dot com",
        "@jo-b",
        "12 First Street",
        "@jo_b",
        "@jo@example.social",
        "u/some_one",
        "https://www.instagram.com/jo.b/",
        "221B Baker Street",
        "12 elm st, apt 4",
    ],
)
def test_contacts(contact):
    text = f"Try {contact}, or not."
    assert [text[f.start : f.end] for f in contacts(text)] == [contact]


@pytest.mark.parametrize(
    "text",
    [
        "Version 3.11.7 on 2024-02-01 from 1999-2004 cost $1 200 000.",
        "It was a 5 hour drive, and a 10 minute walk down the road.",
        "See https://example.org/news @ 5pm, @user. Order 12345678.",
        "3 Supreme Court justices. My order number is 2125550142. Call 1-800-656-4673.",
    ],
)
def test_not_contacts(text):
    assert list(contacts(text)) == []


def test_contacts_side_by_side():
    text = "a@example.org,b@example.org 918-555-0142 918-555-0143 IG: jo.b22"
    assert sorted(text[f.start : f.end] for f in contacts(text)) == sorted(
        text.replace(",", " ").replace("IG:", "").split()
    )


def test_rewrite_generalises_and_lists_what_to_check(cli):
    text = f"{STORY} My uncle assaulted me at the Quillfest."
    run = cli("rewrite", "--text", text, "--facts", "generalize", "--keep", "Quillfest")
    assert not {"plumber", "Dundee", "41", "Moira"} & set(run.out.replace(",", "").split())
    assert "My uncle assaulted me at the Quillfest" in run.out
    assert "check by eye" in run.err
    assert "uncle" in run.err
    for method in ("default", "reddy-knight"):
        result = reticent.rewrite(STORY, facts="generalise", method=method)
        assert apply_edits(STORY, result.edits) == result.text
        assert {"place", "name"} < {edit.kind for edit in result.edits}
    assert "Dundee" in reticent.rewrite(STORY).text


def test_check_shows_facts_and_can_fail_on_them(cli):
    run = cli("check", "--text", STORY, "--fail-on", "place")
    assert run.status == 1
    assert "<Dundee>  →  a city" in run.out
    assert "Drop or blur “Dundee” first" in run.out


def test_scores():
    marked, found = [[Fact(0, 4, "name"), Fact(9, 12, "age")]], [[Fact(2, 4, "place")]]
    rows = scores.tallies(marked, found, KINDS, KINDS)
    assert (scores.precision(rows), scores.recall(rows)) == (1, 0.5)
    assert scores.f_score(scores.tallies(marked, found, KINDS, KINDS, exact=True)) == 0


def test_training_names_a_bad_span(cli):
    Path("in.jsonl").write_text(json.dumps({"text": "a", "spans": [{"start": 0, "end": 9}]}))
    assert "in.jsonl, line 1: spans must" in cli("train", "facts", "in.jsonl", "-o", "m").err


def test_a_tagger_trained_on_a_users_file(cli, monkeypatch):
    from transformers import BertConfig, BertModel, BertTokenizerFast

    from reticent.lab.facts import train

    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "we", "love", "zog", "pie"]
    BertTokenizerFast({token: at for at, token in enumerate(tokens)}).save_pretrained("base")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes)
    BertModel(config).save_pretrained("base")
    monkeypatch.setattr(train, "_RATE", 0.01)
    texts = [f"{' '.join(words)} {n}" for n in range(3) for words in permutations(tokens[5:])]
    spans = [{"start": t.find("zog"), "end": t.find("zog") + 3, "kind": "place"} for t in texts]
    rows = [{"text": text, "spans": [span]} for text, span in zip(texts, spans, strict=True)]
    Path("in.json").write_text(json.dumps(rows))
    assert cli("train", "facts", "in.json", "-o", "m", "--base", "base", "--epochs", 30).status == 0
    assert facts("pie we love zog", models="m") == [("place", "zog")]
