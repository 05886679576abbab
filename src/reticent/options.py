"""The options of `check` and `rewrite`, checked once however many writers follow."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from reticent.catalogue import Catalogue, catalogue
from reticent.disclosure.network import Network
from reticent.errors import InputError
from reticent.reddy_knight.targets import DEFAULT_TAU
from reticent.rewriter.rules import STRENGTHS, Lexicon, own_lexicon
from reticent.traits.profiler import Counts, Trait

Names = str | Iterable[str]
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]
Folder = str | PathLike[str] | None

REDDY_KNIGHT = "reddy-knight"
METHODS = ("default", REDDY_KNIGHT)


@dataclass(frozen=True)
class Options:
    target: str
    strength: str
    traits: tuple[Trait, ...]  # Those worked on. Readings cover every loaded trait.
    keep: tuple[str, ...]
    seed: int
    own: Lexicon | None
    detector: Network | None  # The user's own disclosure model.
    models: Catalogue = field(default_factory=catalogue)
    method: str = "default"
    tau: float = DEFAULT_TAU
    generalises: bool = False
    history: Counts | None = None  # Of the writer's earlier posts.

    @classmethod
    def of(
        cls,
        *,
        target: str = "neutral",
        strength: str = "standard",
        traits: Names = (),
        keep: Names = (),
        seed: int = 0,
        rules: Paths = (),
        models: Folder = None,
        method: str = "default",
        tau: float | None = None,
        facts: str = "keep",
    ) -> "Options":
        loaded = catalogue(None if models is None else Path(models))
        labels = dict.fromkeys(label for trait in loaded.traits.values() for label in trait.labels)
        target = _one_of("target", target, ["neutral", "mixed", *labels])
        names = list(dict.fromkeys(_one_of("trait", n, loaded.traits) for n in _several(traits)))
        names = [_owner(target, names, loaded)] if target in labels else names or ["gender"]
        paths = [Path(path) for path in ([rules] if isinstance(rules, str | PathLike) else rules)]
        method = _one_of("method", method, METHODS)
        return cls(
            target=target,
            strength=_one_of("strength", strength, STRENGTHS),
            traits=tuple(loaded.traits[name] for name in names),
            keep=_several(keep),
            seed=seed,
            own=own_lexicon(paths) if paths else None,
            detector=loaded.detector,
            models=loaded,
            method=method,
            tau=_threshold(tau, method),
            generalises=_one_of("way with facts", facts, ("keep", "generalise", "generalize"))
            != "keep",
        )

    def for_checking(self, traits: Names) -> "Options":
        """`check` marks every loaded trait unless it was given some."""
        return self if traits else replace(self, traits=tuple(self.models.traits.values()))

    @property
    def toward_label(self) -> bool:
        return self.target not in ("neutral", "mixed")


def _owner(label: str, named: list[str], loaded: Catalogue) -> str:
    """Of several traits with that label: the one that was named, or else the user's own."""
    owners = [name for name, trait in loaded.traits.items() if label in trait.labels]
    owners = [n for n in owners if n in named] or [n for n in owners if n in loaded.own] or owners
    if len(owners) > 1:
        raise InputError(f"'{label}' is a label of {' and '.join(owners)}. Give one --trait.")
    return owners[0]


def _threshold(tau: float | None, method: str) -> float:
    if tau is None:
        return DEFAULT_TAU
    if method != REDDY_KNIGHT:
        raise InputError(f"tau belongs to one method. Give --method {REDDY_KNIGHT} with it.")
    if not 0 <= tau <= 1:
        raise InputError(f"tau is a similarity from 0 to 1, so it cannot be {tau}.")
    return tau


def _several(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _one_of(what: str, given: str, allowed: Iterable[str]) -> str:
    for spelling in (str(given).lower(), "_".join(str(given).lower().split())):
        if spelling in allowed:
            return spelling
    raise InputError(f"There is no {what} '{given}'. Choose from: {', '.join(allowed)}.")
