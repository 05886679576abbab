"""Names, titles and acronyms, as far as capitals show them."""

import re
from collections.abc import Iterator

from reticent.text.fitting import is_shouted
from reticent.text.tokens import WORD, Span, fold, starts_sentence
from reticent.text.wordlists import word_set

_PRONOUN_I = frozenset({"i", "i'm", "i've", "i'll", "i'd", "im", "ive"})
# What may stand between two capitalised words of one title: "Gone with the Wind".
_WITHIN_TITLE = re.compile(r"(?: (?:of|the|an?|and|&|in|on|at|to|for|with|is|I))*[ -]|: ")
_AFTER_NAMING = re.compile(r"\b(?:named|called|titled|entitled|name is|name['’]s) ([\w'’-]+)")
_EMPHASISED = re.compile(r"(?<![\w*])([*_]{1,2})[A-Z][^*_\n]{1,80}\1(?![\w*])")
_LENGTHENED = re.compile(r"(?<=[a-z])([a-z])\1{3}|(?<=[^aeiou])([aeiou])\2\2")


def names(text: str) -> Iterator[Span]:
    previous: re.Match[str] | None = None
    for word in WORD.finditer(text):
        if word[0].islower() or fold(word[0]) in _PRONOUN_I or word[0].isdigit():
            continue
        if _is_name(text, word):
            yield word.span()
            if previous and _same_title(text, previous, word):
                yield previous.start(), word.end()
        previous = word
    yield from (found.span(1) for found in _AFTER_NAMING.finditer(text))
    yield from (found.span() for found in _EMPHASISED.finditer(text))


def _is_name(text: str, word: re.Match[str]) -> bool:
    folded = fold(word[0]).removesuffix("'s")
    if folded in word_set("chat_acronyms"):
        return False
    if word[0].isupper() and len(word[0]) > 1:
        if is_shouted(text, *word.span()):
            return folded in word_set("word_names")
        return folded not in word_set("stressed") and not _LENGTHENED.search(folded)
    if not word[0][1:].islower() and len(word[0]) > 1:
        return True
    if not starts_sentence(text, word.start()):
        return not is_shouted(text, *word.span())
    return folded in word_set("word_names")


def _same_title(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    gap = text[first.end() : second.start()]
    if len(gap) > 20 or not _WITHIN_TITLE.fullmatch(gap):
        return False
    # "Maybe Sam knows" opens with a word; "Pretty Woman is on" opens with a title.
    if fold(first[0]) in word_set("openers"):
        return _is_name(text, first)
    return True
