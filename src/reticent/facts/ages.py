"""An age by its range. A minor stays a minor, and an adult an adult."""

import re
from typing import NamedTuple

from reticent.facts.slot import Slot, Wording
from reticent.text.fitting import article_for
from reticent.text.tokens import fold

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
twelfth""".split()  # noqa: SIM905
_NUMBER = re.compile(
    rf"\d{{1,4}}|\b({'|'.join(_TENS)})(?:[ -]?({'|'.join(_UNITS[:9])}))?\b|\b({'|'.join(_UNITS)})\b"
)
_YEARS_OLD = r"[ -]?(?:(?:years?|yrs?\.?)(?:[ -]old| of age)?|y/o|y\.o\.?|yo)(?!\w)"
_ROUGHLY = r"(?:(?:about|around|like|maybe|approximately|roughly) |~)"
_AGE_OF = r"(?:(?:the (?:\w+ ){0,2}?)?ages? (?:of )?)"
_STUDENT = r"freshm[ae]n|sophomore|junior|senior|fresher|grader"
_OWNERS = {"i": "my", "i'm": "my", "im": "my", "we": "our", "we're": "our", "he": "his",
           "he's": "his", "she": "her", "she's": "her", "they": "their"}  # fmt: skip


class _Band(NamedTuple):
    predicate: str  # I was ...
    noun: str  # as a ...
    adjective: str  # a ... girl
    period: str  # since ...
    brief: str  # (...)


_CHILD = _Band("a child", "child", "young", "childhood", "child")
_MINOR = _Band("under 18", "minor", "underage", "{} youth", "under 18")
_YOUNG_ADULT = _Band("a young adult", "young adult", "young adult", "early adulthood", "18+")
_ADULT = _Band("an adult", "adult", "adult", "adulthood", "18+")


def numbers_in(said: str) -> list[int]:
    def value(found: re.Match[str]) -> int:
        tens, unit = found[1], found[2] or found[3]
        if not (tens or unit):
            return int(found[0])
        return (10 * _TENS.index(tens) + 20 if tens else 0) + (
            _UNITS.index(unit) + 1 if unit else 0
        )

    return [value(found) for found in _NUMBER.finditer(fold(said))]


def vaguer_ages(slot: Slot) -> list[Wording]:
    said = fold(slot.said)
    if re.search(r"b(?:irth|-?)day", said):
        return [slot.put("birthday")]
    if re.search(rf"grade|school|college|class|form|kinder|{_STUDENT}|year\b(?![ -]old)", said):
        return [*_school_years(slot, said), slot.placeholder("school year")]
    if re.search(r"\d0['’]?s\b|ties\b|teens\b", said):
        return [*_decades(slot, said), slot.placeholder("age range")]
    slot = slot.taking(
        r"\d\d?(?: or | ?[-/] ?)", r"(?: or | to | until |[-/])\d\d?\b(?! (?:time|day|week|month))"
    )
    slot = slot.taking(tail=_YEARS_OLD).taking(tail=" and a half")
    ages = numbers_in(slot.said)
    if not ages or max(ages) > 99 or re.search("month|week", said):
        return [slot.placeholder("age", _owner(slot))]
    bands = _bands(min(ages), 99 if "+" in slot.said or slot.before(r"\+") else max(ages))
    found = (_in_band(slot, band, several=len(ages) > 1) for band in bands)
    last = slot.placeholder("age", _owner(slot))
    if min(ages) - bool(slot.after("(?:almost|nearly|not yet) ")) < 18:
        last = slot.put("[an age under 18]" if len(ages) == 1 else "[ages from under 18]")
    return [*filter(None, found), last]


def _bands(low: int, high: int) -> list[_Band]:
    if high <= 12:
        return [_CHILD, _MINOR]
    for first, teens in ((13, "{} early teens"), (15, "{} mid-teens")):
        if first <= low and high <= first + 1:
            noun = "young teenager" if first == 13 else "minor"
            return [_Band(f"in {teens}", noun, "underage", teens, "under 18"), _MINOR]
    if low < 18:
        return [_MINOR] * (high < 18)
    if low >= 20 and low // 10 == high // 10:
        tens = _TENS[low // 10 - 2]
        decade, rough = f"{{}} {tens[:-1]}ies", f"{tens}-something"
        return [_Band(f"in {decade}", rough, rough, decade, f"{low // 10}0s"), _ADULT]
    return [_YOUNG_ADULT] * (high < 26) + [_ADULT]


def _owner(slot: Slot) -> str:
    """Whose age it is, if the text says."""
    subject = next((_OWNERS[word] for word in slot.previous if word in _OWNERS), "")
    if slot.kind == "age":
        return "our" if subject == "our" else "my"
    return subject if subject != "my" and slot.is_predicate else ""


def _in_band(slot: Slot, band: _Band, *, several: bool) -> Wording | None:
    owner = _owner(slot)
    plain = band.noun if band.noun.endswith("something") else f"a {band.noun}"
    predicate = band.predicate.format(owner) if owner or "{}" not in band.predicate else plain
    if slot.after("(?:almost|nearly) ") and re.fullmatch(r"[2-9][1-9]", slot.said):
        slot = slot.taking("(?:almost|nearly) ")  # A year less is in the same decade.
    if slot.after(r"(?:almost|nearly|over|under|past|than|approaching|pushing) "):
        return None
    bracketed = slot.text[slot.start - 1 : slot.start] in ("(", "[") and slot.before(r".{0,2}[)\]]")
    lettered = slot.before(r" ?/? ?[fm]\b") or slot.after(r"[fm][ /,]{0,2}")
    if bracketed or (lettered and not slot.is_predicate):
        return slot.put(band.brief)
    if slot.after(r"turn(?:s|ed|ing)? |hit |reach(?:ed)? "):
        return slot.put(plain) if plain.endswith("something") else None
    if slot.is_determined(loosely=True) and re.search(r"y(?:ea|r|/?o|\.)", fold(slot.said)):
        return slot.put(band.adjective if slot.is_attributive else band.noun)
    if (whole := slot.taking(rf"{_ROUGHLY}?(?:age )?")).is_predicate:
        lifelong = band in (_CHILD, _MINOR) and whole.after(r"(?:un)?till? \w+ \w+ ")
        return None if lifelong else whole.put(predicate)  # Nothing lasts "until I was a child".
    during = f"(?:from|between) {_AGE_OF}?|ages |" if several else ""
    lead = rf"(?:{during}(?:at|around) (?:just |only )?{_ROUGHLY}?{_AGE_OF}?|aged )"
    since = rf"(?:since|until|till|from) {_ROUGHLY}?{_AGE_OF}?"
    if not slot.after(lead) and slot.after(since):
        period = (
            None
            if not owner or slot.before(" (?:to|and|until|till) ")
            else band.period.format(owner)
        )
        return slot.taking(rf"{_ROUGHLY}?{_AGE_OF}?").put(period) if period else None
    if slot.after(lead) and not slot.before(r" (?:to|and|&) \d"):
        when = (
            predicate if predicate.startswith("in ") else f"as {article_for(band.noun)} {band.noun}"
        )
        alone = plain if plain.endswith("something") else f"an age {_side(band)}"
        return slot.taking(lead).put(when, alone)
    return (
        slot.put(predicate)
        if re.search("old|yo", fold(slot.said)) and slot.governor in ("", "like", "about")
        else None
    )


def _side(band: _Band) -> str:
    return "under 18" if band.brief in ("child", "under 18") else "of 18 or more"


def _school_years(slot: Slot, said: str) -> list[Wording]:
    grades = numbers_in(said) + [n for n, word in enumerate(_ORDINALS, 1) if word in said]
    if "grade" in said and grades and max(grades) <= 12:
        stages = {"elementary" if n <= 5 else "middle" if n <= 8 else "high" for n in grades}
        school = f"{min(stages)} school" if len(stages) == 1 else "school"
        if "grader" in said:
            return [slot.put(f"{school} student"), slot.put("student")]
        whole = slot if slot.is_attributive else slot.taking("the ")
        return [whole.put(school), whole.put("school")]
    found = re.search(r"(?: (?:in|of|at) (?:high ?school|college|uni\w*))?$", said)
    where = found[0].replace(" of ", " in ") if found else ""
    if not re.search(_STUDENT, said) or slot.before(" (?:of|and|or) "):
        return []
    if "year" in said:
        time = f"time{where}" if where or slot.before(" (?:in|at) ") else "student years"
        if slot.is_determined():
            return [slot.put(time)]
        return [slot.put(f"my {time}")] if slot.after("(?:in|during|since|to|from|of) ") else []
    return [slot.put(f"student{where}")] if slot.after("an? ") else []


def _decades(slot: Slot, said: str) -> list[Wording]:
    whole = slot.taking(r"(?:early|mid|late)[ -]")
    named = [10 * n for n, tens in enumerate(_TENS, 2) if tens[:-1] in said]
    decade = min(numbers_in(said) + named, default=0)
    if decade < 20 or not whole.is_determined() or whole.is_attributive:
        return []
    return [
        whole.put(
            "adult years" if decade < 40 else "middle years" if decade < 60 else "later years"
        )
    ]
