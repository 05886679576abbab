"""Phone numbers."""

import re
from collections.abc import Iterator

from reticent.text.tokens import Span

_GAP = r"[ ().\u00a0/\u2010-\u2015-]"
_DIGITS = re.compile(
    r"(?<![\w$£€#-])(?<!\d[.,])(?:"
    # The commonest layout comes first, so that it does not run on into the next number.
    rf"(?:\+?1{_GAP}?)?\(?\d{{3}}{_GAP}{{1,2}}\d{{3}}{_GAP}\d{{4}}"
    rf"|[+(]{{0,2}}\d(?:{_GAP}{{0,3}}\d){{6,14}}"
    r")(?![\w%]|[.,]\d)"
)
_NO_PHONE = re.compile(
    r"\d{1,4}([./-])\d\d?\1\d{1,4}(?: \d+)?|(?:(?:19|20)\d\d\W{0,3})+|\d+\.\d+|"
    r"\d{1,3}(?:[. ]\d{1,3}){3}|1?\W{0,2}8(?:00|33|44|55|66|77|88)\W{1,2}\d{3}\W\d{4}"
)
_LAID_OUT = re.compile(r"(?:1\W)?\(?\d{3}\)?\W?\d{3}[^\w ]\d{4}")
_PHONING = re.compile(
    r"\b(?:call|text|txt|phone|ring|cell|mobile|tel|whatsapp|number|reach|fax)(?:s|ed|ing)?"
    r"(?:\W{1,3}(?:me|us|him|her|at|on|is|was|no)){0,3}\W{0,4}\Z",
    re.IGNORECASE,
)
_NUMBERING = re.compile(
    r"\b(?:order|case|invoice|tracking|serial|isbn|ticket|ref\w*)(?:\W{1,3}(?:number|no|is))*\W*\Z",
    re.IGNORECASE,
)
_REGIONS = ("US", "GB", "AU", "IN", "IE", "NZ", "ZA", "NG")


def phones(text: str) -> Iterator[Span]:
    """Not toll-free lines, which belong to nobody and are often helplines."""
    for found in _DIGITS.finditer(text):
        start = found.start() + (found[0][0] == "(" and ")" not in found[0])
        if _is_phone(text[start : found.end()], text[max(0, start - 40) : start]):
            yield start, found.end()


def _is_phone(digits: str, lead: str) -> bool:
    unlike = _NO_PHONE.fullmatch(digits) and not re.fullmatch(r"\d{3}[. ]\d{4}", digits)
    if unlike or re.search(r"\d/\d\d?/\d", digits) or _NUMBERING.search(lead):
        return False
    if _PHONING.search(lead) or _LAID_OUT.fullmatch(digits):
        return True
    import phonenumbers

    for region in _REGIONS:
        try:
            number = phonenumbers.parse(digits, region)
        except phonenumbers.NumberParseException:
            continue
        if digits[0] == "+":
            return phonenumbers.is_possible_number(number)
        # Many a long number is valid somewhere, so it must be written as a phone number too.
        if phonenumbers.is_valid_number(number) and (digits[0] in "0(" or region == "US"):
            return True
    return False
