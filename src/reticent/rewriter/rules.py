"""The rule language of the lexicon. `docs/rules.md` describes it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from reticent.errors import InputError
from reticent.files import BOM, read_text
from reticent.text.phrases import Phrases
from reticent.text.tokens import fold

STRENGTHS = ("light", "standard", "strong")
# How far a rule may be trusted, best first. Each but "own" and "marks" is a file in `lexicon/`.
TIERS = ("own", "marks", "core", "safe", "telling", "general", "context")
FOLDER = Path(__file__).parent / "lexicon"
_LARGEST_FILE = 5_000_000
_REACH = 70  # Characters that a condition sees on each side.
_MACRO = re.compile(r"\{([A-Z]+)\}")
_CONDITION = re.compile(r"(.*?)\s*(?<!\S)_(?!\S)\s*(.*)")


@dataclass(frozen=True, slots=True)
class Rule:
    pairs: tuple[tuple[str, str], ...]  # Folded phrase and its replacement; "" deletes.
    left: str
    right: str
    strength: str
    tier: str
    examples: list[tuple[bool, str]]  # Sentences in which it must match, or must not.

    def holds(self, text: str, start: int, end: int) -> bool:
        """Whether the conditions are met round a span of `text`, whose apostrophes are straight."""
        if self.right:
            after = end + (text[end : end + 1] == " ")
            if not _right(self.right).match(text, after, after + _REACH):
                return False
        if not self.left:
            return True
        found = _left(self.left).search(text, max(0, start - _REACH), start)
        return bool(found) != self.left.startswith("!")


class Lexicon:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = list(rules)
        self._by_phrase: dict[str, list[tuple[str, Rule]]] = {}
        for rule in self.rules:
            for old, new in rule.pairs:
                self._by_phrase.setdefault(old, []).append((new, rule))
        self._phrases = Phrases(self._by_phrase)

    def __contains__(self, phrase: str) -> bool:
        return phrase in self._by_phrase

    def matches(self, text: str) -> Iterator[tuple[int, int, str, Rule]]:
        """Each start, end and replacement that a rule offers."""
        plain = text.replace("’", "'").replace(BOM, " ")
        for start, end, phrase in self._phrases.find(plain):
            checked, holds = None, False
            for new, rule in self._by_phrase[phrase]:
                if rule is not checked:
                    checked, holds = rule, rule.holds(plain, start, end)
                if holds:
                    yield start, end, new, rule


@cache
def shipped_lexicon() -> Lexicon:
    return Lexicon(rule for tier in TIERS[2:] for rule in read_rules(FOLDER / f"{tier}.txt", tier))


@cache
def other_senses() -> Lexicon:
    """Matches a word wherever it is used in a sense that no rule is meant for."""
    return Lexicon(read_rules(FOLDER / "senses.txt", "senses"))


def own_lexicon(paths: Iterable[Path]) -> Lexicon:
    return Lexicon(rule for path in paths for rule in read_rules(path, "own"))


def read_rules(path: Path, tier: str) -> list[Rule]:
    rules: list[Rule] = []
    strength = "standard"
    lines = read_text(path, _LARGEST_FILE).removeprefix(BOM).splitlines()
    for number, line in enumerate(map(str.strip, lines), 1):
        try:
            if not line or line.startswith("#"):
                continue
            if line.startswith("["):
                strength = line.strip("[] ").lower()
                if strength not in STRENGTHS:
                    raise ValueError("a heading is [light], [standard] or [strong]")
            elif line.startswith(("yes:", "no:")) and rules:
                answer, _, sentence = line.partition(":")
                rules[-1].examples.append((answer == "yes", sentence.strip()))
            else:
                rules.append(parse_rule(line, strength, tier))
                if tier == "own":  # Shipped conditions compile on first use; a test checks them.
                    compile_conditions(rules[-1])
        except (ValueError, re.error) as error:
            raise InputError(f"{path}, line {number}: {error}. Correct or remove it.") from None
    return rules


def parse_rule(line: str, strength: str, tier: str) -> Rule:
    change, slash, where = line.partition(" / ")
    condition = _CONDITION.fullmatch(where if slash else "_")
    if not condition:
        raise ValueError("a condition reads '/ LEFT _ RIGHT'")
    if tier == "senses":
        olds, news = _phrases(change, ","), ["0"]
    elif change.count(">") == 1:
        olds, news = (_phrases(side, ",") for side in change.split(">"))
    elif "=" in change:
        news = _phrases(change, "=")
        olds = [phrase for phrase in news if not phrase.startswith("~")]
    else:
        raise ValueError("a rule reads 'a > b' or 'a = b'")
    news = ["" if new == "0" else new.removeprefix("~") for new in news]
    pairs = tuple((fold(old), new) for old in olds for new in news if fold(old) != fold(new))
    return Rule(pairs, condition[1], condition[2], strength, tier, [])


def _phrases(side: str, separator: str) -> list[str]:
    # A comma that ends a phrase belongs to it, as in "well, > 0" and "but > however,, still,".
    parts = (
        re.split(r",(?!,|$)(?<!\d,(?=\d))", side.strip()) if separator == "," else side.split("=")
    )
    phrases = [part.strip() for part in parts]
    if not all(phrases):
        raise ValueError("a phrase is missing (write 0 to delete)")
    return phrases


def compile_conditions(rule: Rule) -> None:
    _left(rule.left)
    _right(rule.right)


@cache
def _left(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{_expanded(pattern.removeprefix('!'))})\Z", re.IGNORECASE)


@cache
def _right(pattern: str) -> re.Pattern[str]:
    return re.compile(_expanded(pattern), re.IGNORECASE | re.MULTILINE)


def _expanded(pattern: str) -> str:
    if unknown := set(_MACRO.findall(pattern)) - set(_macros()):
        raise ValueError(f"there is no macro {{{min(unknown)}}}")
    return _MACRO.sub(lambda name: f"(?:{_macros()[name[1]]})", pattern)


@cache
def _macros() -> Mapping[str, str]:
    lines = (FOLDER / "macros.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split(" = ", 1) for line in lines if line and not line.startswith("#"))
