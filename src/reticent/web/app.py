"""The routes. Drafts are held in memory only, and never logged."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, is_dataclass, replace
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp

from reticent.api import with_history
from reticent.batch.posts import Posts
from reticent.checking import check_writer
from reticent.errors import InputError
from reticent.files import Upload, read_lines
from reticent.formats.json_records import to_json
from reticent.formats.sources import recognise
from reticent.formats.table import refuse_row
from reticent.memory import Memory
from reticent.options import Options
from reticent.report import pages
from reticent.report.writer import Post, paragraphs_as_posts
from reticent.results import Checks, Rewrites
from reticent.rewriting import rewrite_writer
from reticent.traits.profiler import Counts
from reticent.web import drafts
from reticent.web.guard import Guard
from reticent.web.requests import Checking, Draft, Forgetting, Rewriting

LARGEST_EXPORT = 200_000_000  # Bytes.
_HISTORIES = 8
_STATIC = Path(__file__).parent / "static"


class _Server:
    def __init__(self, models: Path | None, rules: Sequence[Path]) -> None:
        self._given = Options.of(models=models, rules=rules)
        self._models = models
        self._memory = Memory()
        self._histories: dict[str, Counts | None] = {}  # Counts of hashed features, not text.

    def check(self, body: Checking) -> Response:
        with self._memory.opened():
            options = self._options(body).for_checking(body.traits)
            return _results(body, check_writer(_posts(body), options))

    def rewrite(self, body: Rewriting) -> Response:
        with self._memory.opened():
            return _results(body, rewrite_writer(_posts(body), self._options(body)))

    def draft(self, body: Draft) -> Response:
        with self._memory.opened():
            return _json(drafts.checked(body.text, self._options(body).for_checking(())))

    def revision(self, body: Draft) -> Response:
        with self._memory.opened():
            return _json(drafts.revised(body.text, self._options(body)))

    def readings(self, body: Draft) -> Response:
        return _json(drafts.readings(body.text, body.choices, self._options(body)))

    def setup(self) -> Response:
        traits = {name: trait.labels for name, trait in self._given.models.traits.items()}
        return _json({"traits": traits, "largest_export": LARGEST_EXPORT})

    def forget(self, body: Forgetting) -> Response:
        self._memory = Memory()  # A request under way can refill only the old one.
        self._histories.pop(body.token or "", None)
        return _json({})

    async def history(self, request: Request) -> Response:
        posts = await _uploaded(request)
        options = await run_in_threadpool(with_history, self._given, [post.text for post in posts])
        token = secrets.token_urlsafe()
        self._histories = dict([*self._histories.items(), (token, options.history)][-_HISTORIES:])
        return _json({"token": token, "posts": len(posts)})

    async def report(self, request: Request) -> Response:
        posts, options = await _uploaded(request), self._given.for_checking(())
        return _json({"page": await run_in_threadpool(pages.writer_page, posts, options)})

    def _options(self, body: Checking) -> Options:
        options = replace(Options.of(**body.options(), models=self._models), own=self._given.own)
        if not isinstance(body, Draft) or not body.token:
            return with_history(options, body.history)
        if body.token not in self._histories:
            raise InputError("Your earlier posts are no longer loaded. Remove or add them again.")
        return replace(options, history=self._histories[body.token])


def application(port: int, models: Path | None = None, rules: Sequence[Path] = ()) -> ASGIApp:
    server, app = _Server(models, rules), FastAPI(openapi_url=None)
    app.post("/api/check")(server.check)
    app.post("/api/rewrite")(server.rewrite)
    app.get("/editor/setup")(server.setup)
    for name in ("draft", "revision", "readings", "forget", "history", "report"):
        app.post(f"/editor/{name}")(getattr(server, name))
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    for kind in (InputError, RequestValidationError, Exception):
        app.add_exception_handler(kind, _refused)
    return Guard(app, port, dict.fromkeys(("/editor/history", "/editor/report"), LARGEST_EXPORT))


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, InputError):
        return _json({"error": str(error)}, 400)
    if isinstance(error, RequestValidationError):  # Its own answer would repeat the text.
        first = error.errors()[0]
        advice = 'Send JSON such as {"text": "..."}, as application/json.'
        return _json({"error": f"{first['loc'][:2][-1]}: {first['msg']}. {advice}"}, 400)
    return _json({"error": "Something went wrong in reticent. Your text is unchanged."}, 500)


async def _uploaded(request: Request) -> list[Post]:
    name = PurePath(unquote(request.headers.get("x-file-name", "export"))).name
    return await run_in_threadpool(_posts_in, Upload(name, await request.body()))


def _posts_in(upload: Upload) -> list[Post]:
    if source := recognise(upload):
        posts = Posts.of(source, refuse_row)
        found = pages.dated_posts(posts, refuse_row, pages.date_column(posts))
    else:
        found = paragraphs_as_posts("".join(read_lines(upload)))
    if not found:
        raise InputError(f"{upload} holds no posts.")
    return found


def _posts(body: Checking) -> list[str]:
    return [body.text] if isinstance(body.text, str) else body.text


def _results(body: Checking, results: Checks | Rewrites) -> Response:
    if isinstance(body.text, str):
        return _json(results[0].to_dict())
    whole = {name: asdict(v) if is_dataclass(v) else v for name, v in vars(results).items()}  # type: ignore[arg-type]
    return _json(whole | {"posts": [post.to_dict() for post in results]})


def _json(value: Any, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")
