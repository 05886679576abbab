"""How a cell of a table becomes a trait's label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from reticent.formats.table import author_key, plain_name

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_BAND = re.compile(rf"({_NUMBER.pattern})_(?:and_over|to_under_.*)")
_GENDERS = {"f": "female", "m": "male"}


@dataclass(frozen=True)
class Labelling:
    """Numbers fall into bands at the `cuts`. Without cuts, each number is a label."""

    trait: str
    column: str
    cuts: tuple[float, ...] = ()

    @classmethod
    def of(cls, column: str, cuts: Sequence[float] = (), trait: str | None = None) -> "Labelling":
        name = re.sub(r"\W+", "_", plain_name(trait or column)).strip("_")
        return cls(name, column, tuple(sorted(set(cuts))) or ((30,) if name == "age" else ()))

    @classmethod
    def giving(cls, trait: str, labels: Sequence[str]) -> "Labelling":
        """The labelling that gave a trait these labels."""
        bands = filter(None, map(_BAND.fullmatch, labels))
        return cls(trait, trait, tuple(sorted(float(band[1]) for band in bands)))

    @property
    def bands(self) -> list[str]:
        if not self.cuts:
            return []
        between = (f"{low:g}_to_under_{high:g}" for low, high in pairwise(self.cuts))
        return [f"under_{self.cuts[0]:g}", *between, f"{self.cuts[-1]:g}_and_over"]

    def label(self, cell: Any) -> str:
        """Empty for a cell that is."""
        text = "_".join(author_key(cell).split())
        if text == "nan":
            return ""
        if not _NUMBER.fullmatch(text):
            return _GENDERS.get(text, text) if self.trait == "gender" else text
        if self.cuts:
            return self.bands[sum(float(text) >= cut for cut in self.cuts)]
        return text.removesuffix(".0")

    def ordered(self, labels: set[str]) -> tuple[str, ...]:
        return (*(band for band in self.bands if band in labels), *sorted(labels - {*self.bands}))


SHIPPED = (Labelling.of("gender"), Labelling.of("age"))
