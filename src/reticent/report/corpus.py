"""Counts and trends of disclosures in a corpus. It holds no text, no author and no small cell."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from reticent.disclosure.kinds import DISCLOSING
from reticent.disclosure.prevalence import Estimate, estimates, group_of
from reticent.formats.dates import moment

SMALLEST_CELL = 10
_MOST_MONTHS = 36
UNDATED = "no date"


@dataclass
class _Cell:
    posts: int = 0
    some: set[int] = field(default_factory=set)  # Of its writers, as many as hiding needs.

    @property
    def writers(self) -> int:
        return len(self.some)

    def add(self, writer: int) -> None:
        self.posts += 1
        if self.writers < SMALLEST_CELL:
            self.some.add(writer)


@dataclass
class _Period:
    every: _Cell = field(default_factory=_Cell)
    flagged: _Cell = field(default_factory=_Cell)
    rest: _Cell = field(default_factory=_Cell)
    groups: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Row:
    """None stands for a hidden cell."""

    name: str
    posts: int | None
    flagged: int | None = None
    estimate: Estimate | None = None


def summarise(rows: Iterable[tuple[int, str, dict[str, Any]]], *, measured: bool) -> dict[str, Any]:
    """From each post's writer, date and scan. Only a `measured` detector gets estimates."""
    kinds: dict[str, _Cell] = defaultdict(_Cell)
    periods: dict[str, _Period] = defaultdict(_Period)
    for writer, date, scan in rows:
        kinds[scan["kind"]].add(writer)
        when = moment(date) if date else None
        for name in ("", *([f"{when:%Y}", f"{when:%Y-%m}"] if when else [UNDATED])):
            period = periods[name]
            period.every.add(writer)
            (period.flagged if scan["kind"] in DISCLOSING else period.rest).add(writer)
            period.groups[group_of(scan["kind"], scan["long"])] += 1
    whole = periods.pop("", _Period())
    total = _rows({"All posts": whole}, measured)[0]
    by_kind = estimates(whole.groups) if measured else {}
    own = sorted(by_kind.keys() - {"all"} or kinds.keys() & DISCLOSING, reverse=True)
    shown = {
        **_shown({kind: kinds[kind] for kind in own}),
        **_shown({kind: kinds[kind] for kind in sorted(kinds) if kind not in DISCLOSING}),
    }
    if total.flagged is None:  # The kinds would add up to it.
        shown = dict.fromkeys(own)
    trend = _rows(_by_month_or_year(periods), measured) if total.flagged is not None else []
    shares = [
        (row.estimate.high if row.estimate else row.flagged) / row.posts
        for row in trend
        if row.flagged and row.posts
    ]
    return {
        "peak": _round_up(max(shares, default=0)),
        "total": total,
        "kinds": [Row(kind, n, n, by_kind.get(kind) if n else None) for kind, n in shown.items()],
        "trend": trend if any(row.name != UNDATED for row in trend) else [],
        "measured": measured,
        "smallest": SMALLEST_CELL,
    }


def _round_up(share: float) -> float:
    """The top of the chart's axis."""
    tops = (step * 10**power for power in range(-6, 1) for step in (1, 2, 4, 6, 8))
    return float(next(top for top in tops if top >= share)) if share else 0


def _by_month_or_year(periods: dict[str, _Period]) -> dict[str, _Period]:
    """By month, unless that makes too many rows or hides most of them."""
    years = {name: periods[name] for name in sorted(periods) if "-" not in name}
    months = {name: periods[name] for name in sorted(periods) if not name.isdigit()}
    legible = sum(period.flagged.writers >= SMALLEST_CELL for period in months.values())
    if len(months) <= _MOST_MONTHS and (legible * 2 >= len(months) or len(years) < 3):
        return months
    return years


def _rows(periods: dict[str, _Period], measured: bool) -> list[Row]:
    posts = _shown({name: period.every for name, period in periods.items()})
    small = {n for n, p in periods.items() if posts[n] is None or p.rest.writers < SMALLEST_CELL}
    flagged = _shown({name: period.flagged for name, period in periods.items()}, small)
    return [
        Row(
            name,
            posts[name],
            flagged[name],
            estimates(period.groups)["all"] if measured and flagged[name] else None,
        )
        for name, period in periods.items()
    ]


def _shown(cells: dict[str, _Cell], hidden: Iterable[str] = ()) -> dict[str, int | None]:
    """Cells that add up to a total. More are hidden until the total gives no small one away."""
    hidden = {*hidden, *(name for name, cell in cells.items() if cell.writers < SMALLEST_CELL)}
    for name in sorted(cells, key=lambda name: cells[name].posts):
        writers = {writer for each in hidden for writer in cells[each].some}
        if hidden and (len(hidden) == 1 or len(writers) < SMALLEST_CELL):
            hidden.add(name)
    return {name: None if name in hidden else cell.posts for name, cell in cells.items()}
