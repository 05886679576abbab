"""`reticent terms`."""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from reticent.api import LONGEST_TEXT
from reticent.catalogue import catalogue
from reticent.cli import streams
from reticent.cli.extras import needing
from reticent.cli.terminal import harmless, note
from reticent.errors import InputError
from reticent.files import BOM
from reticent.formats import TABLES, read_table, suffix_of
from reticent.formats.table import ABSENT, TEXT_NAMES, plain_name
from reticent.lab.disclosure.labelled import read_texts
from reticent.lab.disclosure.terms import STARTER, Terms, as_list
from reticent.lab.disclosure.terms import mine as mined
from reticent.options import Options

app = typer.Typer(help="Mine terms from forum posts, filter posts by them, or list a label's.")


@app.command()
def mine(
    posts: Annotated[
        Path | None, typer.Argument(help="A table, or one post a line. Without it: table 1 alone.")
    ] = None,
    out: streams.Out = None,
    background: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Ordinary posts, whose terms rank lower.")
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many to mine.")] = 200,
    encoding: streams.Encoding = "utf-8",
) -> None:
    """Write a list for a person to prune: the paper's starter terms, then mined 1-3-grams."""
    if out and out.exists():
        raise InputError(f"{out} exists, and may hold your pruning. Give -o another name.")
    output = streams.Streams(None, None, out, False, encoding)
    found = []
    if posts:
        ordinary = read_texts(background, encoding) if background else []
        with needing("evaluate"):
            found = mined(read_texts(posts, encoding), ordinary, top)
    output.write(as_list(found))


@app.command()
def top(
    trait: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: your own, or gender.")
    ] = None,
    models: streams.Models = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="For each label.")] = 20,
    min_count: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Fewest uses. Default: 1 in 50,000 tokens."),
    ] = None,
) -> None:
    """List the words most associated with each label: table 1 of Reddy and Knight."""
    options = Options.of(traits=trait or catalogue(models).own, models=models)
    counts = options.models.word_counts(options.traits[0].name)
    for label in counts.labels:
        for word, assoc in counts.top(label, count, min_count or counts.totals.sum() // 50_000):
            print(f"{harmless(label)}\t{harmless(word)}\t{assoc:.4f}")


@app.command("filter")
def filter_posts(
    path: streams.Input = None,
    out: streams.Out = None,
    terms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: the starter list.")
    ] = None,
    text_column: streams.TextColumns = None,
    encoding: streams.Encoding = "utf-8",
    escape_formulas: streams.EscapeFormulas = False,
) -> None:
    """Keep the rows, or the lines of text or JSON, that hold a term. Standard input streams."""
    wanted, files = Terms(terms or STARTER), streams.Streams(path, None, out, False, encoding)
    if files.path and suffix_of(files.path) in TABLES:
        table = read_table(files.path, encoding)
        columns = [table.columns[name] for name in table.text_columns(text_column or ())]
        rows = [
            row
            for row, cells in enumerate(zip(*columns, strict=True))
            if any(cell is not ABSENT and wanted.occur_in(str(cell or "")) for cell in cells)
        ]
        files.write_table(table.with_rows(rows), escape_formulas)
        note(f"Kept {len(rows)} of {len(table)} rows.")
        return
    lines = io.StringIO(files.document(), newline="") if files.path else _arriving(encoding)
    names = {plain_name(name) for name in text_column or TEXT_NAMES}
    kept = (line for line in lines if wanted.occur_in(_text_of(line, names)))
    for piece in ["".join(kept)] if files.out else kept:
        files.write(piece)


def _arriving(encoding: str) -> Iterator[str]:
    try:
        stream = io.TextIOWrapper(sys.stdin.buffer, encoding, newline="")
        while line := stream.readline(LONGEST_TEXT + 1):
            if len(line) > LONGEST_TEXT:
                raise InputError(f"A line is over {LONGEST_TEXT:,} characters. Give a post a line.")
            yield line
    except (UnicodeError, LookupError):
        raise InputError(f"The input is not {encoding} text. Give its --encoding.") from None


def _text_of(line: str, names: set[str]) -> str:
    """A JSON object's text fields, so that a name or a profile matches nothing. Else the line."""
    try:
        record = json.loads(line.removeprefix(BOM))
    except (ValueError, RecursionError):
        return line
    if not isinstance(record, dict):
        return line
    return "\n".join(v for k, v in record.items() if plain_name(k) in names and isinstance(v, str))
