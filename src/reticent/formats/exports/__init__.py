"""The platforms' exports. Each is one writer's, and yields id, date and text."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from reticent.formats.dates import moment

Files = Iterable[tuple[PurePosixPath, str]]  # Each wanted file's name and text.
Post = dict[str, Any]


def post(identifier: Any, date: Any, *texts: Any) -> Post:
    when = moment(date)
    return {
        "id": None if identifier is None else str(identifier),
        "date": when.strftime("%Y-%m-%dT%H:%M:%SZ") if when else None,
        "text": "\n\n".join(text for text in texts if isinstance(text, str) and text.strip()),
    }
