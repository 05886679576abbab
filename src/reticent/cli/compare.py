"""`reticent compare`."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from reticent.cli import streams, train
from reticent.cli.display import interval
from reticent.cli.extras import needing
from reticent.cli.terminal import harmless, note
from reticent.errors import InputError
from reticent.formats.json_records import to_json
from reticent.lab.disclosure.labelled import read_labelled

_FIGURES = {"accuracy": "accuracy", "precision": "precision", "recall": "recall", "f1": "F1"}


def compare(
    labelled: train.LabelledFile,
    folder: train.Folder,
    general: train.General = None,
    medium: train.Medium = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="METHOD", help="Run just this. Repeatable.")
    ] = None,
    preset: train.PresetName = "compact",
    general_tokens: train.Tokens = train.GENERAL_TOKENS,
    medium_tokens: train.Tokens = train.MEDIUM_TOKENS,
    epochs: train.Epochs = train.DLM_EPOCHS,
    encoding: streams.Encoding = "utf-8",
    as_json: streams.AsJson = False,
) -> None:
    """Compare disclosure detectors: baselines, the paper's model, its ablations, the default."""
    posts = read_labelled(labelled, encoding, with_test=True)
    sizes = general_tokens, medium_tokens, epochs
    recipe = train.recipe_of(preset, general, medium, sizes, encoding)
    with needing("train"):
        from reticent.lab.disclosure.compare import assess, methods
    known = methods(posts, recipe, folder)
    wanted = {name.lower() for name in only or known}
    if unknown := wanted - {name.lower() for name in known}:
        raise InputError(f"There is no method '{min(unknown)}'. Choose from: {', '.join(known)}.")
    train.begin(folder)
    results = {}
    for name in (name for name in known if name.lower() in wanted):
        note(f"Running {name}")
        results[name] = assess(posts.test, known[name]())
    print(harmless(to_json(results) if as_json else "\n".join(_tables(results))))


def _tables(results: dict[str, Any]) -> Iterator[str]:
    yield from _heading("method", *_FIGURES.values())
    for name, result in results.items():
        yield _row(name, *(interval(result[key]) for key in _FIGURES))
    yield "\nBrackets hold 95% intervals. Below: disclosures missed / posts wrongly flagged.\n"
    yield from _heading("test posts", "count", *results)
    for group, first in next(iter(results.values()))["errors"].items():
        errors = (result["errors"][group] for result in results.values())
        yield _row(
            group, first["posts"], *(f"{e['missed']} / {e['wrongly_flagged']}" for e in errors)
        )


def _heading(*cells: str) -> tuple[str, str]:
    return _row(*cells), "|---" * len(cells) + "|"


def _row(*cells: Any) -> str:
    return f"| {' | '.join(map(str, cells))} |"
