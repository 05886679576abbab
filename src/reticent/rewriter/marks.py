"""Edits that a word list cannot spell out: punctuation, emoticons, lengthened words and case."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from reticent.text.fitting import is_shouted
from reticent.text.tokens import WORD
from reticent.text.wordlists import english_ranks, word_set


class Mark(NamedTuple):
    start: int
    end: int
    after: str
    habit: str  # What the judge keeps a record of, in place of the exact characters.
    strength: str = "light"


_ENDS = r"(?=[)*_]*(?:\s|\Z))"
_FINISHED = r"(?= +(?:[A-HJ-Z]|I\b)|[ \t]*(?:[\r\n]|\Z))"
_DOTS = r"(?<=[^\W\d_]) ?(?:\.{2,}|…+)(?![.…])"
_JOINER = r"(?:and|but|or|so|because|which|although|though|especially|not|like)\b"
_SMILE = r"(?:[:=]-?\)+|:-?D|\^_\^)(?![\w)(])"
_PATTERNS = [
    (habit, re.compile(pattern), after, strength)
    for habit, pattern, after, strength in (
        ("!!! > !", r"(?<![!?])!{2,}(?![!?1])", "!", "light"),
        ("!!! > .", rf"(?<=[^\W_])!{{2,}}{_ENDS}", ".", "light"),
        ("! > .", rf"(?<=[^\W_])!{_ENDS}", ".", "light"),
        ("?!? > ?", r"(?<![!?])(?=!*\?)[!?]{2,}", "?", "light"),
        ("..... > ...", r"(?<![.\d])(?:\.{4,}|(?<=\w)\.\.(?= ))(?![./\d])", "...", "light"),
        ("... > .", _DOTS + _FINISHED, ".", "light"),
        ("... > ,", rf"{_DOTS} ?(?={_JOINER})", ", ", "light"),
        ("... > -", rf"{_DOTS} ?(?=[a-z])", " - ", "light"),
        ("-- > -", r"(?<=\w) ?(?:--|—) ?(?=\w)", " - ", "light"),
        ("- > --", r"(?<=[a-z]) - (?=[a-z]|I\b)", " -- ", "light"),
        ("- > ,", rf"(?<=[a-z]) (?:--?|[—–]) (?={_JOINER})", ", ", "light"),
        ("- > ...", r"(?<=[a-z]) (?:--?|[—–]) (?=[a-z]|I\b)", "... ", "strong"),
        ("; > .", r"(?<=[a-z]);(?= I\b)", ".", "light"),
        ("; > -", r"(?<=[a-z]); (?=(?:I|it|he|she|we|they|there|that|this)\b)", " - ", "light"),
        ("; > ,", r"(?<=[a-z]);(?= (?:but|so|which|because)\b)", ",", "light"),
        (":-) > :)", r"(?<![\w:;=(])(?::-\)|=\)|:\){2,})(?![\w)(])", ":)", "light"),
        (":) > :-)", r"(?<![\w:;=(])(?::\)|=\))(?![\w)(])", ":-)", "light"),
        (":D > :)", r"(?<![\w:;=(])(?:[:=]-?D|\^_\^)(?![\w)(])", ":)", "light"),
        (";-) > ;)", r"(?<![\w:;=(]);-\)(?![\w)(])", ";)", "light"),
        (";) > ;-)", r"(?<![\w:;=(]);\)(?![\w)(])", ";-)", "light"),
        (":-( > :(", r"(?<![\w:;=(])(?::-\(|=\(|:\({2,})(?![\w)(])", ":(", "light"),
        # A wink or a tongue marks a joke and a frown carries the feeling, so only smiles go.
        (":) > 0", rf"(?<=[.!?]) {_SMILE}", "", "light"),
        (":) > .", rf"(?<=[a-z]) (?:{_SMILE}|<3+){_FINISHED}", ".", "light"),
        ("i > I", r"(?<![\w(.'’])i(?=['’](?:m|ve|ll|d)\b| [a-z])", "I", "light"),
    )
]
_REPEATED = re.compile(r"([a-z])\1{2,}", re.IGNORECASE)
_RUN = re.compile(r"([a-z])\1+", re.IGNORECASE)
_ROMAN = re.compile(r"[ivxlcdm]+", re.IGNORECASE)
_COMMON = 8000


def marks(text: str) -> Iterator[Mark]:
    for habit, pattern, after, strength in _PATTERNS:
        for found in pattern.finditer(text):
            if _suits(text, found, after):
                yield Mark(*found.span(), after, habit, strength)
    for word in WORD.finditer(text):
        if plain := shortened(word[0]):
            yield Mark(*word.span(), plain, "sooo > so")
        stressed = word[0].isupper() and (plain or word[0]).lower() in word_set("stressed")
        if stressed and not is_shouted(text, *word.span()):
            yield Mark(*word.span(), (plain or word[0]).lower(), "SO > so")


def _suits(text: str, found: re.Match[str], after: str) -> bool:
    before = text[max(0, found.start() - 150) : found.start()]
    if found[0].endswith(")") and before.count("(") > before.count(")"):
        return False  # The smile's bracket also closes a parenthesis.
    if after != ".":
        return True
    # A full stop turns a cheer, a question or a cry in capitals into something flat or sarcastic.
    sentence = re.split(r"[.!?\n]", before)[-1].split()
    if len(sentence) < 3 or sentence[-1].isupper():
        return False
    return sentence[0].lower() not in word_set("exclaiming")


def shortened(word: str) -> str | None:
    """The ordinary spelling of a lengthened word, such as "cool" for "coooool"."""
    ranks, folded = english_ranks(), word.lower()
    lengthened = _REPEATED.search(word) or (folded in word_set("lengthened"))
    if not lengthened or len(set(folded)) < 2 or len(word) > 60 or _ROMAN.fullmatch(word):
        return None
    pieces = _RUN.split(word)
    if len(pieces) > 9:
        return None
    # Each run of a letter stands for one or two of it.
    options = [[piece] if at % 2 == 0 else [piece, piece * 2] for at, piece in enumerate(pieces)]
    spellings = {"".join(choice) for choice in product(*options)} - {word}
    known = sorted(s for s in spellings if ranks.get(s.lower(), _COMMON) < _COMMON)
    doubled = [s for s in known if s.lower() in word_set("doubled")]
    return min(doubled or known, key=lambda s: ranks[s.lower()], default=None)
