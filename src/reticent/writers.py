"""What checking and rewriting one writer's posts have in common."""

from collections.abc import Sequence

from reticent.errors import InputError
from reticent.options import Options
from reticent.rewriter.offers import Offer, offer
from reticent.text.protect import Protected
from reticent.traits.profiler import ENOUGH_WORDS, Counts

LONGEST_TEXT = 10_000_000  # Characters of one writer.

NOT_ENGLISH = (
    "Text that is not English was left alone. Readings and findings hold for English only."
)


def refuse_long(posts: Sequence[str]) -> None:
    if sum(map(len, posts)) > LONGEST_TEXT:
        raise InputError(f"One writer's text is over {LONGEST_TEXT:,} characters. Split it.")


def offers_for(posts: Sequence[str], options: Options) -> list[Offer]:
    refuse_long(posts)
    return [offer(p, options.strength, options.keep, options.own, options.detector) for p in posts]


def is_enough(counts: Counts, posts: Sequence[Protected]) -> bool:
    length = sum(len(post.text) for post in posts)
    unread = sum(post.foreign.count() for post in posts)
    return counts.words * (1 - unread / max(length, 1)) >= ENOUGH_WORDS and unread * 2 < length


def language_warnings(posts: Sequence[Protected], warning: str = NOT_ENGLISH) -> list[str]:
    # One odd line in a long English text, such as a list of names, is not worth a warning.
    unread = sum(post.foreign.count() for post in posts)
    mostly = any(post.is_foreign and len(post.text) > 30 for post in posts)
    return [warning] if mostly or unread > 0.1 * sum(len(post.text) for post in posts) else []
