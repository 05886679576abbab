"""What no edit may do, whatever a rule or the judge says."""

import re
from functools import lru_cache, partial

from reticent.memory import recalled
from reticent.text.protect import Mask
from reticent.text.tokens import WORD, fold, sentences
from reticent.text.wordlists import word_set

_PEOPLE = {
    word: person
    for person, words in {
        "he": "he him his himself hes",
        "she": "she her hers herself shes",
        "we": "we us our ours ourselves",
    }.items()
    for word in words.split()
}
_BLOW = (
    r"(?:forc(?:ed?|es|ing)|threaten\w*|hit(?:s|ting)?|beat(?:s|ing)?|slap\w*|punch\w*|chok\w+|"
    r"kick\w*|shov\w+|pinn\w+|grabb?\w*|touch\w*|stabb?\w*|pressur\w+|corner\w+|dragg\w+|bash\w*|"
    r"sp[ai]t (?:on|at)|advantage of|hurt\w*|attack\w*|whipp\w+|smack\w*|berat\w+|torment\w*)"
)
# These mark the neighbouring sentences as well, since an account runs over several.
_ABUSE = re.compile(
    r"\b(?:rap(?:e[ds]?|ing|ists?)\b|molest|sexual(?:ly)? |domestic violence|assault|"
    r"abus(?:e|iv|ing)|harr?ass|grop(?:e|ing)|stalk(?:ed|ing|er)|incest|fondl|roofie|drugged|"
    r"groomed|cat-?call|(?:non-?)?consent|coerc|violat(?:ed|ing) me|strangl|traffick|metoo|sodomi|"
    r"pa?edophil|(?:restraining|protective) order|gaslight|blackmail|bull(?:ied|ying)|"
    r"(?:t[eo]l|ask|begg?)\w* (?:him|her|them) (?:no|to stop)\b|"
    rf"against (?:my|her|his) will|exposed himself|{_BLOW} (?:me|her|him|himself)\b)"
)
_CONTACT = re.compile(
    rf"\b(?:(?:{_BLOW}|follow\w*|push\w*|threw|throw\w*|held|hold\w*|lock\w*|trapp\w+|pull\w*|"
    r"kiss\w*|struck|burn\w+|bit|rubb\w+|undress\w*|stripp\w+|flash\w+|chas\w+|kill\w*|"
    r"(?:yell|scream|shout|came|lung)\w* at|on top of|inside(?: of)?|(?:scared|afraid) of) "
    r"(?:me|us|her|him|my|his)\b|"
    r"(?:he|she|they) (?:\w+ ){0,2}(?:ma[dk]es?|(?:would|did|wo|does)(?:n'?t| not) let) me\b|"
    r"(?:would|did)(?:n'?t| not) (?:stop|take no)|"
    r"(?:said|saying) (?:no|stop)\b|"
    r"(?:his|her) (?:hands?|fingers?|penis|dick|fists?)\b|"
    r"my (?:boobs?|thighs?|butt|ass|crotch|skirt|pants|underwear|throat|neck)\b|breasts|groin|"
    r"bruis|black eye|scars?\b|beaten|batter(?:ed|er)|attacked|punched|grabbed|stabbed|"
    r"threat|forced|"
    r"violen|victim|survivor|inappropriate|unwanted|humiliat|insult|controlling|temper\b|rage\b|"
    r"knife|naked|nudes|sex\b|masturbat|called the (?:police|cops))"
)
_NEIGHBOURS = 2


def tells_of_abuse(text: str) -> Mask:
    """Sentences that may tell of abuse. Errs toward marking: it only holds edits back."""
    spans = list(sentences(text))
    marked = Mask(len(text))
    for number, (start, end) in enumerate(spans):
        sentence = text[start:end]
        abuse, contact = recalled(("hints", sentence), partial(_hints, sentence))
        if abuse:
            last = min(number + _NEIGHBOURS, len(spans) - 1)
            marked.add(spans[max(0, number - _NEIGHBOURS)][0], spans[last][1])
        elif contact:
            marked.add(start, end)
    return marked


def _hints(sentence: str) -> tuple[bool, bool]:
    folded = fold(sentence)
    return bool(_ABUSE.search(folded)), bool(_CONTACT.search(folded))


@lru_cache(maxsize=50_000)
def keeps_people(old: str, new: str) -> bool:
    """Whether the same people are meant, and nobody gets a gender that the text did not give."""
    before, after = _stems(old), _stems(new)
    if {_PEOPLE.get(word) for word in before} - {None} != {_PEOPLE.get(w) for w in after} - {None}:
        return False
    genders = word_set("feminine"), word_set("masculine")
    return all(before & words or not after & words for words in genders)


def _stems(phrase: str) -> set[str]:
    return {word.partition("'")[0] for word in WORD.findall(fold(phrase))}
