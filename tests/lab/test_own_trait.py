import json
import random
from pathlib import Path

import numpy as np
import pytest

import reticent
from reticent.lab.labels import Labelling

HABITS = {
    "North": ["It was really lovely!!!", "We are sooo happy.", "I am so excited."],
    "Deep South": ["It was pretty good.", "We are glad.", "That's probably the problem."],
    "West": ["The kettle sang.", "Rain fell on the roof.", "A heron stood still."],
}
NORTHERN = " ".join(HABITS["North"] * 4 + HABITS["Deep South"] * 2 + HABITS["West"] * 2)
TRAIN = "train", "trait", "in.json", "--label", "region", "-o", "mine"


def rows(labels=tuple(HABITS), size=20, split="train"):
    draw, every = random.Random(0), sum(HABITS.values(), [])
    return [
        {
            "author": f"{split}{label}{n}",
            "Region": label,
            "split": split,
            "text": " ".join(draw.choices(HABITS.get(label, []) * 4 + every, k=30)),
        }
        for label in labels
        for n in range(size)
    ]


def train(cli, records):
    Path("in.json").write_text(json.dumps(records))
    return cli(*TRAIN)


def test_a_trained_trait_works_everywhere(cli):
    assert "from 60 authors" in train(cli, rows() + rows(split="test")).err
    assert reticent.check(NORTHERN, models="mine").traits["region"]["north"] > 0.6
    for method in ("default", "reddy-knight"):
        for options in ({"target": "Deep South"}, {"traits": "region"}):
            result = reticent.rewrite(NORTHERN, models="mine", method=method, **options)
            assert result.edits
            assert result.after["region"]["north"] < result.before["region"]["north"]
    Path("posts.csv").write_text("text\nHello\n")
    assert "p_deep_south,p_north,p_west" in cli("check", "posts.csv", "--models", "mine").out
    assert "north\texcited" in cli("terms", "top", "--models", "mine", "--trait", "region").out
    assert "deep_south, north, west" in cli("rewrite", "--models", "mine", "--as", "east").err
    for path in Path("mine").iterdir():
        with np.load(path, allow_pickle=False) as stored:
            assert json.loads(str(dict(stored)["header"]))["version"] == 1
    Path("mine/region.trait.npz").write_bytes(b"PK")
    assert "region.trait.npz is missing or damaged" in cli("check", "--models", "mine").err


def test_the_experiment_on_a_trained_trait(cli):
    two = ("North", "Deep South")
    train(cli, rows(two, split="obfuscator") + rows(two, 8, "profiler") + rows(two, 4, "test"))
    methods = "--method", "default", "--method", "reddy-knight", "--tau", 0.3, "--tau", 1
    options = "--models", "mine", "--trait", "region", "--as", "opposite", "--plot", "plot.svg"
    found = json.loads(cli("evaluate", "in.json", *methods, *options, "--json").out)
    edits = {(row["method"], row["tau"]): row["edits"] for row in found if row["unit"] == "authors"}
    assert edits["reddy-knight", 0.3] > edits["default", None] > edits["reddy-knight", 1] == 0
    assert "reddy-knight, opposite" in Path("plot.svg").read_text()


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        (rows(size=3), "too few authors: 3 labelled 'north'"),
        (rows(["North"]), "one label"),
        (rows(["North", "Mixed"]), "name of a target"),
        (rows(split="test"), "no training rows"),
        ([*rows(), rows()[0] | {"split": "test"}], "trainNorth0 is in two splits"),
        ([*rows(), rows()[0] | {"Region": "West"}], "has two labels"),
        ([{"text": "a", "area": "b"}], "no column 'region'"),
    ],
)
def test_causes_are_named(cli, records, cause):
    run = train(cli, records)
    assert (run.status, Path("mine").exists()) == (2, False)
    assert cause in run.err


def test_numbers_fall_into_bands_that_their_labels_give_back():
    labelling = Labelling.of("Age", [40, 25])
    labels = [*map(labelling.label, (24.9, "25", 40, None))]
    assert labels == ["under_25", "25_to_under_40", "40_and_over", ""]
    assert Labelling.giving("age", labels).cuts == labelling.cuts
