import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from reticent import InputError, weights
from reticent.lab import measures
from reticent.lab.corpus import Writer, read_writers
from reticent.lab.edit_labels import by_post_id, post_id
from reticent.lab.train_judge import train_judge
from reticent.lab.train_traits import train_trait
from reticent.rewriter.judge import Judge
from reticent.traits.profiler import Counts, Role

HABITS = {
    "female": ["It was really lovely!!!", "My husband is sooo happy.", "I am so excited."],
    "male": ["It was pretty good.", "My wife is glad.", "That's probably the problem."],
    "other": ["The kettle sang.", "Rain fell on the roof.", "A heron stood still."],
}


def post(label, random):
    return " ".join(random.choices(HABITS[label] * 4 + sum(HABITS.values(), []), k=12))


@pytest.fixture
def corpus(cli):
    draw = random.Random(0)
    rows = [
        {"author": f"{split}{label}{n}", "gender": label, "split": split, "text": post(label, draw)}
        for split in ("profiler", "test")
        for label in ("female", "male")
        for n in range(8)
        for _ in range(4)
    ]
    Path("corpus.json").write_text(json.dumps(rows))
    return rows


def test_evaluate_reports_each_setting(cli, corpus):
    rows = json.loads(
        cli("evaluate", "corpus.json", "--as", "opposite", "--as", "mixed", "--json").out
    )
    by = {(row["target"], row["unit"]): row for row in rows}
    assert len(by) == 5
    unedited, opposite = by["unedited", "authors"], by["opposite", "authors"]
    assert unedited["words_changed"] == 0 < opposite["words_changed"]
    for name, figures in opposite["profilers"].items():
        assert unedited["profilers"][name]["auc"]["value"] > 0.9
        assert figures["taken_for_target"]["value"] == pytest.approx(
            1 - figures["accuracy"]["value"]
        )
        assert 0 <= by["mixed", "authors"]["profilers"][name]["smaller_side"]["value"] <= 0.5


def test_evaluate_prints_a_table(cli, corpus):
    assert "gender, neutral, standard: 16 whole authors" in cli("evaluate", "corpus.json").out


def test_evaluate_names_a_missing_trait(cli, corpus):
    run = cli("evaluate", "corpus.json", "--trait", "age")
    assert run.status == 2
    assert "'age' column" in run.err


def test_an_author_in_two_splits_is_refused(corpus):
    Path("leaky.json").write_text(json.dumps([*corpus, corpus[0] | {"split": "test"}]))
    with pytest.raises(InputError, match="two splits"):
        read_writers(Path("leaky.json"), ["test"])


def test_measures():
    truth = np.array([True, True, False, False, False, False])
    probability = np.array([0.95, 0.45, 0.45, 0.15, 0.15, 0.75])
    assert measures.auc(truth, probability) == pytest.approx(roc_auc_score(truth, probability))
    assert measures.accuracy(truth, probability) == (1 / 2 + 3 / 4) / 2
    assert measures.confidently_right(truth, probability) == (1 / 2 + 2 / 4) / 2
    gaps = 0.05 / 4 + (0.55 / 4 - 0.45 / 8) + 0.3 / 8 + 0.75 / 8
    assert measures.calibration_error(truth, probability) == pytest.approx(gaps)
    assert measures.words_changed("I am so so glad!", "I'm so so glad.") == 3


def test_training_learns_a_trait_with_three_labels():
    draw = random.Random(0)
    writers = [
        Writer(f"{label}{n}", "obfuscator", {"kind": label}, [post(label, draw) for _ in range(3)])
        for label in HABITS
        for n in range(30)
    ]
    trait = train_trait("kind", tuple(HABITS), writers)
    for label, habits in HABITS.items():
        for role in Role:
            assert trait.probabilities(trait.log_odds(Counts.of(habits * 8), role))[label] > 0.6


def test_the_judge_learns_from_labels_joined_by_post_id(tmp_path):
    posts = [f"The number {n} is big today." for n in range(100, 500)]
    lines = ["post\tstart\tend\tnew\tchange\ttier\tconditioned\tlabel"] + [
        f"{post_id(text)}\t18\t21\t{new}\tbig > {new}\tcontext\t0\t{label}"
        for text in posts
        for new, label in (("large", "good"), ("burly", "odd"), ("small", "bad"))
    ]
    (tmp_path / "labels.tsv").write_text("\n".join(lines))
    examples = list(by_post_id(tmp_path / "labels.tsv", posts))
    shutil.copy(weights.SHIPPED / "context.npz", tmp_path)
    train_judge(examples, tmp_path)
    good, odd, bad = (example.candidate for example in examples[:3])
    Judge(tmp_path).rate(posts[0], [good, odd, bad])
    assert good.acceptable > 0.8 > 0.2 > odd.acceptable
    assert bad.bad > 0.8
