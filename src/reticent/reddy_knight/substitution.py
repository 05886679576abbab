"""The algorithm of section 5: replace every token that goes against the target label."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from reticent.reddy_knight.association import WordCounts
from reticent.reddy_knight.tokens import HANDLE, LINK, Token, folded_tokens, tokenise
from reticent.reddy_knight.vectors import Vectors
from reticent.text.edits import Edit
from reticent.text.protect import Mask
from reticent.text.tokens import fold
from reticent.weights import Array

_REACH = 2  # Tokens of context on each side.
_GLUED = 40  # Characters beside a token that may decide where it ends.


class Substitution(NamedTuple):
    edit: Edit
    syn_sem: float


class Substituter:
    def __init__(self, vectors: Vectors, counts: WordCounts, label: str, tau: float) -> None:
        self._vectors, self._tau = vectors, tau
        assoc = dict(zip(counts.words, counts.assoc(label).tolist(), strict=True))
        assoc[LINK] = assoc[HANDLE] = np.nan  # Never replaced, and never a replacement.
        self._assoc = np.array([assoc.get(word, np.nan) for word in vectors.words])
        self._against = {vectors.words[row] for row in np.flatnonzero(self._assoc < 0)}
        self._candidates = lru_cache(maxsize=20_000)(self._find_candidates)

    def substitutions(self, text: str, kept: Mask) -> Iterator[Substitution]:
        """In order. The context is always the original's."""
        tokens = tokenise(text)
        words = [token.folded for token in tokens]
        run, run_end = "", 0  # The new text since the last space.
        for at, token in enumerate(tokens):
            run, run_end = run[-_GLUED:] if run_end == token.start else "", token.end
            new = old = text[token.start : token.end]
            if token.folded in self._against and not kept.touches(token.start, token.end):
                context = words[max(0, at - _REACH) : at] + words[at + 1 : at + 1 + _REACH]
                for word, syn_sem in self.ranked(token.folded, context):
                    if _stays_one_token(run, old, _cased(word, old), _glued_after(text, token)):
                        new = _cased(word, old)
                        yield Substitution(Edit("style", *token[:2], old, new), syn_sem)
                        break
            run += new

    def ranked(self, word: str, context: Sequence[str]) -> Iterator[tuple[str, float]]:
        """The candidate set V with each one's SynSem, from the highest Subst down."""
        rows, syn_sem = self._candidates(word)
        if len(rows):
            for at in np.argsort(-self._vectors.subst(rows, syn_sem, context), kind="stable"):
                yield self._vectors.words[rows[at]], float(syn_sem[at])

    def _find_candidates(self, word: str) -> tuple[Array, Array]:
        syn_sem, own = self._vectors.syn_sem(word), self._assoc[self._vectors.rows[word]]
        rows = np.flatnonzero((syn_sem > self._tau) & (self._assoc > own))
        return rows.astype(np.int32), syn_sem[rows]


def _cased(new: str, old: str) -> str:
    if "’" in old:
        new = new.replace("'", "’")
    if old.isupper() and sum(map(str.isalpha, old)) > 1:
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new


def _glued_after(text: str, token: Token) -> str:
    rest = text[token.end : token.end + _GLUED]
    return rest.split(maxsplit=1)[0] if rest[:1].strip() else ""


def _stays_one_token(before: str, old: str, new: str, after: str) -> bool:
    """Spacing is kept, so "and" cannot replace the comma of "red, blue"."""
    if not (before or after) and new.isalpha():
        return True
    was, now = (folded_tokens(before + word + after) for word in (old, new))
    at = len(folded_tokens(before))
    return now == [*was[:at], fold(new), *was[at + 1 :]]
