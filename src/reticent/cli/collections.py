"""Run a command over a collection: its options, its progress and its warnings."""

import secrets
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated

from reticent import networks
from reticent.batch import workers
from reticent.batch.columns import Columns
from reticent.batch.job import Job, working
from reticent.batch.posts import Posts
from reticent.batch.tasks import Json, Plan
from reticent.cli.extras import needing
from reticent.cli.streams import Streams, option
from reticent.cli.terminal import counting, note
from reticent.errors import InputError
from reticent.files import read_bytes, replacing
from reticent.formats import json_records
from reticent.formats.sources import Source
from reticent.formats.table import Chunks, OnBadRow, refuse_row, skip_row

Jobs = Annotated[
    int | None, option("--jobs", metavar="N", min=1, help="Cores to use. Default: all.")
]
Scheduler = Annotated[
    str | None,
    option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster. Text travels to it."),
]
Resume = Annotated[bool, option("--resume", help="Finish an interrupted run with the same -o.")]
SkipBadRows = Annotated[
    bool, option("--skip-bad-rows", help="Count malformed rows and set them aside.")
]
Drop = Annotated[
    list[str] | None, option("--drop-column", metavar="NAME", help="Leave it out. Repeatable.")
]
Pseudonymise = Annotated[
    list[str] | None,
    option(
        "--pseudonymise-column",
        "--pseudonymize-column",
        metavar="NAME",
        help="Replace its values by a keyed hash. Repeatable.",
    ),
]
KeyFile = Annotated[
    Path | None,
    option("--key-file", metavar="FILE", help="The secret for pseudonyms. Default: a new one."),
]

_WORTH_SAYING = 2000  # Posts from which a run says where it works, in case it is killed.
_SHORTEST_KEY, _LISTED = 16, 20


@dataclass(frozen=True)
class Running:
    text_columns: Sequence[str]
    author_column: str | None
    jobs: int | None
    scheduler: str | None
    resume: bool
    skip_bad_rows: bool

    def __post_init__(self) -> None:
        networks.threads = self.jobs or 0

    @property
    def bad(self) -> OnBadRow:
        return skip_row if self.skip_bad_rows else refuse_row

    def posts(self, source: Source, *, one_writer: bool = False) -> Posts:
        columns = self.text_columns, self.author_column
        return Posts.of(source, self.bad, *columns, one_writer=one_writer)

    @contextmanager
    def counting_bad_rows(self) -> Iterator[OnBadRow]:
        """For posts that are only read, and so need no spool."""
        problems: list[str] = []
        yield (lambda problem, _: problems.append(problem)) if self.skip_bad_rows else refuse_row
        _list_problems(len(problems), problems)

    @contextmanager
    def finished(
        self, posts: Posts, verb: str, settings: Json, out: Path | None, tag: str | None = None
    ) -> Iterator[Job]:
        """The job with every result in, for the caller to write out."""
        if self.resume and not out:
            raise InputError("--resume needs the -o of the run that it is to finish.")
        if self.scheduler:
            with needing("cluster"):
                import distributed  # noqa: F401
        plan = Plan.of(verb, settings, len(posts.texts) > 1)
        with working(out, note) as (folder, spool):
            job = Job(posts, plan, self.bad, tag, folder, spool)
            self._fill(job)
            if spool.count("cells") >= _WORTH_SAYING:
                note(f"Until the run ends, the posts' text is also in {folder}.")
            self._work(job)
            usual, tempfile.tempdir = tempfile.tempdir, str(folder)  # For the xlsx library's own.
            try:
                yield job
            finally:
                tempfile.tempdir = usual
            _report_bad_rows(job, out)

    def _fill(self, job: Job) -> None:
        identity, earlier = job.identity(), job.spool.identity
        if self.resume and earlier == identity:
            note(f"Resuming: {job.spool.cells_done:,} of {job.spool.count('cells'):,} posts done.")
            return
        if self.resume and earlier:
            raise InputError(
                "The input, the options or reticent changed since the interrupted run. Repeat it "
                "as it was, or leave out --resume to start again."
            )
        with counting("Reading") as advance:
            for rows in job.spool.fill(job.posts, identity, job.bad, job.tag):
                advance(rows)

    def _work(self, job: Job) -> None:
        spool, tasks = job.spool, job.spool.tasks(job.plan)
        if self.scheduler:
            results = workers.on_cluster(tasks, self.scheduler, note)
        else:
            results = workers.on_this_machine(tasks, self.jobs)
        left = spool.count("cells") - spool.cells_done
        with closing(tasks), closing(results), counting("Working", left) as advance:
            for task, outcomes in results:
                advance(spool.store(task, outcomes))


def columns_of(
    posts: Posts, drop: list[str] | None, pseudonymise: list[str] | None, key_file: Path | None
) -> Columns:
    key = read_bytes(key_file, 10**6).strip() if key_file else secrets.token_bytes(32)
    if len(key) < _SHORTEST_KEY:
        raise InputError(
            f"{key_file} is too short to be a secret. Use {_SHORTEST_KEY}+ characters."
        )
    columns = Columns.of(posts, drop or (), pseudonymise or (), key)
    if pseudonymise and not key_file:
        note("These pseudonyms match no other run's. For the same ones again, give --key-file.")
    return columns


def write(io: Streams, job: Job, chunks: Chunks, columns: Columns, escape_formulas: bool) -> None:
    io.write_chunks(lambda: map(columns.applied, chunks()), escape_formulas, job.folder)
    risks: dict[str, str] = {}
    for chunk in job.posts.chunks(job.bad):
        risks |= columns.warnings(job.posts, chunk)
    for warning in dict.fromkeys(risks.values()):
        note("Warning: " + warning.format(", ".join(n for n in risks if risks[n] == warning)))


def _report_bad_rows(job: Job, out: Path | None) -> None:
    if not (count := job.spool.count("bad_rows")):
        return
    path = out and out.is_file() and out.with_name(f"{out.name}.bad-rows.jsonl")
    if path and path.name != job.posts.source.path.name:
        with replacing(path, job.folder) as file:
            rows = ({"problem": problem, "row": row} for problem, row in job.spool.bad_rows())
            json_records.write_lines(rows, file)
        note(f"Malformed rows set aside: {count}. They are in {path}, unchanged: keep it private.")
        return
    _list_problems(count, (problem for problem, _ in job.spool.bad_rows()))


def _list_problems(count: int, problems: Iterable[str]) -> None:
    if count:
        note(f"Malformed rows left out: {count}.")
    for problem in islice(problems, _LISTED):
        note(f"  {problem}")
