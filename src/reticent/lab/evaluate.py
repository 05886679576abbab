"""Rewrite writers that nothing was trained on, and see what unseen profilers make of them."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from reticent.catalogue import Catalogue
from reticent.errors import InputError
from reticent.lab import measures
from reticent.lab.corpus import Writer, read_writers
from reticent.lab.labels import Labelling
from reticent.lab.measures import with_interval
from reticent.lab.opponents import FOLDS, one_post, train_opponents
from reticent.lab.own_trait import word_counts
from reticent.options import REDDY_KNIGHT, Options
from reticent.rewriting import aimed, chosen_edits, reading_after, substitutions
from reticent.text.edits import apply_edits
from reticent.traits.profiler import Counts, Trait
from reticent.traits.reading import read
from reticent.weights import Array
from reticent.writers import offers_for

RELATIVE_TARGETS = ("opposite", "same")  # Toward the label that a writer has not, or has.
Row = dict[str, Any]
Progress = Callable[[Iterable[Writer], int, str], Iterable[Writer]]


def evaluate(
    corpus: Path,
    options: Options,
    targets: Sequence[str],
    strengths: Sequence[str],
    *,
    tuning: bool = False,
    authors: int | None = None,
    progress: Progress = lambda writers, total, doing: writers,
    taus: Sequence[float] = (),
) -> Iterator[Row]:
    """A row for each setting and unit. `options` gives the trait, the models and the seed.

    The default method runs at each of `strengths`, and the Reddy–Knight method at each of `taus`.
    With `tuning`, the profilers learn from the part of `obfuscator` that is held back from the
    surrogate and read `dev`, so that choices made from the figures leave `test` untouched.
    """
    trait = options.traits[0]
    if len(trait.labels) > 2:
        raise InputError(f"evaluate compares two labels, and {trait.name} has {len(trait.labels)}.")
    training, tested, others = _split(corpus, trait, tuning, authors)
    if tuning and taus:
        # The stored counts include the held-back authors, from whom the profilers now learn.
        options = replace(options, models=Catalogue(options.models.folder))
        options.models.counted[trait.name] = word_counts(trait.name, trait.labels, others)
    bench = _Bench(trait, training, tested)
    units = {"authors": [w.posts for w in tested], "posts": [[one_post(w)] for w in tested]}
    for unit, originals in units.items():
        shown = [read(Counts.of(posts), [trait])[trait.name] for posts in originals]
        unedited = {"target": "unedited", "strength": "", "method": "", "tau": None, "edits": 0}
        yield unedited | bench.row(unit, originals, originals, shown)
    settings = [replace(options, method="default", strength=strength) for strength in strengths]
    for setting in settings + [replace(options, method=REDDY_KNIGHT, tau=tau) for tau in taus]:
        baseline = setting.method == REDDY_KNIGHT
        strength, tau = ("", setting.tau) if baseline else (setting.strength, None)
        made: dict[tuple[str, str], list[_Outcome]] = {}
        doing = f"Rewriting, {strength or f'tau {tau}'}"
        for number, writer in enumerate(progress(tested, len(tested), doing)):
            for unit, originals in units.items():
                wanted = [target for target in targets if (target, unit) != ("mixed", "posts")]
                aims = [target_for(writer, trait, target) for target in wanted]
                outcomes = _outcomes(originals[number], setting, aims)
                for target, outcome in zip(wanted, outcomes, strict=True):
                    made.setdefault((target, unit), []).append(outcome)
        for (target, unit), found in made.items():
            texts, after, edits = zip(*found, strict=True)
            named = {"target": target, "strength": strength, "method": setting.method, "tau": tau}
            yield named | {"edits": sum(edits)} | bench.row(unit, units[unit], texts, after, target)


_Outcome = tuple[list[str], dict[str, float], int]  # The texts, their reading, the number of edits.


def _outcomes(posts: list[str], options: Options, targets: Sequence[str]) -> Iterator[_Outcome]:
    offers = None if options.method == REDDY_KNIGHT else offers_for(posts, options)
    before = Counts.of(posts)
    for target in targets:
        aim = aimed(posts, replace(options, target=target))[0]
        edits = substitutions(posts, aim) if offers is None else chosen_edits(offers, aim)
        texts = list(map(apply_edits, posts, edits))
        reading = reading_after(before, Counts.of(texts), edits, aim)
        yield texts, reading[options.traits[0].name], sum(map(len, edits))


def target_for(writer: Writer, trait: Trait, target: str) -> str:
    if target not in RELATIVE_TARGETS:
        return target
    own = trait.labels.index(writer.labels[trait.name])
    return trait.labels[own if target == "same" else 1 - own]


def _split(
    corpus: Path, trait: Trait, tuning: bool, authors: int | None
) -> tuple[list[Writer], list[Writer], list[Writer]]:
    """Those that the profilers learn from, those that they read, and the split's other writers."""
    learn, report = ("obfuscator", "dev") if tuning else ("profiler", "test")
    labelling = Labelling.giving(trait.name, trait.labels)
    writers = [w for w in read_writers(corpus, [learn, report], [labelling]) if w.labels]
    if unknown := {writer.labels[trait.name] for writer in writers} - set(trait.labels):
        raise InputError(f"{corpus} has {trait.name} '{min(unknown)}'. Use {trait.labels}.")
    training = [w for w in writers if w.split == learn and (w.held_back or not tuning)]
    tested = [w for w in writers if w.split == report]
    if authors is not None and authors < len(tested):
        tested = random.Random(0).sample(tested, authors)
    for split, group in ((learn, training), (report, tested)):
        for label in trait.labels:
            if sum(writer.labels[trait.name] == label for writer in group) < FOLDS:
                raise InputError(
                    f"{corpus} has under {FOLDS} '{split}' authors whose {trait.name} is {label}. "
                    f"Check its '{trait.name}' column, or use more authors."
                )
    return training, tested, [w for w in writers if w.split == learn and not w.held_back]


class _Bench:
    def __init__(self, trait: Trait, training: list[Writer], tested: list[Writer]) -> None:
        self._trait, self._tested = trait, tested
        self._opponents = train_opponents(training, self._second_label(training))
        self._truth = self._second_label(tested)

    def row(
        self,
        unit: str,
        originals: Sequence[list[str]],
        texts: Sequence[list[str]],
        shown: Sequence[dict[str, float]],
        target: str = "neutral",
    ) -> Row:
        pairs = [p for both in zip(originals, texts, strict=True) for p in zip(*both, strict=True)]
        changed = sum(measures.words_changed(*pair) for pair in pairs if pair[0] != pair[1])
        ours = np.array([reading[self._trait.labels[1]] for reading in shown])
        profilers = {}
        for name, opponent in self._opponents.items():
            probability = opponent.probabilities(["\n".join(posts) for posts in texts], unit)
            profilers[name] = self._figures(probability, target)
            if target == "mixed":
                profilers[name]["smaller_side"] = self._smaller_side(name, texts)
                profilers[name]["smaller_side_before"] = self._smaller_side(name, originals)
        return {
            "trait": self._trait.name,
            "unit": unit,
            "count": len(texts),
            "words_changed": round(changed / max(1, sum(len(a.split()) for a, _ in pairs)), 4),
            "profilers": profilers,
            "reading": {
                "auc": with_interval(measures.auc, self._truth, ours),
                "confidence": round(measures.confidence(self._truth, ours), 4),
                "calibration_error": round(measures.calibration_error(self._truth, ours), 4),
            },
        }

    def _figures(self, probability: Array, target: str) -> Row:
        wanted = (measures.accuracy, measures.auc, measures.confidently_right)
        figures = {m.__name__: with_interval(m, self._truth, probability) for m in wanted}
        if target not in ("neutral", "mixed"):
            aims = [target_for(writer, self._trait, target) for writer in self._tested]
            taken = (probability > 0.5) == (np.array(aims) == self._trait.labels[1])
            figures["taken_for_target"] = with_interval(measures.balanced_mean, self._truth, taken)
        return figures

    def _smaller_side(self, name: str, writers: Sequence[list[str]]) -> measures.Figure | None:
        """The share of a writer's posts read as their rarer label: a half is an even division."""
        several = [posts for posts in writers if len(posts) > 1]
        if not several:
            return None
        every = [post for posts in several for post in posts]
        second = self._opponents[name].probabilities(every, "posts") > 0.5
        shares = np.array(
            [s.mean() for s in np.split(second, np.cumsum([*map(len, several)])[:-1])]
        )
        smaller = np.minimum(shares, 1 - shares)
        return with_interval(lambda _, values: float(values.mean()), np.ones(len(shares)), smaller)

    def _second_label(self, writers: Sequence[Writer]) -> Array:
        return np.array([w.labels[self._trait.name] == self._trait.labels[1] for w in writers])
