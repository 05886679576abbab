"""`check` for one writer."""

from collections.abc import Sequence

from reticent.facts.reasons import finding_for
from reticent.facts.together import together
from reticent.findings import Lean, find
from reticent.generalising import Generalised, generalised
from reticent.options import Options
from reticent.results import Check, Checks
from reticent.rewriter.offers import Offer
from reticent.text.edits import Finding
from reticent.traits.profiler import Counts
from reticent.traits.reading import read
from reticent.writers import is_enough, language_warnings, offers_for


def check_writer(posts: Sequence[str], options: Options) -> Checks:
    return check_offers(offers_for(posts, options), options)


def check_offers(
    offers: Sequence[Offer],
    options: Options,
    counts: Counts | None = None,
    leans: Sequence[Lean] = (),
) -> Checks:
    """A caller that needs the writer's `counts` and `leans` too can give them."""
    posts, protected = [post.text for post in offers], [post.protected for post in offers]
    counts = counts or Counts.of(posts).following(options.history)
    loaded = options.models.traits.values()
    stated = generalised(posts, [post.scan for post in offers], options)
    facts = [_findings(post) for post in stated]
    results = []
    for number, style in enumerate(find(offers, counts, options.traits, facts, leans)):
        post = offers[number]
        own = counts if len(posts) == 1 else Counts.of([post.text])
        findings = [*post.scan.findings(), *facts[number], *style]
        results.append(
            Check(
                read(own, loaded),
                is_enough(own, [post.protected]),
                post.scan.disclosure,
                sorted(findings, key=lambda finding: finding.start),
                language_warnings([post.protected]),
                together([fact.slot for fact in stated[number].facts]),
            )
        )
    return Checks(
        results,
        read(counts, loaded),
        is_enough(counts, protected),
        language_warnings(protected),
        together([fact.slot for post in stated for fact in post.facts]),
    )


def _findings(post: Generalised) -> list[Finding]:
    return [finding_for(fact, held=fact.slot.start in post.held) for fact in post.facts]
