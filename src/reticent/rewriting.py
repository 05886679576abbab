"""`rewrite` for one writer."""

from collections.abc import Sequence
from dataclasses import replace

from reticent.disclosure.detector import Scan, shipped_network
from reticent.generalising import Generalised, generalised
from reticent.options import REDDY_KNIGHT, Options
from reticent.reddy_knight.substitution import Substituter
from reticent.reddy_knight.targets import substitute
from reticent.results import Rewrite, Rewrites
from reticent.rewriter.offers import Offer
from reticent.rewriter.selection import words_changed
from reticent.rewriter.strengths import LIMITS
from reticent.rewriter.targets import choose, mixable_parts
from reticent.text.edits import Edit, apply_edits
from reticent.text.protect import Mask, Protected
from reticent.traits.profiler import Counts, Trait
from reticent.traits.reading import Reading, read, read_rewritten
from reticent.writers import NOT_ENGLISH, is_enough, language_warnings, offers_for, refuse_long

PUSHED = (
    "Someone who knows this tool may tell which way the text was pushed, and so what it hid. "
    "The neutral target does not ask what you are."
)
UNGUARDED = (
    "The reddy-knight method can change what a text says, an account of abuse included. "
    "It is a baseline for research: do not post its output unread."
)
NOTHING_TO_MIX = "Mixing needs two or more posts or paragraphs, so a lone one was made neutral."
_FOREIGN = "Some text is not English. Readings, findings and edits hold for English only."

Edits = list[list[Edit]]  # Each post's, in order.


def rewrite_writer(posts: Sequence[str], options: Options, *, read_each: bool = True) -> Rewrites:
    """Without `read_each`, a post carries the readings of the whole, which is quicker."""
    if options.method != REDDY_KNIGHT:
        return rewrite_offers(offers_for(posts, options), options, read_each=read_each)
    refuse_long(posts)
    options, warnings = aimed(posts, options)
    stated = []
    if options.generalises:
        scans = [Scan(options.detector or shipped_network(), post) for post in posts]
        stated = generalised(posts, scans, options)
    edits = substitutions(posts, options)
    for number, post in enumerate(stated):
        vaguer, taken = _facts_first(post)
        edits[number] = vaguer + [e for e in edits[number] if not taken.touches(e.start, e.end)]
    protected = [Protected(post) for post in posts]
    return _rewritten(protected, edits, stated, options, [UNGUARDED, *warnings], read_each)


def rewrite_offers(
    offers: Sequence[Offer], options: Options, *, read_each: bool = True
) -> Rewrites:
    posts, offers = [post.text for post in offers], list(offers)
    options, warnings = aimed(posts, options)
    scans = [post.scan for post in offers]
    stated = generalised(posts, scans, options) if options.generalises else []
    edits: Edits = [[] for _ in posts]
    for number, post in enumerate(stated):
        edits[number], taken = _facts_first(post)
        free = [c for c in offers[number].candidates if not taken.touches(c.edit.start, c.edit.end)]
        offers[number] = replace(offers[number], candidates=free)
    edits = [a + b for a, b in zip(edits, chosen_edits(offers, options), strict=True)]
    return _rewritten(
        [post.protected for post in offers], edits, stated, options, warnings, read_each
    )


def aimed(posts: Sequence[str], options: Options) -> tuple[Options, list[str]]:
    """The options as they apply to these posts, and what the writer should know of the target."""
    if options.target == "mixed" and len(mixable_parts(posts)) == 1:
        return replace(options, target="neutral"), [NOTHING_TO_MIX]
    return options, [PUSHED] if options.toward_label else []


def chosen_edits(offers: Sequence[Offer], options: Options) -> Edits:
    posts, offered = [post.text for post in offers], [post.candidates for post in offers]
    settings = options.traits, LIMITS[options.strength], options.seed, options.history
    chosen = choose(posts, offered, options.target, *settings)
    return [[candidate.edit for candidate in post] for post in chosen]


def substitutions(posts: Sequence[str], options: Options) -> Edits:
    def toward(trait: Trait, label: str) -> Substituter:
        return options.models.substituter(trait.name, label, options.tau)

    return substitute(posts, options.target, options.traits, toward, options.keep, options.history)


def reading_after(
    before: Counts, after: Counts, edits: Sequence[Sequence[Edit]], options: Options
) -> Reading:
    hidden = {trait.name for trait in options.traits if options.target == "neutral"}
    changed = sum(words_changed(edit) for post in edits for edit in post if edit.kind == "style")
    return {
        name: read_rewritten(
            before, after, trait, changed / max(before.words, 1) * (name in hidden)
        )
        for name, trait in options.models.traits.items()
    }


def _facts_first(post: Generalised) -> tuple[list[Edit], Mask]:
    """The edits to facts, and where no other may go: each was fitted to its old neighbours."""
    edits = post.edits()
    held = (fact.slot for fact in post.facts if fact.slot.start in post.held)
    spans = [(edit.start, edit.end) for edit in edits] + [(slot.start, slot.end) for slot in held]
    return edits, Mask(len(post.text), ((start - 2, end + 2) for start, end in spans))


def _rewritten(
    protected: Sequence[Protected],
    edits: Edits,
    stated: Sequence[Generalised],
    options: Options,
    warnings: list[str],
    read_each: bool,
) -> Rewrites:
    posts = [post.text for post in protected]
    edits = [sorted(post, key=lambda edit: edit.start) for post in edits]
    texts = list(map(apply_edits, posts, edits))
    foreign = NOT_ENGLISH if options.method != REDDY_KNIGHT and not stated else _FOREIGN

    def readings(part: slice, history: Counts | None) -> tuple[Reading, Reading, bool, list[str]]:
        before, after = (Counts.of(side[part]).following(history) for side in (posts, texts))
        return (
            read(before, options.models.traits.values()),
            reading_after(before, after, edits[part], options),
            is_enough(before, protected[part]),
            warnings + language_warnings(protected[part], foreign),
        )

    whole, results = readings(slice(None), options.history), []
    for n, text in enumerate(texts):
        own = readings(slice(n, n + 1), None) if read_each and len(posts) > 1 else whole
        results.append(
            Rewrite(text, edits[n], *own, stated[n].to_review(edits[n]) if stated else [])
        )
    return Rewrites(results, *whole)
