"""Every edit that the rules offer for a post and the guards allow."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from reticent.rewriter.guards import keeps_people, tells_of_abuse
from reticent.rewriter.marks import marks
from reticent.rewriter.rules import STRENGTHS, TIERS, Lexicon, other_senses
from reticent.text.edits import Edit
from reticent.text.fitting import fit
from reticent.text.protect import Mask, Protected
from reticent.text.tokens import Span, fold, starts_sentence

_COMPOUND = re.compile(r"\w-\w")  # A hyphenated word is mostly a term or a set phrase.


@dataclass(slots=True)
class Candidate:
    edit: Edit
    start: int  # The span that the rule matched. The edit may be narrower, or take in an article.
    end: int
    new: str
    change: str  # "old > new", under which the judge keeps a record.
    tier: str
    strength: str
    conditioned: bool = False
    acceptable: float = 1.0  # The judge's probabilities: good or vaguer, and bad.
    bad: float = 0.0

    def moved(self, by: int) -> "Candidate":
        old = self.edit
        edit = Edit(old.kind, old.start + by, old.end + by, old.before, old.after)
        described = self.new, self.change, self.tier, self.strength, self.conditioned
        return Candidate(
            edit, self.start + by, self.end + by, *described, self.acceptable, self.bad
        )


def candidates(
    text: str,
    protected: Protected,
    lexicons: Sequence[Lexicon],
    strength: str,
    spared: Iterable[Span] = (),
) -> list[Candidate]:
    """Within `spared`, and wherever the words hint at abuse, only light edits are offered."""
    return allowed(proposed(text, lexicons, protected.allows), protected, strength, spared)


def proposed(
    text: str, lexicons: Sequence[Lexicon], wanted: Callable[[int, int], bool]
) -> Iterator[Candidate]:
    """What the rules offer at the spans that are `wanted`. It depends on nearby text alone."""
    yield from (mark for mark in _from_marks(text) if wanted(mark.start, mark.end))
    yield from _from_rules(text, wanted, lexicons)


def allowed(
    offered: Iterable[Candidate], protected: Protected, strength: str, spared: Iterable[Span]
) -> list[Candidate]:
    """Those that the whole text permits, in order, and one for each distinct edit."""
    strengths = STRENGTHS[: STRENGTHS.index(strength) + 1]
    abuse = tells_of_abuse(protected.text)
    for span in spared:
        abuse.add(*span)
    found: dict[Edit, Candidate] = {}
    for candidate in offered:
        edit = candidate.edit
        if (
            candidate.strength in strengths
            and edit.before != edit.after
            and protected.allows(edit.start, edit.end)
            and (_safe_in_an_account(candidate) or not abuse.touches(edit.start, edit.end))
        ):
            found[edit] = min(found.get(edit, candidate), candidate, key=_trust)
    return sorted(found.values(), key=lambda candidate: candidate.start)


def _safe_in_an_account(candidate: Candidate) -> bool:
    """A new full stop can flatten a cry, or cut "I was told..." from what was said."""
    return candidate.strength == "light" and not candidate.change.endswith(" > .")


def _trust(candidate: Candidate) -> tuple[int, int]:
    return TIERS.index(candidate.tier), STRENGTHS.index(candidate.strength)


def _from_marks(text: str) -> Iterator[Candidate]:
    for start, end, after, habit, strength in marks(text):
        if habit == "SO > so" and starts_sentence(text, start):
            after = after.capitalize()
        edit = Edit("style", start, end, text[start:end], after)
        yield Candidate(edit, start, end, after, habit, "marks", strength)


def _from_rules(
    text: str, wanted: Callable[[int, int], bool], lexicons: Sequence[Lexicon]
) -> Iterator[Candidate]:
    other_sense = Mask(len(text), (found[:2] for found in other_senses().matches(text)))
    for lexicon in lexicons:
        for start, end, new, rule in lexicon.matches(text):
            old = fold(text[start:end])
            if wanted(start, end) and keeps_people(old, new):
                edit = _trimmed(fit(text, start, end, new))
                risky = other_sense.touches(edit.start, edit.end) or _COMPOUND.search(edit.before)
                if risky and rule.tier != "own":
                    continue
                change = f"{old} > {fold(new) or 0}"
                conditioned = bool(rule.left or rule.right)
                yield Candidate(
                    edit, start, end, new, change, rule.tier, rule.strength, conditioned
                )


def _trimmed(edit: Edit) -> Edit:
    """The same edit without the words that it leaves as they were."""
    before, after, start = edit.before.split(" "), edit.after.split(" "), edit.start
    while len(before) > 1 and len(after) > 1 and before[0] == after[0]:
        start += len(before[0]) + 1
        del before[0], after[0]
    while len(before) > 1 and len(after) > 1 and before[-1] == after[-1]:
        del before[-1], after[-1]
    kept = " ".join(before)
    return Edit(edit.kind, start, start + len(kept), kept, " ".join(after))
