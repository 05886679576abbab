"""The shipped profilers on excerpts of the test authors, from a tweet's length upward."""

from pathlib import Path

import numpy as np
import typer

from reticent.lab import measures
from reticent.lab.corpus import read_writers
from reticent.lab.train_traits import excerpt
from reticent.traits.profiler import Counts, shipped_traits
from reticent.traits.reading import read

MEASURES = (measures.auc, measures.accuracy, measures.confidence, measures.calibration_error)


def main(corpus: Path) -> None:
    writers = read_writers(corpus, ["test"])
    print("| trait | words | authors | AUC | accuracy | mean confidence | calibration error |")
    print("|---" * 7 + "|")
    for name, trait in shipped_traits().items():
        for words in (10, 20, 50, 200, 1000, None):
            texts = [(w, excerpt(w, words) if words else w.text) for w in writers]
            texts = [(writer, text) for writer, text in texts if text and name in writer.labels]
            if len(texts) >= 50:
                label = trait.labels[1]
                truth = np.array([writer.labels[name] == label for writer, _ in texts])
                shown = np.array([read(Counts.of([t]), [trait])[name][label] for _, t in texts])
                figures = " | ".join(f"{measure(truth, shown):.3f}" for measure in MEASURES)
                print(f"| {name} | {words or 'all'} | {len(texts)} | {figures} |")


if __name__ == "__main__":
    typer.run(main)
