"""`--history`: the writer's earlier posts."""

from pathlib import Path

from reticent.api import LONGEST_TEXT, with_history
from reticent.cli.collections import Running
from reticent.cli.streams import Streams, check_output
from reticent.errors import InputError
from reticent.files import BOM, read_text
from reticent.formats.sources import recognise
from reticent.options import Options


def added(options: Options, history: Path | None, io: Streams, running: Running) -> Options:
    if history is None:
        return options
    if io.source:
        raise InputError("--history goes with a document. A collection is its own history.")
    if io.out:
        check_output(io.out, history)
    if source := recognise(history, io.encoding):
        with running.counting_bad_rows() as bad:
            posts = [text for _, text in running.posts(source).of_one_writer(bad)]
    else:
        posts = [read_text(history, LONGEST_TEXT, io.encoding).removeprefix(BOM)]
    if not any(post.strip() for post in posts):
        raise InputError(f"{history} holds no posts. Give --history your export or earlier texts.")
    return with_history(options, posts)
