"""`reticent evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from reticent.cli import streams
from reticent.cli.display import interval
from reticent.cli.extras import needing
from reticent.cli.terminal import progress
from reticent.errors import InputError
from reticent.formats.json_records import to_json
from reticent.options import Options

_NAMES = {
    "accuracy": "accuracy",
    "auc": "AUC",
    "confidently_right": "right with 80% confidence",
    "taken_for_target": "taken for the target",
    "smaller_side": "posts on the smaller side",
    "smaller_side_before": "the same, unedited",
}


def evaluate(
    corpus: Annotated[
        Path, typer.Argument(help="A table of author, text, split and the trait.", readable=False)
    ],
    targets: Annotated[
        list[str] | None,
        typer.Option(
            "--as",
            metavar="TARGET",
            help="neutral (default), mixed, opposite, same or a label. Repeatable.",
        ),
    ] = None,
    strengths: Annotated[
        list[str] | None,
        typer.Option("--strength", metavar="NAME", help="Default: standard. Repeatable."),
    ] = None,
    trait: Annotated[str, typer.Option(metavar="NAME", help="gender or age.")] = "gender",
    authors: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Rewrite only a sample of this many.")
    ] = None,
    tuning: Annotated[
        bool, typer.Option("--tuning", help="Train on held-back obfuscator authors; read dev.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="The rewriter's seed.")] = 0,
    as_json: streams.AsJson = False,
) -> None:
    """Measure the rewriter against profilers that it never saw."""
    with needing("evaluate"):
        from reticent.lab import evaluate as lab

    options = Options.of(traits=trait, seed=seed)
    allowed = ("neutral", "mixed", *lab.RELATIVE_TARGETS, *options.traits[0].labels)
    targets = list(dict.fromkeys(target.lower() for target in targets or ["neutral"]))
    if unknown := set(targets) - set(allowed):
        raise InputError(f"There is no target '{min(unknown)}'. Choose from: {', '.join(allowed)}.")
    strengths = [Options.of(strength=name).strength for name in strengths or ["standard"]]
    rows = lab.evaluate(
        corpus, options, targets, strengths, tuning=tuning, authors=authors, progress=progress
    )
    if as_json:
        print(to_json(list(rows)))
        return
    for row in rows:
        print(_described(row), flush=True)
    print("Brackets hold 95% intervals. Both labels weigh the same, so chance is 0.50.")


def _described(row: dict[str, Any]) -> str:
    setting = ", ".join(filter(None, (row["trait"], row["target"], row["strength"])))
    unit = "whole authors" if row["unit"] == "authors" else "single posts"
    lines = [f"{setting}: {row['count']} {unit}, {row['words_changed']:.1%} of words changed"]
    profilers = row["profilers"]
    lines.append(" " * 29 + "".join(f"{name:<24}" for name in profilers).rstrip())
    for key in next(iter(profilers.values())):
        cells = "".join(f"{interval(figures[key]):<24}" for figures in profilers.values())
        lines.append(f"  {_NAMES[key]:<27}{cells}".rstrip())
    ours = row["reading"]
    lines.append(
        f"  the reading shown: AUC {interval(ours['auc'])}, mean confidence "
        f"{ours['confidence']:.3f}, calibration error {ours['calibration_error']:.3f}\n"
    )
    return "\n".join(lines)
