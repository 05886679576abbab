"""The word lists in `data/`, read on first use."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def entries(name: str) -> tuple[str, ...]:
    lines = (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(word for line in entries(name) for word in line.split())


@cache
def english_ranks() -> dict[str, int]:
    """English words by how many writers use them; 0 is the commonest."""
    return {word: rank for rank, word in enumerate(" ".join(entries("english")).split())}
