"""The models in use: those that ship, and over them those in a folder that `train` wrote."""

from functools import cached_property, lru_cache
from pathlib import Path

from reticent import weights
from reticent.disclosure.network import FILE_NAME, Network
from reticent.errors import InputError
from reticent.facts.tagger import FILE_NAME as TAGGER_FILE
from reticent.facts.tagger import Tagger, shipped_tagger
from reticent.reddy_knight.association import WordCounts
from reticent.reddy_knight.substitution import Substituter
from reticent.reddy_knight.vectors import Vectors
from reticent.traits.profiler import Trait, shipped_traits

TRAIT_FILE, WORDS_FILE, VECTORS_FILE = "{}.trait.npz", "{}.words.npz", "vectors.npz"
_TRAINED = (FILE_NAME, TAGGER_FILE, TRAIT_FILE.format("*"), WORDS_FILE.format("*"), VECTORS_FILE)


class Catalogue:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        paths = sorted(folder.glob(TRAIT_FILE.format("*"))) if folder else []
        self.own: dict[str, Trait] = {}
        for path in paths:
            with weights.opening(path):
                trait = Trait.load(path)
            self.own[trait.name] = trait
        self.traits = shipped_traits() | self.own
        detector = self._own_file(FILE_NAME)
        self.detector = Network(detector) if detector else None
        self.counted: dict[str, WordCounts] = {}
        self.substituter = lru_cache(maxsize=8)(self._substituter)

    @cached_property
    def tagger(self) -> Tagger:
        own = self._own_file(TAGGER_FILE)
        return Tagger(own) if own else shipped_tagger()

    @cached_property
    def vectors(self) -> Vectors:
        with weights.opening(
            path := self._own_file(VECTORS_FILE) or weights.SHIPPED / VECTORS_FILE
        ):
            return Vectors.load(path)

    def _own_file(self, name: str) -> Path | None:
        return self.folder / name if self.folder and (self.folder / name).is_file() else None

    def word_counts(self, trait: str) -> WordCounts:
        if trait not in self.counted:
            folder = self.folder if self.folder and trait in self.own else weights.SHIPPED
            with weights.opening(path := folder / WORDS_FILE.format(trait)):
                self.counted[trait] = WordCounts.load(path)
        return self.counted[trait]

    def _substituter(self, trait: str, label: str, tau: float) -> Substituter:
        return Substituter(self.vectors, self.word_counts(trait), label, tau)


def trained_files(folder: Path) -> list[Path]:
    return sorted(path for pattern in _TRAINED for path in folder.glob(pattern))


def catalogue(folder: Path | None = None) -> Catalogue:
    """Loaded once, and again when a file of the folder changes."""
    if folder is None:
        return _loaded(None, ())
    files = trained_files(folder)
    if not files:
        raise InputError(
            f"{folder} holds no {FILE_NAME} or other model. Give the folder that `train` wrote."
        )
    return _loaded(folder.resolve(), tuple((p.name, p.stat().st_mtime_ns) for p in files))


@lru_cache(maxsize=3)
def _loaded(folder: Path | None, state: tuple[tuple[str, int], ...]) -> Catalogue:
    return Catalogue(folder)
