"""`reticent serve`."""

import errno
import gc
import socket
import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Annotated

import typer

from reticent.api import check
from reticent.cli import streams
from reticent.cli.terminal import note
from reticent.errors import InputError

_HOST = "127.0.0.1"
_LOADS_EVERY_MODEL = (
    "I really love my job in Tulsa. Das ist gut. Write to a@b.org or 020 7946 0958."
)


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any that is free.")
    ] = 8765,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    models: streams.Models = None,
    rules: streams.Rules = None,
) -> None:
    """Open the editor in your browser. It listens on this machine only."""
    import uvicorn
    from threadpoolctl import threadpool_limits

    from reticent.web.app import application

    try:
        listening = socket.create_server((_HOST, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise InputError(f"Port {port} {cause}. Choose another with --port.") from None
    with listening:
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listening.getsockname()[1]
        app = application(port, models, rules or ())
        check(_LOADS_EVERY_MODEL, models=models)
        threadpool_limits(1, "blas")  # Its idle threads spin, and slow the networks.
        gc.freeze()  # Else each collection walks the rules and the gazetteer, and a check stalls.
        address = f"http://{_HOST}:{port}/"
        print(address, flush=True)
        note("The editor is at that address, on this machine only. Press Ctrl-C to stop it.")
        if not no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            app,
            access_log=False,
            log_level="error",
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listening])
