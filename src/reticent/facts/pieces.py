"""The pieces of a text that the tagger labels. Stored taggers depend on these."""

import re
from collections.abc import Sequence

# Letters and digits part company, so that "24F" can be an age and a gender.
PIECE = re.compile(r"(?:[^\W\d_][\u0300-\u036f]*)+|\d+|\S")
SHAPES = 4


def spelled(pieces: Sequence[str]) -> list[str]:
    return [piece[:60].lower().encode("utf-8", "replace").decode() for piece in pieces]


def shapes(pieces: Sequence[str]) -> list[int]:
    """The encoder knows no case, so each piece's is given apart. If all shout, none counts."""
    cased = [piece for piece in pieces if piece.isupper() or piece.islower() or piece.istitle()]
    if sum(map(str.isupper, cased)) > 0.8 * len(cased):
        return [0] * len(pieces)
    return [0 if p == p.lower() else 1 if p.istitle() else 2 if p.isupper() else 3 for p in pieces]


def shape_row(word_ids: Sequence[int | None], of_piece: Sequence[int]) -> list[int]:
    return [0 if piece is None else of_piece[piece] for piece in word_ids]
