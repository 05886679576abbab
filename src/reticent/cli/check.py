"""`reticent check`."""

import sys
from typing import Annotated

import typer
from rich.console import Console

from reticent.api import check_writer
from reticent.cli import display, streams
from reticent.cli.terminal import note, progress
from reticent.collection import Collection
from reticent.errors import InputError
from reticent.files import BOM
from reticent.findings import KINDS
from reticent.options import Options


def check(
    path: streams.Input = None,
    text: streams.Text = None,
    as_json: streams.AsJson = False,
    out: streams.Out = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND,...", help=f"Exit with 1 on a finding of: {', '.join(KINDS)}."),
    ] = None,
    trait: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Mark words for this trait only.")
    ] = None,
    strength: streams.Strength = "standard",
    keep: streams.Keep = None,
    rules: streams.Rules = None,
    models: streams.Models = None,
    text_column: streams.TextColumns = None,
    author_column: streams.AuthorColumn = None,
    encoding: streams.Encoding = "utf-8",
    escape_formulas: streams.EscapeFormulas = False,
) -> None:
    """Show how a profiler would read a text, the words and facts that tell, and any disclosure."""
    failing = _kinds(fail_on or [])
    io = streams.Streams(path, text, out, as_json, encoding)
    options = Options.of(
        strength=strength,
        traits=trait or (),
        keep=keep or (),
        rules=rules or (),
        models=models,
    ).for_checking(trait or ())
    if io.is_table:
        collection = io.collection(text_column, author_column)
        found = _check_table(collection, options)
        io.write_table(collection.result(), escape_formulas)
    else:
        found = _check_document(io, options)
    if found & failing:
        raise typer.Exit(1)


def _kinds(given: list[str]) -> set[str]:
    kinds = {kind.strip().lower() for kinds in given for kind in kinds.split(",")} - {""}
    # Passing a text for a kind that is never looked for would claim protection that is not there.
    if unknown := kinds - set(KINDS):
        raise InputError(f"check does not look for '{min(unknown)}'. Use: {', '.join(KINDS)}.")
    return kinds


def _check_document(io: streams.Streams, options: Options) -> set[str]:
    text = io.document().removeprefix(BOM)
    result = check_writer([text], options)[0]
    if io.as_json:
        io.write_json(result.to_dict())
    elif not text.strip():
        io.write("")
    elif sys.stdout.isatty() and not io.out:
        Console().print(display.checked(text, result, colour=True))
    else:
        io.write(display.checked(text, result, colour=False).plain + "\n")
    for warning in result.warnings:
        note(f"Warning: {warning}")
    return {finding.kind for finding in result.findings}


def _check_table(collection: Collection, options: Options) -> set[str]:
    kinds: set[str] = set()
    warnings: set[str] = set()
    for checks in progress(collection.check(options), len(collection.writers), "Checking"):
        kinds.update(finding.kind for post in checks for finding in post.findings)
        warnings.update(checks.warnings)
    for warning in sorted(warnings):
        note(f"Warning: {warning}")
    return kinds
