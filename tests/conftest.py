import io
import sys
from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from reticent.cli import main
from reticent.rewriter.candidates import candidates
from reticent.rewriter.rules import shipped_lexicon
from reticent.text.edits import apply_edits
from reticent.text.protect import Protected

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def chatty():
    return (
        "OMG I am sooooo excited!!! My husband and I went shopping yesterday and I found the "
        "cutest little dress. It was really lovely, and I just love it. Then we had a wonderful "
        "dinner with my sister, because it was her birthday. I feel so happy right now! I don't "
        "want the weekend to end, but I am really tired and everyone is asleep. Okay, bed time :)"
    )


@pytest.fixture
def dry():
    return (
        "I spent a couple of hours on the new server today. The problem is probably the network "
        "card, since the system drops packets under load. My wife thinks I should buy a new one, "
        "but that's a lot of money for a machine that mostly runs games. A guy at work has a good "
        "spare, so I'll try that first and post the results here in a few days."
    )


@pytest.fixture
def outcomes():
    """Every text that one candidate could make, whatever the judge would say of it."""

    def made(text, strength="strong", keep=()):
        found = candidates(text, Protected(text, keep), [shipped_lexicon()], strength)
        return {apply_edits(text, [candidate.edit]) for candidate in found}

    return made


@pytest.fixture
def cli(monkeypatch, capsysbinary, tmp_path):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["reticent", *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsysbinary.readouterr()
        return SimpleNamespace(status=stopped.value.code, out=out.decode(), err=err.decode())

    return run


@pytest.fixture
def labelled_file(tmp_path):
    """Invented posts that any model can tell apart."""
    people = ["boss", "coach", "neighbour", "landlord", "teacher", "cousin", "uncle", "doctor"]
    places = ["at work", "in the car", "last year", "at school", "on the bus", "at home"]
    rows = ["text,disclosure"]
    for person, place in product(people, places):
        rows += [f"my {person} assaulted me {place},yes", f"a {person} baked bread {place},no"]
    path = tmp_path / "labelled.csv"
    path.write_text("\n".join(rows))
    return path
