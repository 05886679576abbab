"""Fit a replacement into its place: capitals, apostrophes, spacing and a/an."""

import re

from reticent.text.edits import Edit
from reticent.text.tokens import WORD, fold, starts_sentence
from reticent.text.wordlists import english_ranks, word_set

_COMMON = 5000
_PRONOUN_I = re.compile(r"\b[iI]\b(?![-.]\w)")
_ARTICLE_BEFORE = re.compile(r"(?<![\w'’-])(an?)(\s+[*_(]*)\Z", re.IGNORECASE)
_ARTICLE_LAST = re.compile(r"(?<![\w'’-])an?\Z", re.IGNORECASE)
_NEXT_WORD = re.compile(rf"\s+[*_(\"“]*({WORD.pattern})")
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|u[bfkrst][aeiou]|uni(?![mn]|de)|unani|u\b)[aeiou]"
    r"|hour|honest|hono|heir|8|1[18](?!\d)|[fhlmnrsx](?![a-z])"
)


def article_for(word: str) -> str:
    spelled_out = word.isupper() and (
        not re.search("[AEIOUY]", word[1:]) or (len(word) <= 3 and not _is_common(word))
    )
    return "an" if _VOWEL_SOUND.match(fold(word[0] if spelled_out else word)) else "a"


def _is_common(word: str) -> bool:
    return english_ranks().get(fold(word), _COMMON) < _COMMON


def is_shouted(text: str, start: int, end: int) -> bool:
    """Whether the words round a span are in capitals too."""
    near = text[max(0, start - 30) : start] + text[end : end + 30]
    capitals = sum(map(str.isupper, near))
    return capitals > 3 and capitals > 2 * sum(map(str.islower, near))


def fit(text: str, start: int, end: int, new: str) -> Edit:
    """The edit that puts `new` at `start:end`, widened where a neighbour must change with it."""
    if new:
        after = _cased_like(text, start, end, new)
        if "’" in text[max(0, start - 300) : end + 300]:
            after = after.replace("'", "’")
    else:
        start, end, after = _deletion(text, start, end)
    following = _NEXT_WORD.match(text, end, end + 60)
    if following and (last := _ARTICLE_LAST.search(after)):
        after = after[: last.start()] + _article(text, start, last[0], following[1])
    article = _ARTICLE_BEFORE.search(text, max(0, start - 8), start)
    first = WORD.match(after or text[end : end + 40])
    if article and article[1] == "A" and not starts_sentence(text, article.start()):
        article = article if is_shouted(text, start, end) else None  # "Plan A", "vitamin A".
    if article and first and fold(article[1]) != article_for(first[0]):
        after = _article(text, start, article[1], first[0]) + article[2] + after
        start = article.start()
    return Edit("style", start, end, text[start:end], after)


def _article(text: str, at: int, old: str, word: str) -> str:
    article = article_for(word)
    if old.isupper() and (len(old) > 1 or is_shouted(text, at, at)):
        return article.upper()
    return article.capitalize() if old[0].isupper() else article


def _cased_like(text: str, start: int, end: int, new: str) -> str:
    old = text[start:end]
    if old.isupper():
        acronym = len(old) == 1 or fold(old) in word_set("chat_acronyms")
        if not acronym or is_shouted(text, start, end):
            return new.upper()
    lower_i = re.search(r"\bi\b", text[max(0, start - 100) : end + 100]) and "I" not in old
    new = _PRONOUN_I.sub("i" if lower_i else "I", new)
    return new[0].upper() + new[1:] if _opens_sentence(text, start) else new


def _opens_sentence(text: str, start: int) -> bool:
    """Whether the capital at `start` is owed to its position, so that it must be handed on."""
    word = WORD.match(text, start)
    if not word or not word[0][0].isupper():
        return False
    always_capital = word[0].isupper() or _PRONOUN_I.match(word[0])
    return not always_capital or starts_sentence(text, start)


def _deletion(text: str, start: int, end: int) -> tuple[int, int, str]:
    word = WORD.match(text, end + 1) if text[end : end + 1] == " " else None
    if not word:
        return start - (text[start - 1 : start] == " "), end, ""
    if _opens_sentence(text, start) and word[0].islower():
        return start, word.end(), word[0][0].upper() + word[0][1:]
    return start, end + 1, ""
