"""`reticent rewrite`."""

import sys
from typing import Annotated

import typer
from rich.console import Console

from reticent.api import rewrite_writer
from reticent.batch.job import Job, edits_of
from reticent.batch.tasks import Json
from reticent.cli import collections, display, earlier, streams, summary
from reticent.cli.terminal import note
from reticent.files import BOM
from reticent.options import Options
from reticent.reddy_knight.targets import DEFAULT_TAU


def rewrite(
    path: streams.Input = None,
    text: streams.Text = None,
    as_json: streams.AsJson = False,
    out: streams.Out = None,
    diff: Annotated[
        bool, typer.Option("--diff", help="Show the edits in place: [-old-]{+new+}.")
    ] = False,
    target: Annotated[
        str,
        typer.Option(
            "--as",
            metavar="neutral|mixed|LABEL",
            help="Near a coin toss; half the posts each way; or a label, such as female or male.",
        ),
    ] = "neutral",
    strength: streams.Strength = "standard",
    trait: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="For neutral and mixed: gender (default), age, your own."
        ),
    ] = None,
    facts: Annotated[
        str,
        typer.Option(
            metavar="keep|generalise", help="generalise: also make names and other facts vaguer."
        ),
    ] = "keep",
    method: Annotated[
        str,
        typer.Option(
            metavar="default|reddy-knight",
            help="reddy-knight is the baseline as published in 2016. It can change the meaning.",
        ),
    ] = "default",
    tau: Annotated[
        float | None,
        typer.Option(
            metavar="0..1",
            help=f"For reddy-knight: the least similarity of a substitute. Default: {DEFAULT_TAU}.",
        ),
    ] = None,
    keep: streams.Keep = None,
    rules: streams.Rules = None,
    models: streams.Models = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses among near-equal edits.")] = 0,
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
    """Change the words that tell. The default method keeps what the text says."""
    io = streams.Streams(path, text, out, as_json, encoding)
    running = collections.Running(
        text_column or (), author_column, jobs, scheduler, resume, skip_bad_rows
    )
    settings: Json = {
        "target": target,
        "strength": strength,
        "traits": trait or (),
        "keep": keep or (),
        "seed": seed,
        "rules": rules or (),
        "models": models,
        "method": method,
        "tau": tau,
        "facts": facts,
    }
    options = earlier.added(Options.of(**settings), history, io, running)
    if io.source:
        posts = running.posts(io.source)
        columns = collections.columns_of(posts, drop_column, pseudonymise_column, key_file)
        with running.finished(posts, "rewrite", settings, io.out) as job:
            collections.write(io, job, job.rewritten, columns, escape_formulas)
            if diff:
                _show_edits(job)
            lines = _summary(job, options)
        if "findings" in posts.first.columns and "findings" not in columns.dropped:
            lines.append("Warning: the findings column still quotes the original words.")
    else:
        lines = _rewrite_document(io, options, diff)
    for line in lines:
        note(line)


def _rewrite_document(io: streams.Streams, options: Options, diff: bool) -> list[str]:
    original = io.document()
    text = original.removeprefix(BOM)
    results = rewrite_writer([text], options)
    # The edits take the text's place only when it is bound for neither a file nor a program.
    only_diff = diff and not (io.out or io.as_json)
    if io.as_json:
        io.write_json(results[0].to_dict())
    elif not only_diff:
        io.write(original[: len(original) - len(text)] + results[0].text)
    if diff:
        page = display.difference(text, results[0].edits)
        if only_diff and not sys.stdout.isatty():
            io.write(page.plain)
        else:
            Console(stderr=not only_diff).print(page, soft_wrap=True)
    return summary.of_writer(results, options) if text.strip() else []


def _show_edits(job: Job) -> None:
    console, number = Console(stderr=True), 0
    for chunk, results in job.with_results():
        for row, result in enumerate(results):
            for column in result:
                page = display.difference(chunk.columns[column][row], edits_of(result, column))
                console.print(f"row {number + row + 1}:", page, soft_wrap=True, highlight=False)
        number += len(chunk)


def _summary(job: Job, options: Options) -> list[str]:
    writers = (summary.Whole(**whole) for whole in job.spool.wholes())
    if job.spool.count("wholes") != 1:
        return summary.of_many(writers, options)
    cells = (c for chunk in job.rewritten() for name in job.posts.texts for c in chunk.cells(name))
    return summary.of_whole(next(writers), [c for c in cells if isinstance(c, str)], options)
