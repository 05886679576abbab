"""SimLex-999 for both sets of vectors, and the neighbours of a word."""

from pathlib import Path

import numpy as np
import typer
from scipy.stats import spearmanr

from reticent.catalogue import catalogue
from reticent.lab.measures import with_interval


def main(simlex: Path, models: Path | None = None, word: str = "eating") -> None:
    """SIMLEX has two words and their rating a line."""
    vectors = catalogue(models).vectors
    rated = [line.lower().split() for line in simlex.read_text().splitlines() if line.strip()]
    known = [row for row in rated if row[0] in vectors.rows and row[1] in vectors.rows]
    first, second = ([vectors.rows[row[side]] for row in known] for side in (0, 1))
    ratings = np.array([float(row[2]) for row in known])
    print(f"{len(vectors.words)} words; {len(known)} of {len(rated)} pairs have vectors")
    for name, rows in (("dependency", vectors.dependency), ("window", vectors.window)):
        cosines = (rows[first] * rows[second]).sum(axis=1)
        rho = with_interval(
            lambda _, a, b: float(spearmanr(a, b)[0]), np.ones(len(known)), ratings, cosines
        )
        nearest = np.argsort(-rows @ rows[vectors.rows[word]])[1:7]
        print(f"{name}: Spearman {rho}; {word}: {', '.join(vectors.words[n] for n in nearest)}")


if __name__ == "__main__":
    typer.run(main)
