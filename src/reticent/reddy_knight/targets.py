"""Toward a label, as the paper has it; and from that, `mixed` and `neutral`."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

import numpy as np

from reticent.reddy_knight.substitution import Substituter, Substitution
from reticent.rewriter.targets import deal, mixable_parts
from reticent.text.edits import Edit, apply_edits
from reticent.text.protect import Mask, kept_spans
from reticent.traits.profiler import Counts, Role, Trait

DEFAULT_TAU = 0.68  # The highest at which 60% of dev bloggers are taken for the opposite label.

Toward = Callable[[Trait, str], Substituter]
Placed = tuple[int, Substitution]  # With the number of its post.


def substitute(
    posts: Sequence[str],
    target: str,
    traits: Sequence[Trait],
    toward: Toward,
    keep: Sequence[str],
    history: Counts | None = None,
) -> list[list[Edit]]:
    """Each post's edits in order. A token that was replaced for one trait stays so."""
    edits: list[list[Edit]] = [[] for _ in posts]
    kept = [Mask(len(post), kept_spans(post, keep)) for post in posts]
    for trait in traits:

        def every(label: str, trait: Trait = trait) -> list[Placed]:
            found = map(toward(trait, label).substitutions, posts, kept)
            return [(number, one) for number, post in enumerate(found) for one in post]

        if target == "neutral":
            chosen = _until_even(posts, edits, trait, every, history)
        elif target == "mixed":
            chosen = _mixed(posts, trait, every)
        else:
            chosen = every(target)
        for number, (edit, _) in chosen:
            edits[number].append(edit)
            kept[number].add(edit.start, edit.end)
    return [sorted(post, key=lambda edit: edit.start) for post in edits]


def _until_even(
    posts: Sequence[str],
    made: Sequence[list[Edit]],
    trait: Trait,
    every: Callable[[str], list[Placed]],
    history: Counts | None,
) -> list[Placed]:
    """Toward the least likely label, most similar words first, until it ties with the likeliest."""

    def odds(further: Sequence[Placed]) -> list[float]:
        edits = [list(post) for post in made]
        for number, (edit, _) in further:
            edits[number].append(edit)
        counts = Counts.of(list(map(apply_edits, posts, edits))).following(history)
        return [0, *trait.log_odds(counts, Role.SURROGATE)]

    start = odds([])
    least, most = int(np.argmin(start)), int(np.argmax(start))
    ranked = sorted(every(trait.labels[least]), key=lambda placed: -placed[1].syn_sem)

    def is_even(count: int) -> bool:
        now = odds(ranked[:count])
        return now[least] >= now[most]

    return ranked[: bisect_left(range(len(ranked)), True, key=is_even)]


def _mixed(
    posts: Sequence[str], trait: Trait, every: Callable[[str], list[Placed]]
) -> list[Placed]:
    parts = mixable_parts(posts)
    leans = [trait.log_odds(Counts.of([posts[n][a:b]]), Role.SURROGATE) for n, a, b in parts]
    dealt = deal(leans, len(trait.labels))
    chosen = []
    for label in sorted(set(dealt)):
        own = [Mask(len(post)) for post in posts]
        for (number, start, end), given in zip(parts, dealt, strict=True):
            if given == label:
                own[number].add(start, end)
        found = every(trait.labels[label])
        chosen += [(n, one) for n, one in found if own[n].touches(one.edit.start, one.edit.end)]
    return chosen
