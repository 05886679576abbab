"""A fact as a finding: why it matters, and what could stand in its place."""

from reticent.facts.stated import Stated
from reticent.text.edits import Finding

_REASONS = {
    "name": "A name from your life. Anyone who knows that person could recognise you.",
    "place": "A place from your life, which narrows down where to find you.",
    "organisation": "An employer, school or group of yours. Its members are few.",
    "age": "Your age or school year, which narrows down who you could be.",
    "gender": "States your gender, whatever your style says.",
    "relationship": "Tells who is in your family or with you.",
    "occupation": "Your work or studies, which narrows down who you could be.",
    "health": "A detail of your health, which those near you would recognise.",
    "date": "A date from your life, which can be matched with other records.",
    "identity": "Your religion, origin, sexuality or party.",
    "other_person": "Describes someone in your account, and so may lead to you.",
    "contact": "A way to reach or look up you or someone you know.",
}
_HELD = " It may be part of what happened, so it changes only if you choose."


def finding_for(fact: Stated, *, held: bool) -> Finding:
    slot = fact.slot
    message = _REASONS[slot.kind] + _HELD * held
    options = {wording.words: wording.edit for wording in reversed(fact.wordings)}
    words = list(dict.fromkeys(wording.words for wording in fact.wordings))
    edits = [options[each] for each in words]
    return Finding(slot.kind, slot.start, slot.end, slot.said, message, words, edits)
