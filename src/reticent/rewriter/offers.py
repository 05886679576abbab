"""The edits on offer for a post: found, guarded and judged. `check` and `rewrite` start here."""

from collections.abc import Sequence
from dataclasses import dataclass

from reticent.rewriter.candidates import Candidate, candidates
from reticent.rewriter.judge import shipped_judge
from reticent.rewriter.rules import Lexicon, shipped_lexicon
from reticent.rewriter.strengths import LIMITS
from reticent.text.protect import Protected


@dataclass(frozen=True)
class Offer:
    text: str
    protected: Protected
    candidates: list[Candidate]


def offer(text: str, strength: str, keep: Sequence[str] = (), own: Lexicon | None = None) -> Offer:
    protected = Protected(text, keep)
    lexicons = [own, shipped_lexicon()] if own else [shipped_lexicon()]
    found = candidates(text, protected, lexicons, strength)
    if found:
        shipped_judge().rate(text, found)
    return Offer(text, protected, list(filter(LIMITS[strength].admit, found)))
