"""Fill the templates. Everything that comes from a post is escaped."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reticent.batch.posts import Posts
from reticent.errors import InputError
from reticent.formats.dates import DATE_NAMES, moment
from reticent.formats.table import OnBadRow
from reticent.options import Options
from reticent.report import corpus, writer

_TEMPLATES = Path(__file__).parent / "templates"


def date_column(posts: Posts, wanted: str | None = None) -> str | None:
    if wanted:
        return posts.first.column(wanted, "Give --date-column one of")
    return next(filter(None, map(posts.first.find, DATE_NAMES)), None)


def dated_posts(posts: Posts, bad: OnBadRow, dates: str | None) -> list[writer.Post]:
    ids = posts.first.find("id") or ""
    return [
        writer.Post(str(row.get(ids) or number), moment(row.get(dates or "")), text)
        for number, (row, text) in enumerate(posts.of_one_writer(bad), 1)
    ]


def writer_page(posts: Sequence[writer.Post], options: Options) -> str:
    if not posts:
        raise InputError("There are no posts to report on.")
    return _filled("writer.html", writer.describe(posts, options))


def corpus_page(rows: Iterable[tuple[int, str, dict[str, Any]]], *, measured: bool) -> str:
    return _filled("corpus.html", corpus.summarise(rows, measured=measured))


@cache
def style() -> tuple[str, str]:
    """The style sheet, and the source that allows it in a Content-Security-Policy."""
    sheet = (_TEMPLATES / "report.css").read_text(encoding="utf-8")
    return sheet, f"'sha256-{base64.b64encode(hashlib.sha256(sheet.encode()).digest()).decode()}'"


def _filled(template: str, values: dict[str, Any]) -> str:
    pages = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "percent": lambda share: f"{min(max(share, 0.01), 0.99):.0%}",
        "number": "{:,}".format,
        "spoken": lambda name: name.replace("_", " "),
        "day": lambda when: f"{when.day} {when:%b %Y}",
    }
    page = pages.get_template(template).render(values, style=style())
    return page.encode("utf-8", "replace").decode().replace("\0", "\ufffd")
