"""Labels from first names, by a year's file of the Social Security Administration."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

from reticent.errors import InputError
from reticent.files import read_lines

_ENTRY = re.compile(r"\W*([^\W\d_]+)\W+(f|m)(?:emale|ale)?\W+(\d[\d,]*)\W*", re.IGNORECASE)
_FIRST_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")
_HEADING_LINES = 3


def is_lopsided(most: int, total: int) -> bool:
    """The paper's rule for a name and for a business: over 80% of one gender."""
    return most * 5 > total * 4


class FirstNames:
    def __init__(self, path: Path) -> None:
        babies: dict[str, Counter[str]] = {}
        filled = ((n, line) for n, line in enumerate(read_lines(path), 1) if re.search(r"\w", line))
        for seen, (number, line) in enumerate(filled):
            if entry := _ENTRY.fullmatch(line):
                label = "female" if entry[2] in "fF" else "male"
                babies.setdefault(_plain(entry[1]), Counter())[label] += int(
                    entry[3].replace(",", "")
                )
            elif babies or seen >= _HEADING_LINES or re.search(r"\b[FM]\b", line):
                raise InputError(f"{path}, line {number}: expected a line like Jessica,F,46470.")
        if not babies:
            raise InputError(f"{path} holds no names. Give a file such as yob1990.txt.")
        self._labels = {
            name: counts.most_common(1)[0][0]
            for name, counts in babies.items()
            if is_lopsided(max(counts.values()), counts.total())
        }

    def label(self, display_name: str) -> str:
        """Empty for a name that is unlisted or ambiguous."""
        first = _FIRST_WORD.search(unicodedata.normalize("NFKC", display_name))
        return self._labels.get(_plain(first[0]), "") if first else ""


def _plain(name: str) -> str:
    """The file has no accents, hyphens or apostrophes."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name))).casefold()
