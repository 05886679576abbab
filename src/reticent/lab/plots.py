"""Success against the share of words changed, for both methods."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from reticent.errors import InputError
from reticent.files import replacing
from reticent.lab.evaluate import Row

_FORMATS = (".svg", ".png", ".pdf")
_COLOURS = {"default": "#0b6e99", "reddy-knight": "#c2570c"}


def refuse_unfit(path: Path, targets: Sequence[str]) -> None:
    if path.suffix.lower() not in _FORMATS or not path.parent.is_dir():
        raise InputError(f"Give --plot a name in {', '.join(_FORMATS)}, in a folder that exists.")
    if not set(targets) - {"neutral", "mixed"}:
        raise InputError("--plot shows how many are taken for a label. Give --as opposite.")


def save(corpora: dict[str, Sequence[Row]], path: Path) -> None:
    """A panel for each corpus and profiler, from the rows of `evaluate` for whole authors."""
    profilers = list(next(iter(corpora.values()))[0]["profilers"])
    figure = Figure(figsize=(5 * len(profilers), 3.6 * len(corpora)), layout="constrained")
    panels = figure.subplots(len(corpora), len(profilers), squeeze=False, sharey=True)
    for (corpus, rows), across in zip(corpora.items(), panels, strict=True):
        for profiler, panel in zip(profilers, across, strict=True):
            _draw(panel, [row for row in rows if row["unit"] == "authors"], profiler)
            panel.set_title(f"{corpus}, {profiler}", parse_math=False)
        across[0].set_ylabel("authors taken for the target")
    panels[0][0].legend(fontsize="small", loc="lower right")
    with rc_context({"svg.fonttype": "none"}), replacing(path) as file:
        figure.savefig(file, format=path.suffix.lower()[1:], dpi=120)


def _draw(panel: Any, rows: Sequence[Row], profiler: str) -> None:
    accuracy = rows[0]["profilers"][profiler]["accuracy"]["value"]
    unedited = {"same": accuracy, "opposite": 1 - accuracy}
    lines: dict[tuple[str, str], list[Row]] = {}
    for row in sorted(rows, key=lambda row: row["words_changed"]):
        if "taken_for_target" in row["profilers"][profiler]:
            lines.setdefault((row["method"], row["target"]), []).append(row)
    for (method, target), points in sorted(lines.items()):
        changed = [row["words_changed"] for row in points]
        figures = [row["profilers"][profiler]["taken_for_target"] for row in points]
        value, low, high = ([f[part] for f in figures] for part in ("value", "low", "high"))
        colour, dashes = _COLOURS[method], "--" if target == "same" else "-"
        start = ([0], [unedited[target]]) if target in unedited else ([], [])
        line = [*start[0], *changed], [*start[1], *value]
        panel.plot(*line, dashes, marker="o", ms=4, color=colour, label=f"{method}, {target}")
        panel.vlines(changed, low, high, color=colour, alpha=0.5, linewidth=1)
        for row, *place in zip(points, changed, value, strict=True):
            if target != "same":
                name, shift = (row["strength"], -6) if row["strength"] else (row["tau"], 6)
                panel.annotate(name, place, (shift, -shift), textcoords="offset points",
                               ha="left" if shift > 0 else "right", va="center", size=8,
                               color=colour)  # fmt: skip
    panel.axhline(0.5, color="0.7", linewidth=0.8, zorder=0)
    panel.margins(x=0.08)
    panel.set(xlabel="words changed", ylim=(0, 1.02))
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
