"""`reticent corpus`."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from reticent.cli import streams
from reticent.cli.terminal import note
from reticent.errors import InputError
from reticent.formats.table import OnBadRow, refuse_row
from reticent.lab.corpora import sources
from reticent.lab.corpora.first_names import FirstNames
from reticent.lab.corpora.steps import Corpus, Step
from reticent.lab.labels import Labelling

app = typer.Typer(help="Build a labelled, balanced and split corpus, as Reddy and Knight did.")

_NAMES = typer.Option(
    "--names", metavar="FILE", help="The Social Security Administration's, such as yob1990.txt."
)
Out = Annotated[
    Path, typer.Option("-o", "--output", metavar="OUT", help="A table, such as corpus.parquet.")
]
Archive = Annotated[Path, typer.Argument(metavar="FOLDER|ZIP")]
Label = Annotated[str, typer.Option(metavar="NAME", help="The trait to balance and split by.")]
Seed = Annotated[int, typer.Option(metavar="N", help="For balancing and splitting.")]
Dev = Annotated[
    float,
    typer.Option(metavar="SHARE", min=0, max=0.5, help="Of the obfuscator's authors, for tuning."),
]
Skip = Annotated[bool, typer.Option("--skip-bad-rows", help="Count malformed rows, and go on.")]


@app.command()
def yelp(
    reviews: Path,
    users: Path,
    names: Annotated[Path, _NAMES],
    out: Out,
    seed: Seed = 0,
    dev: Dev = 0,
    skip_bad_rows: Skip = False,
    encoding: streams.Encoding = "utf-8",
) -> None:
    """The review and user files of the Yelp data set."""
    job = _Job([reviews, users, names], out, seed, dev, skip_bad_rows)
    job.run(lambda bad: sources.yelp(reviews, users, FirstNames(names), encoding, bad))


@app.command()
def tweets(
    tweets: Path,
    names: Annotated[Path, _NAMES],
    out: Out,
    seed: Seed = 0,
    dev: Dev = 0,
    skip_bad_rows: Skip = False,
    encoding: streams.Encoding = "utf-8",
) -> None:
    """Tweets as JSON Lines, each with its author's display name."""
    job = _Job([tweets, names], out, seed, dev, skip_bad_rows)
    job.run(lambda bad: sources.tweets(tweets, FirstNames(names), encoding, bad))


@app.command()
def pan(
    archive: Archive,
    out: Out,
    truth: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: the truth file in the folder.")
    ] = None,
    label: Label = "gender",
    seed: Seed = 0,
    dev: Dev = 0,
    skip_bad_rows: Skip = False,
) -> None:
    """PAN's author profiling XML."""
    job = _Job([archive, truth or archive], out, seed, dev, skip_bad_rows)
    job.run(lambda bad: sources.pan(archive, truth, bad), Labelling.of(label.lower()))


@app.command()
def blogs(
    archive: Archive,
    out: Out,
    label: Label = "gender",
    cut: streams.Cuts = None,
    seed: Seed = 0,
    dev: Dev = 0,
    encoding: streams.Encoding = "cp1252",
) -> None:
    """The Blog Authorship Corpus."""
    job = _Job([archive], out, seed, dev, skip_bad_rows=False)
    job.run(lambda _: sources.blogs(archive, encoding), Labelling.of(label.lower(), cut or ()))


@app.command()
def table(
    table: Path,
    out: Out,
    label: Label = "gender",
    cut: streams.Cuts = None,
    names: Annotated[Path | None, _NAMES] = None,
    text_column: streams.TextColumn = None,
    author_column: streams.AuthorColumn = None,
    name_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="For --names. Default: name.")
    ] = None,
    business_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="Drop lopsided businesses by this.")
    ] = None,
    seed: Seed = 0,
    dev: Dev = 0,
    skip_bad_rows: Skip = False,
    encoding: streams.Encoding = "utf-8",
) -> None:
    """Any table of posts, with a column of labels or of names."""
    if name_column and not names:
        raise InputError("--name-column needs --names, a file such as yob1990.txt.")
    columns = sources.Columns(label, text_column, author_column, name_column, business_column)
    first_names = FirstNames(names) if names else None
    _Job([table, names or table], out, seed, dev, skip_bad_rows).run(
        lambda bad: sources.table(table, columns, first_names, encoding, bad),
        Labelling.of(label, cut or ()),
    )


@dataclass
class _Job:
    inputs: list[Path]
    out: Path
    seed: int
    dev: float
    skip_bad_rows: bool
    skipped: int = 0

    def run(
        self,
        posts: Callable[[OnBadRow], Iterator[sources.Post]],
        labelling: Labelling | None = None,
    ) -> None:
        output = streams.Streams(None, None, self.out, False, "utf-8", makes_table=True)
        streams.check_output(self.out, *self.inputs)
        with (
            TemporaryDirectory(dir=self.out.parent, prefix=".reticent-") as folder,
            closing(sqlite3.connect(Path(folder) / "corpus.db")) as database,
        ):
            corpus = Corpus(database, labelling or Labelling.of("gender"))
            try:
                bad = self._skip if self.skip_bad_rows else refuse_row
                corpus.build(posts(bad), self.seed, self.dev)
            finally:
                _report(corpus.steps)
                if self.skipped:
                    note(f"Malformed rows that were skipped: {self.skipped}.")
            output.write_chunks(corpus.chunks, escape_formulas=False)
            print("authors by split:", ", ".join(f"{s} {n}" for s, n in corpus.splits().items()))

    def _skip(self, problem: str, row: str) -> None:
        self.skipped += 1


def _report(steps: list[Step]) -> None:
    if steps:
        print(f"{'step':<22}{'authors removed':>16}{'authors left':>14}{'posts left':>12}")
    for before, step in zip([*steps[:1], *steps], steps, strict=False):
        removed = before.authors - step.authors
        print(f"{step.name:<22}{removed:>16}{step.authors:>14}{step.posts:>12}")
