"""The place of a fact in its sentence, and how other words are fitted into it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from reticent.facts.tables import words
from reticent.text.edits import Edit
from reticent.text.fitting import article_for, is_shouted
from reticent.text.tokens import WORD, fold, starts_sentence

_NEAR = 60  # Characters that are looked at on each side.
_CLAUSE_SO_FAR = re.compile(rf"(?<![\w'’])(?:{WORD.pattern}[ \t*_-]+){{1,5}}\Z")
_NEXT_WORD = re.compile(rf"[ -]({WORD.pattern})")
_ADJECTIVE = rf"(?:{'|'.join(sorted(words('adjective')))}|\w{{2,20}}(?:[ai]ble|ful|ous|[st]ive))"
_NEGATION = re.compile(r"not|no|never|\w+n't|(?:do|did|was|is|have)nt")
_NEW_CLAUSE = ("but", "and", "because", "when", "since", "until", "so", "that", "if", "i", "at")
_ARTICLE = re.compile(r"(?<![\w'’-])(an?)(\s+)\Z", re.IGNORECASE)


class Wording(NamedTuple):
    """The edit, which may take in an article or a preposition, and the words for the fact alone."""

    edit: Edit
    words: str


@dataclass(frozen=True)
class Slot:
    text: str
    start: int
    end: int
    kind: str
    sure: bool = True

    @property
    def said(self) -> str:
        return self.text[self.start : self.end]

    @cached_property
    def previous(self) -> list[str]:
        """The words before, nearest first, as far back as a mark of punctuation."""
        found = _CLAUSE_SO_FAR.search(self.text, max(0, self.start - _NEAR), self.start)
        return WORD.findall(fold(found[0]))[::-1] if found else []

    @property
    def next_word(self) -> str:
        found = _NEXT_WORD.match(self.text, self.end, self.end + _NEAR)
        return fold(found[1]) if found else ""

    def after(self, pattern: str) -> re.Match[str] | None:
        """The words that lead up to the slot, if they match."""
        lead = re.compile(rf"(?:(?<![\w'’])|(?!\w))(?:{pattern})\Z", re.IGNORECASE)
        return lead.search(self.text, max(0, self.start - _NEAR), self.start)

    def before(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE).match(self.text, self.end, self.end + _NEAR)

    def taking(self, lead: str = "", tail: str = "") -> "Slot":
        """With the words on either side that match."""
        left, right = lead and self.after(lead), tail and self.before(tail)
        start, end = left.start() if left else self.start, right.end() if right else self.end
        return replace(self, start=start, end=end)

    def is_determined(self, *, loosely: bool = False) -> bool:
        """Whether "a", "my" or the like governs the slot. `loosely`, across any two adjectives."""
        for distance, word in enumerate(self.previous[:3]):
            owner = word.endswith("'s") and word not in (*words("be"), "that's", "here's")
            if word in words("determiner") or word.isdigit() or owner:
                # "that" more often opens a clause.
                return word != "that"
            known = re.fullmatch(_ADJECTIVE, word) or word in words("part")
            closed = word in words("function") and word not in ("only", "last")
            if not known and (not loosely or closed or distance == 2):
                return False
        return False

    @property
    def governor(self) -> str:
        """The word before, adverbs aside."""
        return next((word for word in self.previous if word not in words("adverb")), "")

    @property
    def is_predicate(self) -> bool:
        return self.governor in words("be")

    @property
    def is_denied(self) -> bool:
        """Whether a negation governs the slot. It does not reach past "my" or "the"."""
        clause = list(takewhile(lambda word: word not in _NEW_CLAUSE, self.previous[:4]))
        return any(map(_NEGATION.fullmatch, clause)) and not {"my", "our", "the"} & set(clause)

    @property
    def is_attributive(self) -> bool:
        """Whether a word follows that could be a noun which the slot describes."""
        word = self.next_word
        closed = word in words("function") or word in words("determiner") or "'" in word
        return word.isalpha() and not closed and not word.endswith(("ed", "ing", "ly"))

    def put(self, new: str, alone: str | None = None) -> Wording:
        """`new` in the slot, with its capitals and the article before it made to agree."""
        text, start = self.text, self.start
        if new and (article := _ARTICLE.search(text, max(0, start - 6), start)):
            wanted = article_for(new.lstrip("[").split()[0].strip("+]"))
            if wanted != fold(article[1]):
                alone = new if alone is None else alone
                start, new = article.start(), f"{wanted}{article[2]}{new}"
        old = text[start : self.end]

        def cased(phrase: str) -> str:
            if not any(map(str.islower, old)) and is_shouted(text, start, self.end):
                return phrase.upper()
            if starts_sentence(text, start) and not old[0].islower():
                return phrase[:1].upper() + phrase[1:]
            return phrase

        edit = Edit(self.kind, start, self.end, old, cased(new))
        return Wording(edit, edit.after if alone is None else cased(alone))

    def put_one(self, noun: str, article: str = "", *, loosely: bool = False) -> Wording:
        """A singular count noun, which gets `article`, or a/an, unless it has a determiner."""
        if self.is_determined(loosely=loosely):
            return self.put(noun)
        whole = self.taking(f"(?:{_ADJECTIVE} ){{1,2}}")
        phrase = fold(self.text[whole.start : self.start]) + noun
        alone = f"{article or article_for(noun.split()[0])} {noun}"
        return whole.put(f"{article or article_for(phrase.split()[0])} {phrase}", alone)

    def placeholder(self, what: str, owner: str = "") -> Wording:
        bare = not owner or self.is_determined(loosely=True)
        return self.put(f"[{what}]" if bare else f"[{owner} {what}]")
