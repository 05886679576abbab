"""A date by its year or its month, and a year by its part of a decade."""

import re

from reticent.facts.slot import Slot, Wording
from reticent.text.tokens import fold

MONTHS = """January February March April May June July August September October November
December""".split()  # noqa: SIM905
_MONTH = re.compile(rf"(?<![a-z])({'|'.join(month[:3].lower() for month in MONTHS)})[a-z]*")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d|['’]?s\b)")
_PREPOSITION = "(?:for|of|to|by|from|until|till|through|before|after|about|around|and|or|in) "
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?"


def vaguer_dates(slot: Slot) -> list[Wording]:
    said = fold(slot.said)
    years = [int(year) for year in _YEAR.findall(said)]
    months = {month for month in MONTHS if month[:3].lower() in _MONTH.findall(said)}
    has_day = bool(re.search(r"\d", _YEAR.sub("", said))) and len(set(years)) < 2
    levels = []
    if re.fullmatch(r"(?:19)?[4-9]0['’]?s", said):
        levels.append("the last century")
        has_day = False
    elif re.fullmatch(r"\d\d?(?:st|nd|rd|th)", said) and slot.after("the "):
        whole = slot.taking("the ")
        return [whole.put("a certain day", "day"), slot.placeholder("date")]
    elif len(months) == 1 and not (years or has_day):
        half = "first" if MONTHS.index(min(months)) < 6 else "second"
        levels.append(f"the {half} half of the year")
    if len(set(years)) == 1 and (months or has_day):
        levels.append(str(years[0]))
    elif not years and len(months) == 1 and has_day:
        levels.append(min(months))
    if len(periods := set(map(_period, years))) == 1:
        levels.append(min(periods))
    found = (_within(slot, level, has_day) for level in levels)
    return [*filter(None, found), slot.placeholder("date" if has_day or months else "year")]


def _period(year: int) -> str:
    part = "early " if year % 10 <= 3 else "mid-" if year % 10 <= 6 else "late "
    return f"the {part}{year // 10}0s"


def _within(slot: Slot, period: str, has_day: bool) -> Wording | None:
    day_first = has_day and slot.said[0].isdigit()
    if slot.is_determined() and slot.is_attributive and not day_first:
        return slot.put(period.removeprefix("the "))
    if has_day:
        whole, alone = (
            slot.taking(f"(?:(?:this|last|next) )?{_WEEKDAY}(?:the )?"),
            f"a day in {period}",
        )
        if whole.after("on "):
            return whole.taking("on ").put(f"in {period}", alone)
        if whole.after("since "):
            return whole.put(period)
        adverbial = (
            whole.previous
            and not (whole.is_predicate or whole.after("its "))
            and not whole.after(_PREPOSITION)
        )
        return whole.put(f"in {period}" if adverbial else alone)
    whole = slot.taking(
        r"(?:the )?(?:(?:early|mid|late)[ -])?"
        r"(?:(?:spring|summer|fall|autumn|winter|end|start|beginning) (?:of )?)?"
    )
    if whole.after("(?:in|since|during|around|about|circa|from|until|till) "):
        return whole.put(period)
    if whole.is_predicate:
        return whole.put(f"in {period}")
    as_label = period.endswith("0s") and not (whole.next_word or whole.after(_PREPOSITION))
    return whole.put(period.removeprefix("the ")) if as_label else None
