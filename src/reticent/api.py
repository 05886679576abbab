"""`check()` and `rewrite()`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import overload

from reticent.errors import InputError
from reticent.findings import find
from reticent.options import REDDY_KNIGHT, Folder, Names, Options, Paths
from reticent.reddy_knight.substitution import Substituter
from reticent.reddy_knight.targets import substitute
from reticent.results import Check, Checks, Rewrite, Rewrites
from reticent.rewriter.offers import Offer, offer
from reticent.rewriter.selection import words_changed
from reticent.rewriter.strengths import LIMITS
from reticent.rewriter.targets import choose, mixable_parts
from reticent.text.edits import Edit, apply_edits
from reticent.text.protect import Protected
from reticent.traits.profiler import ENOUGH_WORDS, Counts, Trait
from reticent.traits.reading import Reading, read, read_rewritten

LONGEST_TEXT = 10_000_000  # Characters of one writer.

NOT_ENGLISH = (
    "Text that is not English was left alone. Readings and findings hold for English only."
)
PUSHED = (
    "Someone who knows this tool may tell which way the text was pushed, and so what it hid. "
    "The neutral target does not ask what you are."
)
UNGUARDED = (
    "The reddy-knight method can change what a text says, an account of abuse included. "
    "It is a baseline for research: do not post its output unread."
)
FOREIGN_UNGUARDED = "Some text is not English. The method and its readings hold for English only."
NOTHING_TO_MIX = "Mixing needs two or more posts or paragraphs, so a lone one was made neutral."


@overload
def check(  # type: ignore[overload-overlap]
    text: str,
    *,
    strength: str = ...,
    traits: Names = ...,
    keep: Names = ...,
    rules: Paths = ...,
    models: Folder = ...,
) -> Check: ...
@overload
def check(
    text: Iterable[str],
    *,
    strength: str = ...,
    traits: Names = ...,
    keep: Names = ...,
    rules: Paths = ...,
    models: Folder = ...,
) -> Checks: ...
def check(
    text: str | Iterable[str],
    *,
    strength: str = "standard",
    traits: Names = (),
    keep: Names = (),
    rules: Paths = (),
    models: Folder = None,
) -> Check | Checks:
    """How a profiler would read a text, or a list of one writer's posts, and which words tell.

    Findings are for `traits` (all unless given), with the suggestions that `strength` allows.
    `models` names a folder that `reticent train` wrote, whose models are then used.
    """
    options = Options.of(strength=strength, traits=traits, keep=keep, rules=rules, models=models)
    results = check_writer(_posts(text), options.for_checking(traits))
    return results[0] if isinstance(text, str) else results


@overload
def rewrite(  # type: ignore[overload-overlap]
    text: str,
    *,
    target: str = ...,
    strength: str = ...,
    traits: Names = ...,
    keep: Names = ...,
    seed: int = ...,
    rules: Paths = ...,
    models: Folder = ...,
    method: str = ...,
    tau: float | None = ...,
) -> Rewrite: ...
@overload
def rewrite(
    text: Iterable[str],
    *,
    target: str = ...,
    strength: str = ...,
    traits: Names = ...,
    keep: Names = ...,
    seed: int = ...,
    rules: Paths = ...,
    models: Folder = ...,
    method: str = ...,
    tau: float | None = ...,
) -> Rewrites: ...
def rewrite(
    text: str | Iterable[str],
    *,
    target: str = "neutral",
    strength: str = "standard",
    traits: Names = (),
    keep: Names = (),
    seed: int = 0,
    rules: Paths = (),
    models: Folder = None,
    method: str = "default",
    tau: float | None = None,
) -> Rewrite | Rewrites:
    """Change the telling words of a text, or of a list of one writer's posts, but not its meaning.

    `target` is "neutral", "mixed" or a label. The first two work on `traits` (gender unless given).
    `keep` names phrases to leave alone, and `rules` names files of further rules.
    `method="reddy-knight"` is the published baseline, which can change the meaning; a higher `tau`
    makes it change less.
    """
    options = Options.of(
        target=target,
        strength=strength,
        traits=traits,
        keep=keep,
        seed=seed,
        rules=rules,
        models=models,
        method=method,
        tau=tau,
    )
    results = rewrite_writer(_posts(text), options)
    return results[0] if isinstance(text, str) else results


def check_writer(posts: Sequence[str], options: Options) -> Checks:
    offers, counts = offers_for(posts, options), Counts.of(posts)
    loaded, protected = options.models.traits.values(), [post.protected for post in offers]
    results = []
    for post, findings in zip(offers, find(offers, counts, options.traits), strict=True):
        own = counts if len(posts) == 1 else Counts.of([post.text])
        findings = sorted([*post.scan.findings(), *findings], key=lambda finding: finding.start)
        reading, enough = read(own, loaded), _enough(own, [post.protected])
        warnings = _foreign([post.protected])
        results.append(Check(reading, enough, post.scan.disclosure, findings, warnings))
    return Checks(results, read(counts, loaded), _enough(counts, protected), _foreign(protected))


def rewrite_writer(posts: Sequence[str], options: Options) -> Rewrites:
    if options.method != REDDY_KNIGHT:
        return rewrite_offers(offers_for(posts, options), options)
    _refuse_long(posts)
    options, warnings = aimed(posts, options)
    edits = substitutions(posts, options)
    protected = [Protected(post) for post in posts]
    return _rewritten(protected, edits, options, [UNGUARDED, *warnings])


def substitutions(posts: Sequence[str], options: Options) -> list[list[Edit]]:
    def toward(trait: Trait, label: str) -> Substituter:
        return options.models.substituter(trait.name, label, options.tau)

    return substitute(posts, options.target, options.traits, toward, options.keep)


def offers_for(posts: Sequence[str], options: Options) -> list[Offer]:
    _refuse_long(posts)
    return [offer(p, options.strength, options.keep, options.own, options.detector) for p in posts]


def rewrite_offers(offers: Sequence[Offer], options: Options) -> Rewrites:
    options, warnings = aimed([post.text for post in offers], options)
    edits = chosen_edits(offers, options)
    return _rewritten([post.protected for post in offers], edits, options, warnings)


def chosen_edits(offers: Sequence[Offer], options: Options) -> list[list[Edit]]:
    posts, offered = [post.text for post in offers], [post.candidates for post in offers]
    limits = LIMITS[options.strength]
    chosen = choose(posts, offered, options.target, options.traits, limits, options.seed)
    return [[candidate.edit for candidate in post] for post in chosen]


def aimed(posts: Sequence[str], options: Options) -> tuple[Options, list[str]]:
    if options.target == "mixed" and len(mixable_parts(posts)) == 1:
        return replace(options, target="neutral"), [NOTHING_TO_MIX]
    return options, [PUSHED] if options.toward_label else []


def _rewritten(
    protected: Sequence[Protected], edits: list[list[Edit]], options: Options, warnings: list[str]
) -> Rewrites:
    posts = [post.text for post in protected]
    texts = [apply_edits(*pair) for pair in zip(posts, edits, strict=True)]
    loaded = options.models.traits
    foreign = FOREIGN_UNGUARDED if options.method == REDDY_KNIGHT else NOT_ENGLISH

    def readings(part: slice) -> tuple[Reading, Reading, bool, list[str]]:
        before, after = Counts.of(posts[part]), Counts.of(texts[part])
        moved = reading_after(before, after, edits[part], options)
        notes = warnings + _foreign(protected[part], foreign)
        return read(before, loaded.values()), moved, _enough(before, protected[part]), notes

    whole = readings(slice(None))
    each = [whole] if len(posts) == 1 else [readings(slice(n, n + 1)) for n in range(len(posts))]
    return Rewrites((Rewrite(texts[n], edits[n], *each[n]) for n in range(len(posts))), *whole)


def reading_after(
    before: Counts, after: Counts, edits: Sequence[Sequence[Edit]], options: Options
) -> Reading:
    hidden = {trait.name for trait in options.traits if options.target == "neutral"}
    share = sum(words_changed(edit) for post in edits for edit in post) / max(before.words, 1)
    return {
        name: read_rewritten(before, after, trait, share * (name in hidden))
        for name, trait in options.models.traits.items()
    }


def _refuse_long(posts: Sequence[str]) -> None:
    if sum(map(len, posts)) > LONGEST_TEXT:
        raise InputError(f"One writer's text is over {LONGEST_TEXT:,} characters. Split it.")


def _posts(text: str | Iterable[str]) -> list[str]:
    posts = list(text) if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    if not all(isinstance(post, str) for post in posts):
        raise TypeError("Give a string, or a list of strings that are one writer's posts.")
    return posts


def _enough(counts: Counts, posts: Sequence[Protected]) -> bool:
    length = sum(len(post.text) for post in posts)
    unread = sum(post.foreign.count() for post in posts)
    return counts.words * (1 - unread / max(length, 1)) >= ENOUGH_WORDS and unread * 2 < length


def _foreign(posts: Sequence[Protected], warning: str = NOT_ENGLISH) -> list[str]:
    # One odd line in a long English text, such as a list of names, is not worth a warning.
    unread = sum(post.foreign.count() for post in posts)
    mostly = any(post.is_foreign and len(post.text) > 30 for post in posts)
    return [warning] if mostly or unread > 0.1 * sum(len(post.text) for post in posts) else []
