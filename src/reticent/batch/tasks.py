"""The work on a few writers, which is the same in this process, in another and on a cluster."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from reticent.catalogue import Catalogue, trained_files
from reticent.checking import check_writer
from reticent.disclosure.detector import Scan, shipped_network
from reticent.disclosure.passages import passages
from reticent.errors import InputError
from reticent.options import Options
from reticent.rewriting import rewrite_writer
from reticent.traits.profiler import Counts
from reticent.traits.reading import read

Json = dict[str, Any]
_PACKAGE = Path(__file__).parents[1]
_loading = threading.Lock()


class Cell(NamedTuple):
    row: int
    column: str
    text: str


class Outcome(NamedTuple):
    """One writer's. It is plain JSON, so that it can wait on disk."""

    writer: int
    whole: Json
    rows: dict[int, Json]


@dataclass(frozen=True)
class Plan:
    verb: str  # check, rewrite or scan.
    settings: str  # The arguments of `Options.of`, as JSON.
    several_columns: bool
    digest: str

    @classmethod
    def of(cls, verb: str, settings: Json, several_columns: bool) -> "Plan":
        text = json.dumps(settings, default=lambda path: str(path.resolve()), sort_keys=True)
        return cls(verb, text, several_columns, _digest(text))


@dataclass(frozen=True)
class Task:
    number: int
    plan: Plan
    writers: dict[int, list[Cell]] = field(repr=False)  # Dask logs the arguments of a failed task.


def perform(task: Task) -> tuple[int, list[Outcome]]:
    with _loading:
        options = _options(task.plan)
    work = _VERBS[task.plan.verb]
    return task.number, [
        Outcome(writer, *work(cells, options, task.plan)) for writer, cells in task.writers.items()
    ]


def share_columns(models: Catalogue) -> dict[str, tuple[str, str]]:
    """The trait and label of each `p_` column. A shipped trait's second label gets none."""
    shares: dict[str, tuple[str, str]] = {}
    for name, trait in models.traits.items():
        labels = trait.labels if name in models.own else trait.labels[:-1]
        clash = any(f"p_{label}" in (*shares, "p_disclosure") for label in labels)
        shares |= {f"p_{f'{name}_' * clash}{label}": (name, label) for label in labels}
    return shares


def _check(cells: Sequence[Cell], options: Options, plan: Plan) -> tuple[Json, dict[int, Json]]:
    checks = check_writer([cell.text for cell in cells], options)
    by_row: dict[int, list[int]] = {}
    for at, cell in enumerate(cells):
        by_row.setdefault(cell.row, []).append(at)
    shares, rows = share_columns(options.models), {}
    for row, own in by_row.items():
        reading = checks[own[0]].traits
        if len(own) > 1:
            reading = read(
                Counts.of([cells[at].text for at in own]), options.models.traits.values()
            )
        rows[row] = {
            **{name: reading[trait][label] for name, (trait, label) in shares.items()},
            "p_disclosure": max(checks[at].disclosure.probability for at in own),
            "findings": [
                asdict(finding) | ({"column": cells[at].column} if plan.several_columns else {})
                for at in own
                for finding in checks[at].findings
            ],
        }
    kinds = sorted({finding.kind for post in checks for finding in post.findings})
    return {"kinds": kinds, "warnings": checks.warnings}, rows


def _rewrite(cells: Sequence[Cell], options: Options, plan: Plan) -> tuple[Json, dict[int, Json]]:
    results = rewrite_writer([cell.text for cell in cells], options, read_each=False)
    rows: dict[int, Json] = {}
    for cell, result in zip(cells, results, strict=True):
        if result.edits:
            rows.setdefault(cell.row, {})[cell.column] = list(map(asdict, result.edits))
    edits = sum(len(result.edits) for result in results)
    return vars(results) | {"edits": edits}, rows


def _scan(cells: Sequence[Cell], options: Options, plan: Plan) -> tuple[Json, dict[int, Json]]:
    rows: dict[int, Json] = {}
    for row, _, text in cells:
        found = asdict(Scan(options.detector or shipped_network(), text).disclosure)
        if found["probability"] >= rows.get(row, found)["probability"]:
            rows[row] = found | {"long": len(list(passages(text))) > 1}
    return {}, rows


_VERBS: dict[str, Callable[[Sequence[Cell], Options, Plan], tuple[Json, dict[int, Json]]]] = {
    "check": _check,
    "rewrite": _rewrite,
    "scan": _scan,
}


@lru_cache(maxsize=2)
def _options(plan: Plan) -> Options:
    settings = json.loads(plan.settings)
    options = Options.of(**settings)
    if _digest(plan.settings) != plan.digest:
        raise InputError(
            "A worker has another version of reticent, or other --models or --rules files. "
            "Install the same on every machine."
        )
    return options.for_checking(settings.get("traits", ())) if plan.verb == "check" else options


def _digest(settings: str) -> str:
    """Of all that decides a result, apart from the text and the settings themselves."""
    given = json.loads(settings)
    own = [Path(path) for path in given.get("rules", ())]
    own += trained_files(Path(given["models"])) if given.get("models") else []
    return _of_files(own, _of_package())


@cache
def _of_package() -> str:
    found = (
        path for path in _PACKAGE.rglob("*") if path.suffix in (".py", ".txt", ".npz", ".onnx")
    )
    return _of_files(sorted(found), "")


def _of_files(paths: Sequence[Path], start: str) -> str:
    digest = hashlib.sha256(start.encode())
    for path in paths:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
