"""Facts that are harmless apart and narrow the writer down together."""

from collections.abc import Sequence
from dataclasses import dataclass

from reticent.facts.places import is_region
from reticent.facts.slot import Slot
from reticent.facts.stated import is_age

# How sharply each kind narrows a crowd. A ranking by judgement, not a measurement.
WEIGHTS = {"contact": 30, "organisation": 15, "place": 12, "name": 10, "occupation": 8,
            "other_person": 7, "health": 6, "date": 5, "age": 5, "identity": 3, "gender": 1,
            "relationship": 1}  # fmt: skip
_REGION, _NARROW, _SHOWN = 4, 16, 5


@dataclass(frozen=True)
class Together:
    kinds: list[str]
    drop_first: str
    message: str


def together(slots: Sequence[Slot]) -> Together | None:
    """From the most telling fact of each kind."""
    best: dict[str, Slot] = {}
    for slot in sorted(slots, key=lambda slot: -weight(slot)):
        best.setdefault(slot.kind, slot)
    weights = [weight(slot) for slot in best.values()]
    if sum(weights) < _NARROW or sum(weights[1:]) < WEIGHTS["age"]:
        return None
    said = [" ".join(slot.said.split()) for slot in best.values()][:_SHOWN]
    quoted = [f"“{words}”" for words in said]
    message = (
        f"Together, {', '.join(quoted[:-1])} and {quoted[-1]} may narrow you down to a few people. "
        f"Drop or blur {quoted[0]} first."
    )
    return Together(list(best), said[0], message)


def weight(slot: Slot) -> int:
    if slot.kind == "place" and is_region(slot.said):
        return _REGION
    return WEIGHTS["age" if is_age(slot) else slot.kind]
