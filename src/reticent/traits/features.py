"""What a profiler counts: words and marks, pairs of them, and character n-grams within words.

A feature is a 32-bit key: its block in the top two bits, then a hash. Stored profilers depend on
these keys, so a change here needs a new format version.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from zlib import crc32

import numpy as np

from reticent.text.tokens import EMOTICON, WORD, fold
from reticent.weights import Array

BLOCKS = 3
_WORDS, _PAIRS, _CHARACTERS = (block << 30 for block in range(BLOCKS))
_HASH = (1 << 30) - 1
TERM = re.compile(rf"{WORD.pattern}|{EMOTICON}|\.{{2,3}}|[!?]{{2}}|--|\S")


def _hash(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass")) & _HASH


@lru_cache(maxsize=100_000)
def term_keys(term: str) -> tuple[int, ...]:
    """The features of one word or mark. The first is the term itself."""
    folded = fold(term)[:30]
    keys = [_WORDS | _hash(folded)]
    if term == "i":
        keys.append(_WORDS | _hash("<lower-case i>"))
    elif len(term) > 1 and term.isupper():
        keys.append(_WORDS | _hash("<capitals>"))
    if folded[0].isalnum():
        padded = f" {folded} "
        grams = (padded[at : at + n] for n in (3, 4, 5) for at in range(len(padded) - n + 1))
        keys += [_CHARACTERS | _hash(gram) for gram in grams]
    return tuple(keys)


def _pair_keys(terms: Sequence[str]) -> list[int]:
    words = [term_keys(term)[0] for term in terms]
    return [_PAIRS | (first * 1_000_003 + second) & _HASH for first, second in pairwise(words)]


def count_features(text: str) -> tuple[Array, Array]:
    """The text's distinct keys, sorted, and how often each occurs."""
    terms = TERM.findall(text)
    keys = chain(chain.from_iterable(map(term_keys, terms)), _pair_keys(terms))
    return np.unique(np.fromiter(keys, np.uint32), return_counts=True)


def feature_changes(text: str, start: int, end: int, after: str) -> dict[int, int]:
    """How the counts change when `after` replaces `start:end`."""
    left = TERM.findall(text[max(0, start - 32) : start])[-1:]
    right = TERM.findall(text[end : end + 32])[:1]
    old, new = TERM.findall(text[start:end]), TERM.findall(after)
    changes = Counter(chain(*map(term_keys, new), _pair_keys(left + new + right)))
    changes.subtract(chain(*map(term_keys, old), _pair_keys(left + old + right)))
    return {key: change for key, change in changes.items() if change}


def damped(counts: Array) -> Array:
    """1 + ln(count): a word's first use weighs most, and it tells until its last use is gone."""
    return np.asarray(np.log(np.maximum(counts, 1)) + (counts > 0))


def block_lengths(keys: Array, values: Array) -> Array:
    """The length of each block's vector. Dividing by it makes texts of any length comparable."""
    lengths = np.sqrt(np.bincount(keys >> 30, values**2, minlength=BLOCKS))
    return np.asarray(np.maximum(lengths, 1))
