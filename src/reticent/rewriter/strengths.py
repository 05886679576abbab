"""What each strength allows. The numbers trade protection on the dev authors against odd edits."""

from dataclasses import dataclass

from reticent.rewriter.candidates import Candidate


@dataclass(frozen=True)
class Limits:
    acceptable: float  # The least probability that an edit is good or vaguer.
    bad: float  # The greatest probability that it changes the meaning or breaks the grammar.
    share: float  # The most words of one writer that may change.
    overshoot: float  # How far `neutral` pushes, in multiples of the surrogate's own lean.
    caution: float  # What a sure fault costs an edit's rank, in words changed.

    def admit(self, candidate: Candidate) -> bool:
        return candidate.acceptable >= self.acceptable and candidate.bad <= self.bad


LIMITS = {
    "light": Limits(acceptable=0.85, bad=0.03, share=0.08, overshoot=3, caution=20),
    "standard": Limits(acceptable=0.76, bad=0.05, share=0.14, overshoot=3, caution=20),
    "strong": Limits(acceptable=0.52, bad=0.12, share=0.20, overshoot=6, caution=4),
}
