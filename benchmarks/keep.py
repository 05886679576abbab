"""Hard cases (text, keep, never) at every setting, and with each judged candidate forced."""

from itertools import product
from pathlib import Path

import typer

import reticent
from reticent.formats import read_table
from reticent.rewriter.offers import offer
from reticent.rewriter.rules import STRENGTHS
from reticent.text.edits import apply_edits

TARGETS = ("neutral", "mixed", "female", "male", "under_30", "30_and_over")


def main(cases: Path) -> None:
    rows, failed = list(read_table(cases).records()), 0
    for case in rows:
        text = case["text"]
        outputs = {apply_edits(text, [c.edit]) for c in offer(text, "strong").candidates}
        for target, strength in product(TARGETS, STRENGTHS):
            outputs.add(reticent.rewrite(text, target=target, strength=strength).text)
        wrong = [
            output
            for output in outputs
            if any(kept not in output for kept in case["keep"])
            or any(never.lower() in output.lower() for never in case["never"])
        ]
        if wrong:
            failed += 1
            print(f"{case['why']}: {wrong}")
    print(f"{len(rows) - failed} of {len(rows)} cases hold")
    raise typer.Exit(bool(failed))


if __name__ == "__main__":
    typer.run(main)
