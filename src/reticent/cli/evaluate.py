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
from reticent.options import REDDY_KNIGHT, Options

_KEY = "Brackets hold 95% intervals. Both labels weigh the same, so chance is 0.50."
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
    trait: Annotated[str, typer.Option(metavar="NAME", help="gender, age or your own.")] = "gender",
    methods: Annotated[
        list[str] | None,
        typer.Option("--method", metavar="default|reddy-knight", help="Repeatable."),
    ] = None,
    taus: Annotated[
        list[float] | None,
        typer.Option("--tau", metavar="0..1", help="For reddy-knight. Repeat it for a sweep."),
    ] = None,
    models: streams.Models = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw success against words changed: .svg, .png, .pdf."),
    ] = None,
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

        if plot:
            from reticent.lab import plots

    options = Options.of(traits=trait, seed=seed, models=models)
    allowed = ("neutral", "mixed", *lab.RELATIVE_TARGETS, *options.traits[0].labels)
    targets = list(dict.fromkeys(target.lower() for target in targets or ["neutral"]))
    if unknown := set(targets) - set(allowed):
        raise InputError(f"There is no target '{min(unknown)}'. Choose from: {', '.join(allowed)}.")
    strengths = [Options.of(strength=name).strength for name in strengths or ["standard"]]
    methods = [Options.of(method=name).method for name in methods or ["default"]]
    method = REDDY_KNIGHT if REDDY_KNIGHT in methods else "default"
    sweep = [Options.of(method=method, tau=tau).tau for tau in taus or ()] or [options.tau]
    if plot:
        plots.refuse_unfit(plot, targets)
    rows = []
    for row in lab.evaluate(
        corpus,
        options,
        targets,
        strengths if "default" in methods else [],
        tuning=tuning,
        authors=authors,
        progress=progress,
        taus=sweep if method == REDDY_KNIGHT else [],
    ):
        rows.append(row)
        if not as_json:
            print(_described(row), flush=True)
    print(to_json(rows) if as_json else _KEY)
    if plot:
        plots.save({corpus.stem: rows}, plot)


def _described(row: dict[str, Any]) -> str:
    how = (
        f"{REDDY_KNIGHT} at tau {row['tau']}" if row["method"] == REDDY_KNIGHT else row["strength"]
    )
    setting = ", ".join(filter(None, (row["trait"], row["target"], how)))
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
