"""Tables and one plot from the saved output of `reticent evaluate --json`, a file a corpus."""

import json
from pathlib import Path

import typer

from reticent.lab import plots


def main(results: list[Path], plot: Path = Path("docs/reddy-knight.svg")) -> None:
    corpora = {path.stem: json.loads(path.read_text()) for path in results}
    for corpus, rows in corpora.items():
        print(f"\n{corpus}\n\n| setting | words changed | opposite | same |\n|---|---|---|---|")
        settings: dict[str, dict[str, dict]] = {}
        for row in (row for row in rows if row["unit"] == "authors"):
            name = f"tau {row['tau']}" if row["tau"] else f"{row['method']} {row['strength']}"
            settings.setdefault(name.strip() or "unedited", {})[row["target"]] = row
        for name, by_target in settings.items():
            first = next(iter(by_target.values()))
            cells = [name, f"{by_target.get('opposite', first)['words_changed']:.1%}"]
            for target in ("opposite", "same"):
                figures = by_target.get(target, first)["profilers"].values()
                right = [each["accuracy"]["value"] for each in figures]
                cells.append(" / ".join(f"{r if target == 'same' else 1 - r:.0%}" for r in right))
            print(f"| {' | '.join(cells)} |")
    plots.save(corpora, plot)


if __name__ == "__main__":
    typer.run(main)
