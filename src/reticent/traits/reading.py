"""What a profiler would make of a text, before and after a rewrite."""

from collections.abc import Iterable
from math import exp

from reticent.traits.profiler import Counts, Role, Trait

Reading = dict[str, dict[str, float]]  # Trait, then label, then probability.

LEANS = 0.6  # A label at least this likely is a lean worth telling the writer about.
# A lean that survives `neutral` is right less often than the same lean in unedited text: its
# log-odds shrink by exp(-_FADING * share of words changed). Fitted on rewritten dev authors.
_FADING = 1.5


def read(counts: Counts, traits: Iterable[Trait]) -> Reading:
    return {t.name: t.probabilities(t.log_odds(counts, Role.READER)) for t in traits}


def read_rewritten(
    before: Counts, after: Counts, trait: Trait, neutralised: float
) -> dict[str, float]:
    """The original's reading, moved as far as the witness saw the text move.

    The reader shares authors with the surrogate, so its own opinion of the edits would flatter.
    `neutralised` is the share of words changed to hide this trait.
    """
    moved = trait.log_odds(after, Role.WITNESS) - trait.log_odds(before, Role.WITNESS)
    log_odds = trait.log_odds(before, Role.READER) + moved
    return trait.probabilities(log_odds * exp(-_FADING * neutralised))


def likeliest(probabilities: dict[str, float]) -> tuple[str, float]:
    return max(probabilities.items(), key=lambda item: item[1])
