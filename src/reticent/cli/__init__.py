"""The command line: parse, call, present."""

import io
import signal
import sys

import typer

from reticent.cli import (
    check,
    compare,
    corpus,
    evaluate,
    label,
    report,
    rewrite,
    serve,
    terms,
    train,
    train_traits,
)
from reticent.cli.terminal import note
from reticent.errors import InputError, Unfinished

app = typer.Typer(
    help="See what your writing gives away, and fix it before you post, on your own machine.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # Those tracebacks print local variables, and so the text.
)
app.command()(check.check)
app.command()(rewrite.rewrite)
app.command()(report.report)
app.command()(serve.serve)
app.command()(evaluate.evaluate)
app.command()(compare.compare)
app.add_typer(corpus.app, name="corpus", no_args_is_help=True)
app.add_typer(terms.app, name="terms", no_args_is_help=True)
app.add_typer(label.app, name="label", no_args_is_help=True)
train.app.command()(train_traits.trait)
train.app.command()(train_traits.vectors)
app.add_typer(train.app, name="train", no_args_is_help=True)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a terminal that is not UTF-8.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Leave as tidily as on Ctrl-C.
    try:
        app(prog_name="reticent")
    except (InputError, Unfinished) as error:
        note("reticent: " + " ".join(str(error).splitlines()))
        sys.exit(2)
