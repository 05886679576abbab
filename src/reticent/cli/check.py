"""`reticent check`."""

import sys
from typing import Annotated

import typer
from rich.console import Console

from reticent.api import check_writer
from reticent.batch.job import Job, refuse_taken
from reticent.batch.tasks import Json, share_columns
from reticent.cli import collections, display, earlier, streams
from reticent.cli.terminal import note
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
    history: streams.History = None,
    jobs: collections.Jobs = None,
    scheduler: collections.Scheduler = None,
    resume: collections.Resume = False,
    skip_bad_rows: collections.SkipBadRows = False,
    drop_column: collections.Drop = None,
    pseudonymise_column: collections.Pseudonymise = None,
    key_file: collections.KeyFile = None,
) -> None:
    """Show how a profiler would read a text, the words and facts that tell, and any disclosure."""
    failing = _kinds(fail_on or [])
    io = streams.Streams(path, text, out, as_json, encoding)
    running = collections.Running(
        text_column or (), author_column, jobs, scheduler, resume, skip_bad_rows
    )
    settings: Json = {
        "strength": strength,
        "traits": trait or (),
        "keep": keep or (),
        "rules": rules or (),
        "models": models,
    }
    options = earlier.added(Options.of(**settings).for_checking(trait or ()), history, io, running)
    if io.source:
        posts = running.posts(io.source)
        added = [*share_columns(options.models), "p_disclosure", "findings"]
        refuse_taken(posts.first, added)
        columns = collections.columns_of(posts, drop_column, pseudonymise_column, key_file)
        with running.finished(posts, "check", settings, io.out) as job:
            collections.write(io, job, lambda: job.checked(added), columns, escape_formulas)
            found = _kinds_found(job)
        if set(columns.dropped) & set(posts.texts):
            note("Warning: the findings column still quotes parts of the text.")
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
        Console().print(
            display.checked(text, result, colour=True, with_history=bool(options.history))
        )
    else:
        io.write(display.checked(text, result, False, bool(options.history)).plain + "\n")
    for warning in result.warnings:
        note(f"Warning: {warning}")
    return {finding.kind for finding in result.findings}


def _kinds_found(job: Job) -> set[str]:
    kinds: set[str] = set()
    warnings: set[str] = set()
    for writer in job.spool.wholes():
        kinds.update(writer["kinds"])
        warnings.update(writer["warnings"])
    for warning in sorted(warnings):
        note(f"Warning: {warning}")
    return kinds
