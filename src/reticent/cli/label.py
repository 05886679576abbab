"""`reticent label`."""

from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from reticent.cli import streams
from reticent.cli.terminal import harmless, key_press, note
from reticent.errors import InputError
from reticent.formats import TABLES, read_table, table_format
from reticent.formats.table import Table
from reticent.lab.disclosure import answers
from reticent.lab.disclosure.labelled import read_texts
from reticent.lab.post_ids import post_id

app = typer.Typer(help="Label posts as disclosures, measure agreement, and merge the answers.")

Posts = Annotated[Path, typer.Argument(help="A table of posts, or one post a line.")]
Folder = Annotated[
    Path, typer.Option("--answers", metavar="DIR", help="Holds one file for each person.")
]

_RULES = """\
Is the writer recollecting their own experience of sexual harassment or abuse?
The rules, after Chowdhury et al. 2019:
  yes  it explicitly tells of abuse or harassment done to the writer
  no   it tells someone else's experience
  no   its tone is flippant
  no   it reports news or an incident
  no   it raises awareness or gives an opinion
  No is the default, and ambiguous counts as no.
These posts can be hard to read. Every answer is saved, so stop whenever you like."""
_KEYS = "[y]es  [n]o  [a]mbiguous  [s]kip  [b]ack  [r]ules  [q]uit"
_ANSWER_OF = {answer[0]: answer for answer in answers.ANSWERS}


@app.command()
def ask(
    posts: Posts,
    name: Annotated[str, typer.Option(help="Who is answering.")],
    folder: Folder = Path("answers"),
    encoding: streams.Encoding = "utf-8",
) -> None:
    """Show each post that this person has not answered, and save each key press."""
    path = answers.file_of(folder, name)
    texts = {post_id(text): text for text in read_texts(posts, encoding)}
    given, ids = answers.load(path), list(texts)
    streams.make_folder(folder)
    print(_RULES)
    at = _next_open(ids, given, 0)
    while at < len(ids):
        earlier = f" (you said {given[ids[at]]})" if ids[at] in given else ""
        print(f"\nPost {at + 1} of {len(ids)}{earlier}\n{harmless(texts[ids[at]])}\n{_KEYS}")
        while (key := key_press() or "q") not in (*_ANSWER_OF, *"sbrq"):
            pass
        if key == "q":
            break
        if key == "r":
            print(f"\n{_RULES}")
        elif key == "b":
            at = max(0, at - 1)
        else:
            if key in _ANSWER_OF:
                given[ids[at]] = _ANSWER_OF[key]
                answers.record(path, ids[at], _ANSWER_OF[key])
            at = _next_open(ids, given, at + 1)
    note(f"{len(given.keys() & texts)} of {len(ids)} answered, saved in {path}.")


def _next_open(ids: list[str], given: answers.Answers, first: int) -> int:
    return next((at for at in range(first, len(ids)) if ids[at] not in given), len(ids))


@app.command()
def agreement(folder: Folder = Path("answers")) -> None:
    """Cohen's kappa for each pair of people, and its mean."""
    pairs = list(answers.agreements(answers.everyones(folder)))
    if not pairs:
        raise InputError(f"{folder} holds one person's answers. Agreement needs two.")
    for first, second, posts, kappa in pairs:
        figure = "undefined" if kappa is None else f"{kappa:.3f}"
        print(harmless(f"{first} and {second}: kappa {figure} on {posts} posts"))
    if defined := [pair.kappa for pair in pairs if pair.kappa is not None]:
        print(f"mean: {fmean(defined):.3f}")


@app.command()
def merge(
    posts: Posts,
    out: Annotated[Path, typer.Option("-o", "--output", metavar="OUT", help="A table to write.")],
    folder: Folder = Path("answers"),
    encoding: streams.Encoding = "utf-8",
    escape_formulas: streams.EscapeFormulas = False,
) -> None:
    """Add `disclosure` and `disputed` to the answered posts. A tie or a doubt is not a yes."""
    table_format(out)
    people = answers.everyones(folder)
    if posts.suffix.lower() in TABLES:
        table = read_table(posts, encoding)
    else:
        table = Table(str(posts), {"text": list(read_texts(posts, encoding))})
    if taken := table.find("disclosure") or table.find("disputed"):
        raise InputError(f"{posts} already has a column '{taken}'. Rename it.")
    verdicts = {
        row: verdict
        for row, text in enumerate(table.columns[table.only_text_column()])
        if isinstance(text, str) and (verdict := answers.merged(people, post_id(text)))
    }
    if not verdicts:
        raise InputError(f"No answer in {folder} is for a post of {posts}. Give the same file.")
    said, disputed = map(list, zip(*verdicts.values(), strict=True))
    result = table.with_rows(list(verdicts)).with_columns(
        {"disclosure": said, "disputed": disputed}
    )
    streams.Streams(posts, None, out, False, encoding, True).write_table(result, escape_formulas)
    note(
        f"{len(verdicts)} posts: {sum(said)} disclosures, {sum(disputed)} disputed. "
        f"{len(table) - len(verdicts)} without an answer were left out."
    )
