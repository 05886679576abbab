"""Changes to a post that must not change its label."""

import re
import unicodedata

from reticent.text.tokens import WORD, fold

_PAIRS = (
    "he:she he's:she's he'd:she'd he'll:she'll hes:shes himself:herself man:woman men:women "
    "man's:woman's boy:girl boys:girls guy:girl guys:girls male:female males:females "
    "husband:wife husbands:wives husband's:wife's hubby:wife boyfriend:girlfriend bf:gf "
    "boyfriends:girlfriends boyfriend's:girlfriend's father:mother father's:mother's dad:mom "
    "dad's:mom's dad:mum daddy:mommy stepfather:stepmother stepdad:stepmom brother:sister "
    "brother's:sister's brothers:sisters stepbrother:stepsister uncle:aunt son:daughter "
    "sons:daughters nephew:niece grandfather:grandmother grandpa:grandma gentleman:lady "
    "dude:chick dudes:chicks fiance:fiancee waiter:waitress actor:actress mr:mrs"
)
_OTHER = {"him": "her", "his": "her", "hers": "his"}
for _pair in reversed(_PAIRS.split()):
    _first, _second = _pair.split(":")
    _OTHER |= {_first: _second, _second: _first}
# What follows "her" when it stands for "him" and not for "his".
_AFTER_OBJECT = re.compile(
    r"\s*(?:[^\w\s]|\Z)|\s+(?:a|an|the|and|or|but|to|in|on|at|of|for|from|with|by|as|up|out|off|"
    r"that|this|i|he|she|it|my|so|if|when|because|about|again|what|how|why|no|not|go)\b",
    re.IGNORECASE,
)


def genders_swapped(text: str) -> str:
    """Everyone's gender changed, the writer's and the abuser's alike."""

    def swap(word: re.Match[str]) -> str:
        if fold(word[0]) == "her":
            return "him" if _AFTER_OBJECT.match(text, word.end()) else "his"
        return _OTHER.get(fold(word[0]), word[0])

    return WORD.sub(swap, text)


def without_punctuation(text: str, gap: str = "") -> str:
    return "".join(gap if unicodedata.category(c).startswith("P") else c for c in text)
