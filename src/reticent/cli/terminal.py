"""Put text on a terminal without letting it drive the terminal."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TimeRemainingColumn, track
from rich.text import Text

T = TypeVar("T")

_CONTROL = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]|\r(?!\n)"
)


def harmless(text: str) -> str:
    """The text with control characters spelled out as JSON escapes."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def note(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def key_press() -> str:
    """One key without Enter, or one character of piped input. Empty at the end of the input."""
    sys.stdout.flush()
    try:
        return (typer.getchar() if sys.stdin.isatty() else sys.stdin.read(1)).lower()
    except (EOFError, KeyboardInterrupt):
        return ""


def progress(items: Iterable[T], total: int, doing: str) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    return track(items, doing, total=total, console=Console(stderr=True), transient=True)


class _Rate(ProgressColumn):
    def render(self, task: Task) -> Text:
        total = f" of {task.total:,.0f}" if task.total else ""
        return Text(f"{task.completed:,.0f}{total} posts, {task.speed or 0:,.0f} a second")


@contextmanager
def counting(doing: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar with the rate and the time left, on a terminal. Gives the way to advance it."""
    columns = doing, BarColumn(12), _Rate(), TimeRemainingColumn()
    hidden = not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as bar:
        yield partial(bar.advance, bar.add_task(doing, total=total))
