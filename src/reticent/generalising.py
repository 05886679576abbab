"""Which facts a rewrite makes vaguer, and what it leaves for the writer to check by eye."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reticent.disclosure.detector import Scan
from reticent.facts.kinds import NAMED
from reticent.facts.roles import look_up, may_be_someone_else
from reticent.facts.stated import Stated, is_age, stated_facts
from reticent.facts.tables import is_everyday, key, plural
from reticent.options import Options
from reticent.rewriter.guards import tells_of_abuse
from reticent.text.edits import Edit
from reticent.text.fitting import is_shouted
from reticent.text.protect import Mask, kept_spans
from reticent.text.tokens import WORD, fold, starts_sentence
from reticent.text.wordlists import english_ranks, word_set

_LISTED = 12
_HARM = re.compile(r"injur|emergency|medical (?:event|procedure)|infection", re.IGNORECASE)
_DONE_WITH = (
    r"(?:(?:gave|giv(?:es?|ing)|fed|slipped|left) me(?: with)?|drugg\w+ (?:\w+ )?with) (?:an? )?"
)
_LISTED_KINDS = ("relationship", "health", "place")
_JOINT = re.compile(r"(?:,? and|,? &|,) (?:my )?", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:my other|my|an?|another|other) ", re.IGNORECASE)
_CALENDAR = re.compile(r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|god|i(?:'\w+)?|ok|tv|person")


class Generalised:
    """One post's facts. `held` are only ever suggested: who did it, and what was done."""

    def __init__(self, text: str, facts: list[Stated], account: Mask, keep: Sequence[str]) -> None:
        self.text = text
        told = {key(f.slot.said) for f in facts if account.touches(f.slot.start, f.slot.end)}
        kept = Mask(len(text), kept_spans(text, keep))
        self.facts = facts
        self.held = {f.slot.start for f in facts if key(f.slot.said) in told and _is_the_account(f)}
        self._kept = kept
        self._unsure = {f.slot.start for f in facts if _is_unsure(f)} - self.held

    def edits(self) -> list[Edit]:
        text = self.text
        edits: list[Edit] = []
        taken = Mask(len(text))
        own = Mask(len(text), ((f.slot.start, f.slot.end) for f in self.facts))
        for fact in self.facts:
            slot = fact.slot
            if slot.start in self.held or slot.start in self._unsure:
                continue
            # An edit that takes in its neighbours must leave other facts and kept words alone.
            fitting = (
                edit
                for edit, _ in fact.wordings
                if not any(
                    mask.touches(edit.start, slot.start) or mask.touches(slot.end, edit.end)
                    for mask in (taken, own, self._kept)
                )
            )
            bare = Edit(slot.kind, slot.start, slot.end, slot.said, fact.wordings[-1].words)
            edit = next(fitting, bare)
            taken.add(edit.start, edit.end)
            edits.append(self._joined(edits, edit))
        return edits

    def _joined(self, edits: list[Edit], edit: Edit) -> Edit:
        """In a list, "my parent and parent" becomes "my parents", replacing the last of `edits`."""
        last = edits[-1] if edits else None
        if not last or last.kind != edit.kind or edit.kind not in _LISTED_KINDS:
            return edit
        joint = _JOINT.fullmatch(self.text, last.end, edit.start)
        first, noun = (_ARTICLE.sub("", each.after) for each in (last, edit))
        if (
            not joint
            or "[" in noun
            or " in " in noun
            or self.text[edit.end : edit.end + 1] in ("'", "’")
        ):
            return edit
        if (first := fold(first)) not in (fold(noun), plural(fold(noun))):
            return edit
        several = first if first.endswith(("s", "children")) else plural(first)
        several = re.sub(r"\bus\b", "US", several)
        owner = last.after[:3] if fold(last.after).startswith("my ") else ""
        after = (
            owner + several
            if owner or last.after[0].islower()
            else several[0].upper() + several[1:]
        )
        before = self.text[last.start : edit.end]
        return replace(
            edits.pop(),
            end=edit.end,
            before=before,
            after=after.upper() if last.after.isupper() else after,
        )

    def to_review(self, edits: Sequence[Edit]) -> list[str]:
        held = [fact.slot.said for fact in self.facts if fact.slot.start in self.held]
        unsure = [fact.slot.said for fact in self.facts if fact.slot.start in self._unsure]
        gone = Mask(len(self.text), ((edit.start, edit.end) for edit in edits))
        blanks = [edit.after for edit in edits if "[" in edit.after]
        lists = {
            "Left as you wrote it, since it may say who did it or what was done": held,
            "Left as you wrote it, since it may be no fact or has no vaguer word": unsure,
            "May be names or numbers that were missed": list(self._missed(gone)),
            "Placeholders to reword or remove": re.findall(r"\[[^\]]+\]", " ".join(blanks)),
        }
        return [f"{title}: {_listed(found)}" for title, found in lists.items() if found]

    def _missed(self, gone: Mask) -> Iterator[str]:
        text = self.text
        uncased = text.islower() or text.isupper() or bool(re.search(r"\bi\b", text))
        for found in WORD.finditer(text):
            word, (start, end) = fold(found[0]).removesuffix("'s"), found.span()
            if gone.touches(start, end) or self._kept.touches(start, end) or start in self.held:
                continue
            capital = found[0][0].isupper() and not is_shouted(text, start, end)
            if word[0].isdigit():
                suspect = len(word) > 1
            elif capital and not starts_sentence(text, start):
                suspect = len(word) > 1 and not _CALENDAR.fullmatch(word)
            else:
                unknown = word not in english_ranks() and not word.endswith(
                    ("ing", "ed", "ly", "s")
                )
                suspect = not is_everyday(word) and (
                    capital or word in word_set("first_names") or (unknown and uncased)
                )
            if suspect and word not in ("http", "url"):
                yield found[0]


def generalised(posts: Sequence[str], scans: Sequence[Scan], options: Options) -> list[Generalised]:
    accounts = list(map(_account, posts, scans))
    stated = stated_facts(
        posts, [account.count() > 0 for account in accounts], options.models.tagger, options.keep
    )
    return [Generalised(*post, options.keep) for post in zip(posts, stated, accounts, strict=True)]


def _account(text: str, scan: Scan) -> Mask:
    """Where abuse may be told of. In a disclosure that is everywhere: its people come and go."""
    account = tells_of_abuse(text)
    for span in [(0, len(text))] if scan.disclosure.probability >= 0.5 else scan.spared():
        account.add(*span)
    return account


def _is_unsure(fact: Stated) -> bool:
    """A blank in place of a verb, or of what may be no fact, spoils a sentence for nothing."""
    slot = fact.slot
    if not fact.wordings:
        return True
    blank = "[" in fact.wordings[0].words and slot.kind != "contact"
    if slot.kind in NAMED:
        worded = all(word in english_ranks() for word in WORD.findall(fold(slot.said)))
        return blank and worded and not slot.sure
    return blank and (not slot.sure or (slot.governor in ("i", "we") and slot.said.isalpha()))


def _is_the_account(fact: Stated) -> bool:
    slot = fact.slot
    if slot.kind in ("relationship", "other_person"):
        return not is_age(slot)
    if slot.kind in (*NAMED, "contact"):
        return False
    if may_be_someone_else(slot):
        return True
    harm = slot.kind == "health" and any(_HARM.search(one.words) for one in fact.wordings)
    means = slot.kind == "health" and slot.after(_DONE_WITH)
    bodily = slot.kind == "gender" and len(slot.said) > 1 and not look_up(slot)[1]
    told = "pregnan" in fold(slot.said) or tells_of_abuse(slot.said).count() > 0
    return harm or bool(means) or bodily or told


def _listed(found: list[str]) -> str:
    distinct = list(dict.fromkeys(found))
    more = len(distinct) - _LISTED
    return ", ".join(distinct[:_LISTED]) + (f" and {more} more" if more > 0 else "")
