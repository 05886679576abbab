"""The options of `check` and `rewrite`, checked once however many writers follow."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from reticent.disclosure.detector import own_network
from reticent.disclosure.network import Network
from reticent.errors import InputError
from reticent.rewriter.rules import STRENGTHS, Lexicon, own_lexicon
from reticent.traits.profiler import Trait, shipped_traits

Names = str | Iterable[str]
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]
Folder = str | PathLike[str] | None


@dataclass(frozen=True)
class Options:
    target: str
    strength: str
    traits: tuple[Trait, ...]  # Those worked on. Readings cover every loaded trait.
    keep: tuple[str, ...]
    seed: int
    own: Lexicon | None
    detector: Network | None  # The user's own disclosure model.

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
    ) -> "Options":
        loaded = shipped_traits()
        owners = {label: trait for trait in loaded.values() for label in trait.labels}
        target = _one_of("target", target, ["neutral", "mixed", *owners])
        names = dict.fromkeys(_one_of("trait", name, loaded) for name in _several(traits))
        moved = [owners[target]] if target in owners else [loaded[n] for n in names or ["gender"]]
        paths = [Path(path) for path in ([rules] if isinstance(rules, str | PathLike) else rules)]
        own = own_lexicon(paths) if paths else None
        strength = _one_of("strength", strength, STRENGTHS)
        detector = None if models is None else own_network(Path(models))
        return cls(target, strength, tuple(moved), _several(keep), seed, own, detector)

    @property
    def toward_label(self) -> bool:
        return self.target not in ("neutral", "mixed")


def _several(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _one_of(what: str, given: str, allowed: Iterable[str]) -> str:
    if str(given).lower() not in allowed:
        raise InputError(f"There is no {what} '{given}'. Choose from: {', '.join(allowed)}.")
    return given.lower()
