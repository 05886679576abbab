"""`check()` and `rewrite()`."""

from collections.abc import Iterable, Sequence
from typing import overload

from reticent.errors import InputError
from reticent.findings import find
from reticent.options import Folder, Names, Options, Paths
from reticent.results import Check, Checks, Rewrite, Rewrites
from reticent.rewriter.offers import Offer, offer
from reticent.rewriter.selection import words_changed
from reticent.rewriter.strengths import LIMITS
from reticent.rewriter.targets import choose, mixable_parts
from reticent.text.edits import apply_edits
from reticent.traits.profiler import ENOUGH_WORDS, Counts, shipped_traits
from reticent.traits.reading import Reading, read, read_rewritten

LONGEST_TEXT = 10_000_000  # Characters of one writer.

NOT_ENGLISH = (
    "Text that is not English was left alone. Readings and findings hold for English only."
)
PUSHED = (
    "Someone who knows this tool may tell which way the text was pushed, and so what it hid. "
    "The neutral target does not ask what you are."
)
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
    `models` names a folder that `reticent train` wrote, whose disclosure model is then used.
    """
    options = Options.of(
        strength=strength, traits=traits or shipped_traits(), keep=keep, rules=rules, models=models
    )
    results = check_writer(_posts(text), options)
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
) -> Rewrite | Rewrites:
    """Change the telling words of a text, or of a list of one writer's posts, but not its meaning.

    `target` is "neutral", "mixed" or a label. The first two work on `traits` (gender unless given).
    `keep` names phrases to leave alone, and `rules` names files of further rules.
    """
    options = Options.of(
        target=target,
        strength=strength,
        traits=traits,
        keep=keep,
        seed=seed,
        rules=rules,
        models=models,
    )
    results = rewrite_writer(_posts(text), options)
    return results[0] if isinstance(text, str) else results


def check_writer(posts: Sequence[str], options: Options) -> Checks:
    offers, counts = offers_for(posts, options), Counts.of(posts)
    loaded = shipped_traits().values()
    results = []
    for post, findings in zip(offers, find(offers, counts, options.traits), strict=True):
        own = counts if len(posts) == 1 else Counts.of([post.text])
        findings = sorted([*post.scan.findings(), *findings], key=lambda finding: finding.start)
        reading, enough = read(own, loaded), _enough(own, [post])
        results.append(Check(reading, enough, post.scan.disclosure, findings, _foreign([post])))
    return Checks(results, read(counts, loaded), _enough(counts, offers), _foreign(offers))


def rewrite_writer(posts: Sequence[str], options: Options) -> Rewrites:
    return rewrite_offers(offers_for(posts, options), options)


def offers_for(posts: Sequence[str], options: Options) -> list[Offer]:
    if sum(map(len, posts)) > LONGEST_TEXT:
        raise InputError(f"One writer's text is over {LONGEST_TEXT:,} characters. Split it.")
    return [offer(p, options.strength, options.keep, options.own, options.detector) for p in posts]


def rewrite_offers(offers: Sequence[Offer], options: Options) -> Rewrites:
    posts = [post.text for post in offers]
    target, warnings = options.target, [PUSHED] if options.toward_label else []
    if target == "mixed" and len(mixable_parts(posts)) == 1:
        target, warnings = "neutral", [NOTHING_TO_MIX]
    offered = [post.candidates for post in offers]
    chosen = choose(posts, offered, target, options.traits, LIMITS[options.strength], options.seed)
    edits = [[candidate.edit for candidate in post] for post in chosen]
    texts = [apply_edits(*pair) for pair in zip(posts, edits, strict=True)]
    hidden = {trait.name for trait in options.traits if target == "neutral"}

    def readings(part: slice) -> tuple[Reading, Reading, bool, list[str]]:
        before, after = Counts.of(posts[part]), Counts.of(texts[part])
        share = sum(words_changed(e) for post in edits[part] for e in post) / max(before.words, 1)
        loaded = shipped_traits()
        moved = {
            name: read_rewritten(before, after, trait, share * (name in hidden))
            for name, trait in loaded.items()
        }
        notes = warnings + _foreign(offers[part])
        return read(before, loaded.values()), moved, _enough(before, offers[part]), notes

    whole = readings(slice(None))
    each = [whole] if len(posts) == 1 else [readings(slice(n, n + 1)) for n in range(len(posts))]
    return Rewrites((Rewrite(texts[n], edits[n], *each[n]) for n in range(len(posts))), *whole)


def _posts(text: str | Iterable[str]) -> list[str]:
    posts = list(text) if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    if not all(isinstance(post, str) for post in posts):
        raise TypeError("Give a string, or a list of strings that are one writer's posts.")
    return posts


def _enough(counts: Counts, offers: Sequence[Offer]) -> bool:
    length = sum(len(post.text) for post in offers)
    unread = sum(post.protected.foreign.count() for post in offers)
    return counts.words * (1 - unread / max(length, 1)) >= ENOUGH_WORDS and unread * 2 < length


def _foreign(offers: Sequence[Offer]) -> list[str]:
    # One odd line in a long English text, such as a list of names, is not worth a warning.
    unread = sum(post.protected.foreign.count() for post in offers)
    mostly = any(post.protected.is_foreign and len(post.text) > 30 for post in offers)
    return [NOT_ENGLISH] if mostly or unread > 0.1 * sum(len(p.text) for p in offers) else []
