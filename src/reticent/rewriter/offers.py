"""The edits on offer for a post: found, guarded and judged. `check` and `rewrite` start here."""

from collections.abc import Sequence
from dataclasses import dataclass

from reticent.disclosure.detector import Scan, shipped_network
from reticent.disclosure.network import Network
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
    found = candidates(text, protected, lexicons, strength, spared)
    if found:
        shipped_judge().rate(text, found)
    return Offer(text, protected, list(filter(LIMITS[strength].admit, found)), scans[0])
