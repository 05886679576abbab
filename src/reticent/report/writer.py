"""What all of one writer's posts give away."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from reticent.checking import check_writer
from reticent.facts.kinds import KINDS
from reticent.facts.together import WEIGHTS
from reticent.findings import is_topic
from reticent.options import Options
from reticent.results import Check
from reticent.text.edits import Finding
from reticent.text.tokens import count_words, fold, paragraphs
from reticent.traits.features import TERM
from reticent.traits.profiler import ENOUGH_WORDS, Counts, Role, Trait
from reticent.traits.reading import LEANS, likeliest, read, read_rewritten
from reticent.traits.telling import most_telling, telling_terms

DELETED = (0.05, 0.1, 0.2)
_STEPS, _TERMS, _FACTS, _POSTS = 16, 12, 25, 15


class Post(NamedTuple):
    id: str
    date: datetime | None
    text: str


@dataclass(frozen=True)
class Lean:
    trait: Trait
    label: str
    share: float


def paragraphs_as_posts(text: str) -> list[Post]:
    parts = filter(None, (text[start:end].strip() for start, end in paragraphs(text)))
    return [Post(str(number), None, part) for number, part in enumerate(parts, 1)]


def describe(posts: Sequence[Post], options: Options) -> dict[str, Any]:
    dated = sorted((post for post in posts if post.date), key=lambda post: str(post.date))
    posts = [*(post for post in posts if not post.date), *dated]
    texts = [post.text for post in posts]
    checks, counts = check_writer(texts, options), Counts.of(texts)
    leans = [Lean(trait, *likeliest(checks.traits[trait.name])) for trait in options.traits]
    facts = [[f for f in check.findings if f.kind in KINDS] for check in checks]
    ranked = _ranked(texts, counts, leans, facts)
    return {
        "posts": len(posts),
        "words": counts.words,
        "dates": (dated[0].date, dated[-1].date) if dated else None,
        "enough": checks.enough_text,
        "leans": leans,
        "clearly": LEANS,
        "growth": _growth(posts, leans),
        "telling": [_telling(texts, counts, lean, checks) for lean in leans],
        "facts": _by_kind(facts),
        "together": checks.together,
        "disclosing": sum(check.disclosure.probability >= 0.5 for check in checks),
        "worst": [(posts[at], facts[at]) for at in ranked[:_POSTS]],
        "rest": [posts[at].id for at in ranked[_POSTS : ceil(DELETED[-1] * len(posts))]],
        "deleting": _deleting(texts, counts, leans, facts, ranked),
        "warnings": checks.warnings,
    }


def _growth(posts: Sequence[Post], leans: Sequence[Lean]) -> list[dict[str, Any]]:
    """The reading of everything up to each of some posts. Most change comes early."""
    words = np.cumsum([count_words(post.text) for post in posts])
    ends = np.geomspace(1, len(posts), _STEPS // 2), np.linspace(1, len(posts), _STEPS // 2)
    points = []
    for end in np.unique(np.concatenate(ends).round().astype(int)).tolist():
        if words[end - 1] >= ENOUGH_WORDS:
            counts = Counts.of([post.text for post in posts[:end]])
            reading = read(counts, [lean.trait for lean in leans])
            shares = [reading[lean.trait.name][lean.label] for lean in leans]
            points.append({"posts": end, "date": posts[end - 1].date, "shares": shares})
    return points


def _telling(
    texts: Sequence[str], counts: Counts, lean: Lean, checks: Sequence[Check]
) -> dict[str, list[dict[str, Any]]]:
    telling = telling_terms(texts, counts, lean.trait, lean.label)
    uses = Counter(fold(term) for text in texts for term in TERM.findall(text))
    style = (f for check in checks for f in check.findings if f.kind == "style")
    instead = {fold(finding.text): finding.suggestions for finding in style}
    ranked = most_telling(telling)

    def top(topic: bool) -> list[dict[str, Any]]:
        terms = [term for term in ranked if is_topic(term) == topic][:_TERMS]
        return [
            {
                "term": t,
                "uses": uses[t],
                "weight": telling[t] / telling[ranked[0]],
                "instead": instead.get(t, []),
            }
            for t in terms
        ]

    return {"Words": top(True), "Habits": top(False)}


def _by_kind(facts: Sequence[Sequence[Finding]]) -> list[dict[str, Any]]:
    """Each fact with the number of posts that state it."""
    spelled = {fold(fact.text): fact.text for post in reversed(facts) for fact in post}
    stated = Counter(pair for post in facts for pair in dict.fromkeys(map(_identity, post)))
    kinds = []
    for kind in WEIGHTS:
        own = [(spelled[text], posts) for (of, text), posts in stated.most_common() if of == kind]
        if own:
            kinds.append({"kind": kind, "shown": own[:_FACTS], "more": len(own[_FACTS:])})
    return kinds


def _identity(fact: Finding) -> tuple[str, str]:
    return fact.kind, fold(fact.text)


def _ranked(
    texts: Sequence[str], counts: Counts, leans: Sequence[Lean], facts: Sequence[Sequence[Finding]]
) -> list[int]:
    """By each post's share of all that the style gives away, plus its share of the facts."""
    terms = [Counter(map(fold, TERM.findall(text))) for text in texts]
    uses = Counter(term for post in terms for term in post.elements())
    style = np.zeros(len(texts))
    for lean in leans:
        # The surrogate ranks and the witness measures, so that the effect is not flattered.
        telling = telling_terms(texts, counts, lean.trait, lean.label, Role.SURROGATE)
        pull = [sum(telling[t] * n / uses[t] for t, n in post.items()) for post in terms]
        style += np.array(pull) * lean.share
    stated = np.array([sum(WEIGHTS[kind] for kind, _ in {*map(_identity, post)}) for post in facts])
    score = style / max(style.clip(0).sum(), 1e-9) + stated / max(stated.sum(), 1)
    return [int(at) for at in np.argsort(-score, kind="stable")]


def _deleting(
    texts: Sequence[str],
    counts: Counts,
    leans: Sequence[Lean],
    facts: Sequence[Sequence[Finding]],
    ranked: Sequence[int],
) -> list[dict[str, Any]]:
    rows = []
    for share in (0, *DELETED) if len(texts) > 1 else ():
        gone = ceil(share * len(texts))
        left = sorted(ranked[gone:])
        after = Counts.of([texts[at] for at in left])
        shares = [read_rewritten(counts, after, lean.trait, 0)[lean.label] for lean in leans]
        stated = {_identity(fact) for at in left for fact in facts[at]}
        rows.append({"share": share, "posts": gone, "shares": shares, "facts": len(stated)})
    return rows
