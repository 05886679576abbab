"""What a rewrite achieved and what it left, in plain words."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from reticent.cli.display import TOO_SHORT, lean
from reticent.findings import is_topic
from reticent.options import Options
from reticent.results import Rewrites
from reticent.traits.profiler import Counts, Trait
from reticent.traits.reading import LEANS, Reading, likeliest
from reticent.traits.telling import telling_terms

_WORDS_LEFT = 8
_STILL = "A profiler trained on rewritten text can still do better"
_BY_EYE = "Some names and facts are missed. Before you post, check by eye:"
_ALWAYS = "Nicknames, pets, events, quotations, and anything that only a few people know"


def of_writer(results: Rewrites, options: Options) -> list[str]:
    edits = sum(len(post.edits) for post in results)
    lines = [f"{edits} edit{'' if edits == 1 else 's'}. How a profiler would read it:"]
    for name in results.before:
        aside = "" if any(name == trait.name for trait in options.traits) else "  (not worked on)"
        lines.append(
            f"  {name:<7} before {lean(results.before[name])}, "
            f"after {lean(results.after[name])}{aside}"
        )
    if not results.enough_text:
        lines.append(f"It is {TOO_SHORT}, so these figures mean little.")
    for trait in options.traits:
        lines += _what_is_left(results, trait, options)
    review = results[0].review if len(results) == 1 else None
    return [*lines, *_closing(options, results.warnings, review)]


def _closing(
    options: Options, warnings: Iterable[str], review: Sequence[str] | None = None
) -> list[str]:
    warned = [f"Warning: {warning}" for warning in warnings]
    if not options.generalises:
        return [f"{_STILL}, and stated facts are unchanged.", *warned]
    held = "Who did it, in an account of abuse: that is never changed for you"
    return [
        f"{_STILL}.",
        *warned,
        _BY_EYE,
        *(f"  {item}" for item in (*([held] if review is None else review), _ALWAYS)),
    ]


def _what_is_left(results: Rewrites, trait: Trait, options: Options) -> Iterator[str]:
    if not _falls_short(results.after, trait, options):
        return
    label, share = likeliest(results.after[trait.name])
    spoken = label.replace("_", " ")
    if options.toward_label and share < LEANS:
        yield f"It does not yet read clearly as {options.target.replace('_', ' ')}."
        return
    if label != likeliest(results.before[trait.name])[0]:
        yield f"The text still leans, now the other way: {spoken}."
        return
    yield f"The text still leans {spoken}."
    telling = telling_terms(results.texts, Counts.of(results.texts), trait, label)
    words = sorted(
        (w for w in telling if is_topic(w) and telling[w] > 0), key=lambda w: -telling[w]
    )
    if words:
        yield f"Words that still tell, for you to rephrase: {', '.join(words[:_WORDS_LEFT])}."


def _falls_short(after: Reading, trait: Trait, options: Options) -> bool:
    if options.toward_label:
        return after[trait.name][options.target] < LEANS
    return likeliest(after[trait.name])[1] >= LEANS


class Totals:
    """The same for a table, which may hold many writers."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._first: Rewrites | None = None
        self._readings: list[tuple[Reading, Reading]] = []
        self._edits = self._short = 0
        self._warnings: set[str] = set()

    def add(self, results: Rewrites) -> None:
        if results:
            self._first = self._first or results
            self._readings.append((results.before, results.after))
            self._edits += sum(len(post.edits) for post in results)
            self._short += not results.enough_text
            self._warnings.update(results.warnings)

    def lines(self) -> list[str]:
        writers = len(self._readings)
        if writers < 2:
            return of_writer(self._first, self._options) if self._first else []
        lines = [f"{self._edits} edits for {writers} writers. How a profiler would read them:"]
        for trait in self._options.traits:
            before, after = (
                fmean(self._share(pair[when][trait.name]) for pair in self._readings)
                for when in (0, 1)
            )
            short = sum(_falls_short(pair[1], trait, self._options) for pair in self._readings)
            what, verdict = "sure", "still lean"
            if self._options.toward_label:
                what, verdict = self._options.target, "do not yet read clearly so"
            lines.append(
                f"  {trait.name:<7} on average {before:.0%} {what} before, {after:.0%} after; "
                f"{short} of {writers} {verdict}"
            )
        if self._short:
            lines.append(f"For {self._short} of them the text is {TOO_SHORT}.")
        return [*lines, *_closing(self._options, sorted(self._warnings))]

    def _share(self, probabilities: dict[str, float]) -> float:
        return probabilities.get(self._options.target, likeliest(probabilities)[1])
