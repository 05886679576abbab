"""The command line: parse, call, present."""

import sys

import typer

from reticent.cli import check, evaluate, rewrite
from reticent.cli.terminal import note
from reticent.errors import InputError

app = typer.Typer(
    help="See what your writing gives away, and fix it before you post, on your own machine.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # Those tracebacks print local variables, and so the text.
)
app.command()(check.check)
app.command()(rewrite.rewrite)
app.command()(evaluate.evaluate)


def main() -> None:
    try:
        app(prog_name="reticent")
    except InputError as error:
        note("reticent: " + " ".join(str(error).splitlines()))
        sys.exit(2)
