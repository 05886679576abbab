"""`reticent report`."""

from pathlib import Path
from typing import Annotated

import typer

from reticent.batch.posts import Posts
from reticent.cli import collections, streams
from reticent.cli.terminal import note
from reticent.errors import InputError
from reticent.files import BOM, replacing
from reticent.formats.table import OnBadRow
from reticent.options import Options

_NO_AUTHORS = (
    "Warning: each row was taken for another writer, so a cell may be one person's. Give "
    "--author-column, or --one-writer if the posts are all yours."
)
_PRIVATE = "It quotes your posts and lists your details: keep it private."


def report(
    path: Annotated[
        Path, typer.Argument(metavar="INPUT", help="An export, a table, a folder or a document.")
    ],
    out: Annotated[Path, typer.Option("-o", "--output", metavar="REPORT.html")],
    one_writer: Annotated[
        bool, typer.Option("--one-writer", help="Take all rows of a table as one person's.")
    ] = False,
    date_column: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    models: streams.Models = None,
    text_column: streams.TextColumns = None,
    author_column: streams.AuthorColumn = None,
    encoding: streams.Encoding = "utf-8",
    jobs: collections.Jobs = None,
    scheduler: collections.Scheduler = None,
    resume: collections.Resume = False,
    skip_bad_rows: collections.SkipBadRows = False,
) -> None:
    """Write one HTML page: what a writer's posts give away, or a corpus's counts of disclosures."""
    from reticent.report import pages
    from reticent.report.writer import paragraphs_as_posts

    streams.check_output(out, path)
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError("The report is a web page. Give -o a name that ends in .html.")
    io = streams.Streams(path, None, None, False, encoding)
    running = collections.Running(
        text_column or (), author_column, jobs, scheduler, resume, skip_bad_rows
    )
    options = Options.of(models=models).for_checking(())
    if not io.source:
        own = paragraphs_as_posts(io.document().removeprefix(BOM))
    else:
        posts = running.posts(io.source, one_writer=one_writer)
        dates = pages.date_column(posts, date_column)
        if not _is_one_writer(posts, running.bad):
            with running.finished(posts, "scan", {"models": models}, out, dates) as job:
                _save(pages.corpus_page(job.spool.by_writer(), measured=not options.detector), out)
            note(f"Wrote {out}, on a corpus.")
            if not posts.author:
                note(_NO_AUTHORS)
            return
        with running.counting_bad_rows() as bad:
            own = pages.dated_posts(posts, bad, dates)
    note(f"Reading {len(own):,} posts together.")
    _save(pages.writer_page(own, options), out)
    note(f"Wrote {out}. {_PRIVATE}")


def _is_one_writer(posts: Posts, bad: OnBadRow) -> bool:
    seen: set[str] = set()
    for chunk in posts.chunks(bad):
        seen.update(posts.authors(chunk))
        if len(seen) > 1 or "" in seen:
            return False
    return True


def _save(page: str, out: Path) -> None:
    with replacing(out) as file:
        file.write(page.encode())
