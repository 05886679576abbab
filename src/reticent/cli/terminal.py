"""Put text on a terminal without letting it drive the terminal."""

import re
import sys
from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")

_CONTROL = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]|\r(?!\n)"
)


def harmless(text: str) -> str:
    """The text with control characters spelled out as JSON escapes."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def note(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def progress(items: Iterable[T], total: int, doing: str) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    return track(items, doing, total=total, console=Console(stderr=True), transient=True)
