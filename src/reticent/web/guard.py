"""What every request passes before it is read, and what every response carries."""

import logging
from collections.abc import Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from reticent.report.pages import style

log = logging.getLogger(__name__)

LARGEST_BODY = 2_000_000  # Bytes.
_LOOPBACK = ("127.0.0.1", "localhost")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' {report}; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Guard:
    """`limits` gives the paths whose bodies may be larger."""

    def __init__(self, app: ASGIApp, port: int, limits: Mapping[str, int]) -> None:
        self._app, self._limits = app, limits
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in _LOOPBACK}
        self._headers = {
            "Content-Security-Policy": _POLICY.format(report=style()[1]),
            "Cache-Control": "no-store",
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        if scope["type"] != "http":
            return
        if refusal := self._refusal(Headers(scope=scope), scope["path"]):
            response = JSONResponse({"error": refusal[1]}, refusal[0], {"Connection": "close"})
            await response(scope, receive, send_guarded)
            return
        try:
            await self._app(scope, receive, send_guarded)
        except Exception as error:  # Its message and traceback could quote the draft.
            log.error("A request failed: %s.", type(error).__name__)

    def _refusal(self, headers: Headers, path: str) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return 403, f"This server answers only as {min(self._hosts)}."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Only the editor's own page may call this server."
        if "transfer-encoding" in headers:
            return 411, "Send the body with a Content-Length."
        limit, length = self._limits.get(path, LARGEST_BODY), headers.get("content-length", "0")
        if not length.isdecimal() or int(length) > limit:
            return 413, f"That is over the limit of {limit // 10**6} MB."
        return None
