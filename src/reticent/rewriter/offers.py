"""The edits on offer for a post: found, guarded and judged. `check` and `rewrite` start here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from zlib import crc32

from reticent import memory
from reticent.disclosure.detector import Scan, shipped_network
from reticent.disclosure.network import Network
from reticent.rewriter.candidates import Candidate, allowed, candidates, proposed
from reticent.rewriter.judge import shipped_judge
from reticent.rewriter.rules import Lexicon, shipped_lexicon
from reticent.rewriter.strengths import LIMITS, Limits
from reticent.text.protect import Protected
from reticent.text.tokens import sentences

_LONG = 3000  # Characters from which a draft is worth remembering in blocks.
_MARGIN = 400  # Further than any rule, or the judge, looks from an edit.
_SENTENCES_A_BLOCK = 8


@dataclass(frozen=True)
class Offer:
    text: str
    protected: Protected
    candidates: list[Candidate]
    scan: Scan


def offer(
    text: str,
    strength: str,
    keep: Sequence[str] = (),
    own: Lexicon | None = None,
    detector: Network | None = None,
) -> Offer:
    """A user's `detector` gives the scan, but takes nothing from what the shipped one spares."""
    protected = Protected(text, keep)
    scans = [Scan(network, text) for network in (detector, shipped_network()) if network]
    lexicons = [own, shipped_lexicon()] if own else [shipped_lexicon()]
    spared = [span for scan in scans for span in scan.spared()] if strength != "light" else []
    if memory.is_open() and len(text) > _LONG:
        blocks = _block_by_block(text, lexicons, LIMITS[strength])
        judged = (c for c in blocks if protected.allows(c.start, c.end))
        found = allowed(judged, protected, strength, spared)
    else:
        found = candidates(text, protected, lexicons, strength, spared)
        if found:
            shipped_judge().rate(text, found)
    return Offer(text, protected, list(filter(LIMITS[strength].admit, found)), scans[0])


def _block_by_block(text: str, lexicons: Sequence[Lexicon], limits: Limits) -> Iterator[Candidate]:
    """A sentence's own words decide whether it ends a block, so an edit moves no other block."""
    ends = (
        end
        for start, end in sentences(text)
        if crc32(ascii(text[start:end]).encode()) % _SENTENCES_A_BLOCK == 0
    )
    start = 0
    for end in (*ends, len(text)):
        first = max(0, start - _MARGIN)
        window = text[first : end + _MARGIN], start - first, end - first
        judged = memory.recalled(
            (window, limits, [*map(id, lexicons)]), partial(_judged, *window, lexicons, limits)
        )
        yield from (candidate.moved(first) for candidate in judged)
        start = end


def _judged(
    text: str, start: int, end: int, lexicons: Sequence[Lexicon], limits: Limits
) -> list[Candidate]:
    found = list(proposed(text, lexicons, lambda first, _: start <= first < end))
    if found:
        shipped_judge().rate(text, found)
    # By edit, since the more trusted of two rules for one edit speaks for it.
    admitted = {candidate.edit for candidate in found if limits.admit(candidate)}
    return [candidate for candidate in found if candidate.edit in admitted]
