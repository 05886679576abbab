"""People's answers to "is this a disclosure?": one file each, keyed by the posts' hashes."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from reticent.errors import InputError, refuse_later_format
from reticent.files import BOM, read_text, replacing

FORMAT_VERSION = 1
ANSWERS = ("yes", "no", "ambiguous")
_SUFFIX = ".answers.json"
_LARGEST_FILE = 100_000_000

Answers = Mapping[str, str]


class Agreement(NamedTuple):
    first: str
    second: str
    posts: int
    kappa: float | None


def file_of(folder: Path, name: str) -> Path:
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise InputError("Give --name up to 40 letters, digits and hyphens.")
    return folder / f"{name.casefold()}{_SUFFIX}"


def load(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    damaged = InputError(f"{path} is not a file of answers. Restore it, or move it away.")
    try:
        stored = json.loads(read_text(path, _LARGEST_FILE).removeprefix(BOM))
        later = stored["version"] > FORMAT_VERSION
        answers = {} if later else dict(stored["answers"])
    except (ValueError, KeyError, TypeError):
        raise damaged from None
    refuse_later_format(path, stored["version"], FORMAT_VERSION)
    if not all(answer in ANSWERS for answer in answers.values()):
        raise damaged
    return answers


def record(path: Path, post: str, answer: str) -> None:
    """Reads the file afresh, so that the same person's second terminal loses nothing."""
    stored = {"version": FORMAT_VERSION, "answers": load(path) | {post: answer}}
    with replacing(path) as file:
        file.write(json.dumps(stored, indent=0).encode())


def everyones(folder: Path) -> dict[str, Answers]:
    people = {p.name.removesuffix(_SUFFIX): load(p) for p in sorted(folder.glob(f"*{_SUFFIX}"))}
    if not people:
        raise InputError(f"{folder} holds no answers. Give the folder that `label ask` saved to.")
    return dict(people)


def kappa(first: Sequence[bool], second: Sequence[bool]) -> float | None:
    """Cohen's kappa. Undefined without posts, or when both gave one and the same answer to all."""
    if not first:
        return None
    observed = sum(a == b for a, b in zip(first, second, strict=True)) / len(first)
    a, b = sum(first) / len(first), sum(second) / len(first)
    chance = a * b + (1 - a) * (1 - b)
    return (observed - chance) / (1 - chance) if chance < 1 else None


def agreements(people: Mapping[str, Answers]) -> Iterator[Agreement]:
    """Each pair, on the posts that both answered. Ambiguous counts as no."""
    for pair in combinations(people, 2):
        shared = sorted(people[pair[0]].keys() & people[pair[1]].keys())
        said = ([people[name][post] == "yes" for post in shared] for name in pair)
        yield Agreement(*pair, len(shared), kappa(*said))


def merged(people: Mapping[str, Answers], post: str) -> tuple[bool, bool] | None:
    """Whether more than half said yes, and whether that was disputed. Ambiguous counts as no."""
    said = [answers[post] for answers in people.values() if post in answers]
    if not said:
        return None
    return said.count("yes") * 2 > len(said), set(said) not in ({"yes"}, {"no"})
