"""Train all that one trait needs, from a user's table, into a models folder."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from reticent.catalogue import TRAIT_FILE, WORDS_FILE
from reticent.errors import InputError
from reticent.lab.corpus import Writer
from reticent.lab.labels import Labelling
from reticent.lab.train_traits import train_trait
from reticent.reddy_knight.association import WordCounts
from reticent.traits.profiler import Counts, Role, Trait

FEWEST_AUTHORS, MOST_LABELS = 10, 20
_RESERVED = ("neutral", "mixed", "same", "opposite")


def checked_labels(path: Path, writers: Sequence[Writer], labelling: Labelling) -> tuple[str, ...]:
    sizes, column = Counter(writer.labels[labelling.trait] for writer in writers), labelling.column
    if not sizes:
        raise InputError(
            f"{path} has no training rows with both a text and a label in '{column}'. Where there "
            "is a column of splits, only 'obfuscator' and 'train' are learnt from."
        )
    if len(sizes) == 1:
        raise InputError(f"'{column}' has one label, {min(sizes)}. A trait needs two or more.")
    if len(sizes) > MOST_LABELS:
        raise InputError(
            f"'{column}' has {len(sizes)} labels, and the limit is {MOST_LABELS}. Merge some, or "
            "put numbers into bands with --cut."
        )
    for label, size in sizes.items():
        if label in _RESERVED:
            raise InputError(f"The label '{label}' is also the name of a target. Rename it.")
        if size < FEWEST_AUTHORS:
            raise InputError(
                f"{path} has too few authors: {size} labelled '{label}' to learn from, and each "
                f"label needs {FEWEST_AUTHORS}. A useful profiler takes hundreds."
            )
    return labelling.ordered(set(sizes))


def word_counts(name: str, labels: Sequence[str], writers: Sequence[Writer]) -> WordCounts:
    return WordCounts.of(labels, ((writer.labels[name], writer.posts) for writer in writers))


def train_own(name: str, labels: tuple[str, ...], writers: Sequence[Writer], folder: Path) -> Trait:
    trait = train_trait(name, labels, writers)
    word_counts(name, labels, writers).save(folder / WORDS_FILE.format(name))
    trait.save(folder / TRAIT_FILE.format(name))
    return trait


def held_back_accuracy(trait: Trait, writers: Sequence[Writer]) -> float:
    """The surrogate's, on the authors that it never saw, with every label weighing the same."""
    hits: dict[str, list[bool]] = {}
    for writer in writers:
        if writer.held_back:
            odds = np.append(0, trait.log_odds(Counts.of(writer.posts), Role.SURROGATE))
            label = writer.labels[trait.name]
            hits.setdefault(label, []).append(trait.labels[odds.argmax()] == label)
    return float(np.mean([np.mean(of_label) for of_label in hits.values()]))
