"""Dates as the platforms and databases write them."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

DATE_NAMES = ("date", "created_at", "created_utc", "created", "published", "timestamp", "time")
_YEAR_FIRST = re.compile(r"(\d{4})[/.](\d\d)[/.](\d\d)")
_X_FORMAT = "%a %b %d %H:%M:%S %z %Y"
_MONTH_NAMED = ("%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y", "%d,%B,%Y")


def moment(cell: Any) -> datetime | None:
    """In UTC. None for anything unclear, such as 01/02/2024."""
    text = _YEAR_FIRST.sub(r"\1-\2-\3", " ".join(str(cell).split()).removesuffix(" UTC"))
    with suppress(ValueError, OverflowError):
        if epoch := re.fullmatch(r"(\d{9,10})(?:\d{3}|\.\d+)?", text):
            return datetime.fromtimestamp(int(epoch[1]), UTC)
        return _in_utc(datetime.fromisoformat(text))
    for form in (_X_FORMAT, *_MONTH_NAMED):
        with suppress(ValueError, OverflowError):
            return _in_utc(datetime.strptime(text, form))
    return None


def _in_utc(when: datetime) -> datetime:
    return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
