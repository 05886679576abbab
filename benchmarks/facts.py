"""The shipped tagger's spans, and what generalising leaves of the names and of the disclosures."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer

import reticent
from reticent.disclosure.detector import Scan, shipped_network
from reticent.facts.kinds import NAMED, STATED, TAGGED, Fact
from reticent.formats import read_table
from reticent.lab.disclosure.labelled import read_labelled
from reticent.lab.facts import scores
from reticent.lab.facts.labelled import by_post_id, read_marked
from reticent.lab.measures import share, with_interval
from reticent.text.phrases import Phrases
from reticent.text.tokens import fold
from reticent.weights import Array


def found_in(texts: Sequence[str]) -> list[list[Fact]]:
    checks = (reticent.check(text, strength="light").findings for text in texts)
    return [[Fact(f.start, f.end, f.kind) for f in post if f.kind in TAGGED] for post in checks]


def recased(text: str, upper: bool) -> str:
    changed = (letter.upper() if upper else letter.lower() for letter in text)
    return "".join(new if len(new) == 1 else old for old, new in zip(text, changed, strict=True))


def report(name: str, rows: Array) -> None:
    figures = [
        "{value:.3f} [{low:.3f}, {high:.3f}]".format(
            **with_interval(lambda _, some, m=measure: m(some), np.ones(len(rows)), rows)
        )
        for measure in (scores.precision, scores.recall, scores.f_score)
    ]
    print(f"| {name} | {rows[:, 3].sum()} | {' | '.join(figures)} |", flush=True)


def count(name: str, hits: Sequence[bool]) -> None:
    print(f"{name}: {sum(hits)} of {len(hits)}, {share(np.array(hits))}", flush=True)


def generalised(text: str) -> reticent.Rewrite:
    return reticent.rewrite(text, facts="generalise")


def is_flagged(text: str) -> bool:
    return Scan(shipped_network(), text).disclosure.probability >= 0.5


def main(data: Path, cases: Path | None = None, split: str = "test") -> None:
    posts = read_marked(data / "facts.jsonl")[split]
    texts, marked = [post.text for post in posts], [post.facts for post in posts]
    found = found_in(texts)
    print("| spans | marked | precision | recall | F1 |\n|---|---|---|---|---|")
    report("the ten kinds, any overlap", scores.tallies(marked, found, STATED, STATED))
    report("exact bounds and kind", scores.tallies(marked, found, STATED, STATED, exact=True))
    report("names, places and organisations", scores.tallies(marked, found, NAMED, STATED))
    for name, upper in (("in capitals", True), ("in lower case", False)):
        again = found_in([recased(text, upper) for text in texts])
        report(f"the ten kinds, {name}", scores.tallies(marked, again, STATED, STATED))
        report(
            f"names, places, organisations, {name}", scores.tallies(marked, again, NAMED, STATED)
        )
    for kind in STATED:
        report(f"`{kind}`", scores.tallies(marked, found, [kind], [kind]))
    accounts = [
        p.text for p in getattr(read_labelled(data / "disclosure.parquet"), split) if p.disclosure
    ]
    others = list(by_post_id(Path("data/other_person_labels.tsv"), accounts))
    theirs, kind = found_in([post.text for post in others]), ["other_person"]
    report("`other_person`", scores.tallies([post.facts for post in others], theirs, kind, kind))

    results = list(map(generalised, texts))
    named = [
        (fold(post.text[start:end]), result.text)
        for post, result in zip(posts, results, strict=True)
        for start, end, kind, _ in post.facts
        if kind in NAMED
    ]
    count("named facts still present", [any(Phrases([n]).find(text)) for n, text in named])
    edits = [edit for result in results for edit in result.edits if edit.kind != "style"]
    count("replacements that are placeholders", ["[" in edit.after for edit in edits])
    before = np.array([is_flagged(text) for text in accounts])
    after = np.array([is_flagged(generalised(text).text) for text in accounts])
    count("recognised disclosures that still are", after[before].tolist())
    print(f"of all {len(accounts)} disclosures: {before.sum()} before, {after.sum()} after")
    if cases:
        rows = list(read_table(cases).records())
        said = [
            [
                {"kind": f.kind, "text": f.text}
                for f in reticent.check(row["text"]).findings
                if f.kind in (*TAGGED, "contact")
            ]
            for row in rows
        ]
        count("cases right", [own == row["facts"] for own, row in zip(said, rows, strict=True)])


if __name__ == "__main__":
    typer.run(main)
