"""Read a text to its end, and point at the sentences that disclose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from reticent import weights
from reticent.disclosure.network import FILE_NAME, Network, probability
from reticent.disclosure.passages import passages
from reticent.text.edits import Finding
from reticent.text.tokens import WORD, Span

_MAYBE = -2.0  # Log-odds from which a passage is spared all but light edits: about one in eight.
# Several passages give several chances of a false alarm, so each needs this much more. Set on dev.
_DOUBT = 0.7
_TELLS_OF = {"own_sexual": "sexual harassment or assault"}
_MESSAGE = (
    "This reads as your own account of {}. It is yours to tell. If you do not want it traced to "
    "you, look at the names, places, dates and jobs near it, and at the name you post under."
)


@dataclass(frozen=True)
class Disclosure:
    """How likely it is that a text tells of its writer's own abuse, and what it most likely is."""

    probability: float
    kind: str


@dataclass(frozen=True)
class _Passage:
    sentences: list[Span]
    log_odds: float
    kind: str


class Scan:
    """One text, read passage by passage. It discloses as much as its most telling passage."""

    def __init__(self, network: Network, text: str) -> None:
        self._text = text
        self._judge = cache(network.log_odds)  # Passages overlap, and long texts repeat themselves.

    @cached_property
    def _passages(self) -> list[_Passage]:
        text = self._text
        return [
            _Passage(run, *self._judge(text[run[0][0] : run[-1][1]]))
            for run in passages(text)
            if WORD.search(text, run[0][0], run[-1][1])
        ]

    @property
    def _doubt(self) -> float:
        return _DOUBT if len(self._passages) > 1 else 0.0

    @property
    def disclosure(self) -> Disclosure:
        if not self._passages:
            return Disclosure(0.0, "other")
        top = max(self._passages, key=lambda passage: passage.log_odds)
        share = round(probability(top.log_odds - self._doubt), 4)
        if top.log_odds >= self._doubt:
            return Disclosure(share, top.kind)
        return Disclosure(min(share, 0.4999), "other" if top.log_odds >= 0 else top.kind)

    def spared(self) -> list[Span]:
        """Whole passages that may disclose. Errs toward marking: it only holds edits back."""
        likely = (passage.sentences for passage in self._passages if passage.log_odds >= _MAYBE)
        return [(run[0][0], run[-1][1]) for run in likely]

    def findings(self) -> list[Finding]:
        """One finding for each run of neighbouring sentences that disclose."""
        kinds = {
            span: passage.kind
            for passage in sorted(self._passages, key=lambda passage: passage.log_odds)
            if passage.log_odds >= self._doubt
            for span in self._telling(passage.sentences)
        }
        runs: list[tuple[int, int, str]] = []
        for (start, end), kind in sorted(kinds.items()):
            if runs and not self._text[runs[-1][1] : start].strip():
                start, _, kind = runs.pop()
            runs.append((start, end, kind))
        return [self._finding(*run) for run in runs]

    def _finding(self, start: int, end: int, kind: str) -> Finding:
        message = _MESSAGE.format(_TELLS_OF.get(kind, "abuse"))
        return Finding("disclosure", start, end, self._text[start:end], message, [])

    def _telling(self, sentences: list[Span]) -> Iterator[Span]:
        """Those that disclose alone, and the fewest of the others that do so together."""
        if len(sentences) == 1:
            yield from sentences
            return
        alone = {span: self._log_odds([span]) for span in sentences}
        yield from (span for span in sentences if alone[span] >= 0)
        rest = [span for span in sentences if alone[span] < 0]
        if rest == sentences or (len(rest) > 1 and self._log_odds(rest) >= 0):
            for span in sorted(rest, key=lambda span: alone[span]):
                fewer = [other for other in rest if other != span]
                if len(fewer) > 1 and self._log_odds(fewer) >= 0:
                    rest = fewer
            yield from rest

    def _log_odds(self, sentences: Sequence[Span]) -> float:
        return self._judge(" ".join(self._text[a:b] for a, b in sentences))[0]


@cache
def shipped_network() -> Network:
    return Network(weights.SHIPPED / FILE_NAME)
