"""What a rewrite achieved and what it left, in plain words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from reticent.cli.display import TOO_SHORT, lean
from reticent.findings import is_topic
from reticent.options import Options
from reticent.results import Rewrites
from reticent.traits.profiler import Counts, Trait
from reticent.traits.reading import LEANS, Reading, likeliest
from reticent.traits.telling import most_telling, telling_terms

_WORDS_LEFT = 8
_STILL = "A profiler trained on rewritten text can still do better"
_BY_EYE = "Some names and facts are missed. Before you post, check by eye:"
_ALWAYS = "Nicknames, pets, events, quotations, and anything that only a few people know"


class Whole(NamedTuple):
    """One writer's rewrite, without its texts."""

    before: Reading
    after: Reading
    enough_text: bool
    warnings: list[str]
    edits: int


def of_writer(results: Rewrites, options: Options) -> list[str]:
    whole = Whole(**vars(results), edits=sum(len(post.edits) for post in results))
    return of_whole(whole, results.texts, options, results[0].review if len(results) == 1 else None)


def of_whole(
    results: Whole, texts: Sequence[str], options: Options, review: Sequence[str] | None = None
) -> list[str]:
    subject = "it, with your history" if options.history else "it"
    lines = [
        f"{results.edits} edit{'s' * (results.edits != 1)}. How a profiler would read {subject}:"
    ]
    for name in results.before:
        aside = "" if any(name == trait.name for trait in options.traits) else "  (not worked on)"
        lines.append(
            f"  {name:<7} before {lean(results.before[name])}, "
            f"after {lean(results.after[name])}{aside}"
        )
    if not results.enough_text:
        lines.append(f"It is {TOO_SHORT}, so these figures mean little.")
    for trait in options.traits:
        lines += _what_is_left(results, texts, trait, options)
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


def _what_is_left(
    results: Whole, texts: Sequence[str], trait: Trait, options: Options
) -> Iterator[str]:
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
    telling = telling_terms(texts, Counts.of(texts), trait, label)
    words = list(filter(is_topic, most_telling(telling)))
    if words:
        yield f"Words that still tell, for you to rephrase: {', '.join(words[:_WORDS_LEFT])}."


def _falls_short(after: Reading, trait: Trait, options: Options) -> bool:
    if options.toward_label:
        return after[trait.name][options.target] < LEANS
    return likeliest(after[trait.name])[1] >= LEANS


def of_many(writers: Iterable[Whole], options: Options) -> list[str]:
    sums: dict[str, float] = defaultdict(float)
    warnings: set[str] = set()
    for whole in writers:
        sums["writers"] += 1
        sums["edits"] += whole.edits
        sums["short"] += not whole.enough_text
        warnings.update(whole.warnings)
        for trait in options.traits:
            for when, reading in (("before", whole.before), ("after", whole.after)):
                shares = reading[trait.name]
                sums[f"{when} {trait.name}"] += shares.get(options.target, likeliest(shares)[1])
            sums[f"left {trait.name}"] += _falls_short(whole.after, trait, options)
    if not (count := int(sums["writers"])):
        return []
    lines = [f"{sums['edits']:.0f} edits for {count} writers. How a profiler would read them:"]
    what, verdict = "sure", "still lean"
    if options.toward_label:
        what, verdict = options.target, "do not yet read clearly so"
    for name in (trait.name for trait in options.traits):
        lines.append(
            f"  {name:<7} on average {sums[f'before {name}'] / count:.0%} {what} before, "
            f"{sums[f'after {name}'] / count:.0%} after; "
            f"{sums[f'left {name}']:.0f} of {count} {verdict}"
        )
    if sums["short"]:
        lines.append(f"For {sums['short']:.0f} of them the text is {TOO_SHORT}.")
    return [*lines, *_closing(options, sorted(warnings))]
