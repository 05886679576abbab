"""What no edit may do, whatever a rule or the judge says."""

import re
from functools import lru_cache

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
_SOMEONE = r"(?:me|us|her|him|them|my|his|you)\b"
# A word of the first kind marks its neighbours as well: an account runs over several sentences.
_ABUSE = re.compile(
    r"\b(?:rap(?:e[ds]?|ing|ists?)\b|molest|(?:sexual|domestic)(?:ly)? |assault|abus(?:e|iv|ing)|"
    r"harr?ass|grop(?:e|ing)|stalk(?:ed|ing|er|s)|incest|fondl|roofie|drugged|groomed|catcall|"
    r"cat-call|(?:non-?)?consent|coerc|violat(?:ed|ing) me|strangl|traffick|metoo|sodomi|"
    r"p(?:a?e)dophil|restraining order|gaslight|blackmail|batter(?:ed|er)|violen|bull(?:ied|ying)|"
    r"against (?:my|her|his) will|exposed himself|inappropriate|unwanted|victim|survivor|"
    r"(?:forc(?:ed?|es|ing)|threaten\w*|hit(?:s|ting)?|beat(?:s|ing)?|slap\w*|punch\w*|chok\w+|"
    r"kick\w*|shov\w+|pinn\w+|grabb?\w*|touch\w*|stabb?\w*|pressur\w+|corner\w+|dragg\w+|"
    rf"spat (?:on|at)|spit (?:on|at)|advantage of|hurt\w*|attack\w*|kill\w*) (?:{_SOMEONE}|himself))"
)
_CONTACT = re.compile(
    r"\b(?:(?:follow\w*|push\w*|threw|throw\w*|held|hold\w*|lock\w*|trapp\w+|pull\w*|kiss\w*|"
    r"struck|whipp\w+|burn\w+|smack\w*|bit|rubb\w+|undress\w*|stripp\w+|flash\w+|humiliat\w+|"
    rf"(?:yell|scream|shout)\w* at|on top of|inside(?: of)?) {_SOMEONE}|"
    r"(?:he|she|they) (?:\w+ ){0,2}(?:ma[dk]es?|(?:would|did)(?:n'?t| not) let) me\b|"
    r"(?:would|did)(?:n'?t| not) (?:stop|take no)|(?:said|saying|told \w+) (?:no|(?:to )?stop)\b|"
    r"(?:his|her|their) (?:hands?|fingers?|penis|dick|fists?)\b|"
    r"my (?:breasts?|boobs?|thighs?|butt|ass|crotch|skirt|pants|underwear|throat|neck)\b|"
    r"bruis|black eye|beaten|attacked|threat|forced|naked|nudes|sex\b|masturbat)"
)
_NEIGHBOURS = 2


def tells_of_abuse(text: str) -> Mask:
    """Sentences that may tell of abuse. Errs toward marking: it only holds edits back."""
    spans = list(sentences(text))
    marked = Mask(len(text))
    for number, (start, end) in enumerate(spans):
        sentence = fold(text[start:end])
        if _ABUSE.search(sentence):
            last = min(number + _NEIGHBOURS, len(spans) - 1)
            marked.add(spans[max(0, number - _NEIGHBOURS)][0], spans[last][1])
        elif _CONTACT.search(sentence):
            marked.add(start, end)
    return marked


@lru_cache(maxsize=50_000)
def keeps_people(old: str, new: str) -> bool:
    """Whether the same people are meant, and nobody is given a gender that the text did not give."""
    before, after = _stems(old), _stems(new)
    if {_PEOPLE.get(word) for word in before} - {None} != {_PEOPLE.get(w) for w in after} - {None}:
        return False
    genders = word_set("feminine"), word_set("masculine")
    return all(before & words or not after & words for words in genders)


def _stems(phrase: str) -> set[str]:
    return {word.partition("'")[0] for word in WORD.findall(fold(phrase))}
