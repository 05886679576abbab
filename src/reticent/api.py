"""`check()` and `rewrite()`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import overload

from reticent.checking import check_writer
from reticent.options import Folder, Names, Options, Paths
from reticent.results import Check, Checks, Rewrite, Rewrites
from reticent.rewriting import NOTHING_TO_MIX, PUSHED, rewrite_offers, rewrite_writer
from reticent.traits.profiler import Counts
from reticent.writers import LONGEST_TEXT, NOT_ENGLISH, offers_for, refuse_long

__all__ = [
    "LONGEST_TEXT",
    "NOTHING_TO_MIX",
    "NOT_ENGLISH",
    "PUSHED",
    "check",
    "check_writer",
    "offers_for",
    "rewrite",
    "rewrite_offers",
    "rewrite_writer",
]


@overload
def check(  # type: ignore[overload-overlap]
    text: str,
    *,
    strength: str = ...,
    traits: Names = ...,
    keep: Names = ...,
    rules: Paths = ...,
    models: Folder = ...,
    history: Names = ...,
) -> Check: ...
@overload
def check(
    text: Iterable[str],
    *,
    strength: str = ...,
    traits: Names = ...,
    keep: Names = ...,
    rules: Paths = ...,
    models: Folder = ...,
    history: Names = ...,
) -> Checks: ...
def check(
    text: str | Iterable[str],
    *,
    strength: str = "standard",
    traits: Names = (),
    keep: Names = (),
    rules: Paths = (),
    models: Folder = None,
    history: Names = (),
) -> Check | Checks:
    """How a profiler would read a text, or a list of one writer's posts, and what it gives away.

    Findings are for `traits` (all unless given), with the suggestions that `strength` allows.
    `models` names a folder that `reticent train` wrote, whose models are then used.
    `history` is the writer's earlier posts, which are then read together with the text.
    """
    options = Options.of(strength=strength, traits=traits, keep=keep, rules=rules, models=models)
    results = check_writer(_posts(text), with_history(options.for_checking(traits), history))
    return results[0] if isinstance(text, str) else results


@overload
def rewrite(  # type: ignore[overload-overlap]
    text: str,
    *,
    target: str = ...,
    strength: str = ...,
    traits: Names = ...,
    keep: Names = ...,
    seed: int = ...,
    rules: Paths = ...,
    models: Folder = ...,
    history: Names = ...,
    method: str = ...,
    tau: float | None = ...,
    facts: str = ...,
) -> Rewrite: ...
@overload
def rewrite(
    text: Iterable[str],
    *,
    target: str = ...,
    strength: str = ...,
    traits: Names = ...,
    keep: Names = ...,
    seed: int = ...,
    rules: Paths = ...,
    models: Folder = ...,
    history: Names = ...,
    method: str = ...,
    tau: float | None = ...,
    facts: str = ...,
) -> Rewrites: ...
def rewrite(
    text: str | Iterable[str],
    *,
    target: str = "neutral",
    strength: str = "standard",
    traits: Names = (),
    keep: Names = (),
    seed: int = 0,
    rules: Paths = (),
    models: Folder = None,
    history: Names = (),
    method: str = "default",
    tau: float | None = None,
    facts: str = "keep",
) -> Rewrite | Rewrites:
    """Change the telling words of a text, or of a list of one writer's posts, but not its meaning.

    `target` is "neutral", "mixed" or a label. The first two work on `traits` (gender unless given).
    `keep` names phrases to leave alone, and `rules` names files of further rules.
    `method="reddy-knight"` is the published baseline, which can change the meaning; a higher `tau`
    makes it change less. `facts="generalise"` also makes stated facts vaguer. With `history`, the
    text is steered against the way that it and those earlier posts lean together.
    """
    options = Options.of(
        target=target,
        strength=strength,
        traits=traits,
        keep=keep,
        seed=seed,
        rules=rules,
        models=models,
        method=method,
        tau=tau,
        facts=facts,
    )
    results = rewrite_writer(_posts(text), with_history(options, history))
    return results[0] if isinstance(text, str) else results


def with_history(options: Options, history: str | Iterable[str]) -> Options:
    earlier = _posts(history)
    refuse_long(earlier)
    return replace(options, history=Counts.of(earlier)) if earlier else options


def _posts(text: str | Iterable[str]) -> list[str]:
    posts = list(text) if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    if not all(isinstance(post, str) for post in posts):
        raise TypeError("Give a string, or a list of strings that are one writer's posts.")
    return posts
