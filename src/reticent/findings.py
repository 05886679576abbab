"""Which spans of a writer's posts give a trait away, and what could stand in their place."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reticent.facts.kinds import KINDS as FACT_KINDS
from reticent.rewriter.effects import Aim, Effects
from reticent.rewriter.offers import Offer
from reticent.text.edits import Edit, Finding
from reticent.text.protect import Mask
from reticent.text.tokens import WORD, Span, count_words, fold
from reticent.text.wordlists import english_ranks, word_set
from reticent.traits.features import TERM
from reticent.traits.profiler import Counts, Trait
from reticent.traits.reading import likeliest, read
from reticent.traits.telling import direction_of, telling_terms

KINDS = ("style", "topic", "disclosure", *FACT_KINDS)
_WORDS_PER_STYLE, _WORDS_PER_TOPIC = 20, 50  # More marks than this would bury the text.
_AT_LEAST = 5
_SUGGESTIONS = 3
_LEAST_STYLE, _LEAST_TOPIC = 0.015, 0.05  # Log-odds, in a text of up to 200 words.


class Lean(NamedTuple):
    trait: Trait
    label: str
    telling: dict[str, float]


def leans_of(posts: Sequence[str], counts: Counts, traits: Sequence[Trait]) -> list[Lean]:
    reading = read(counts, traits)
    labels = [likeliest(reading[trait.name])[0] for trait in traits]
    return [
        Lean(trait, label, telling_terms(posts, counts, trait, label))
        for trait, label in zip(traits, labels, strict=True)
    ]


def find(
    offers: Sequence[Offer],
    counts: Counts,
    traits: Sequence[Trait],
    facts: Sequence[Sequence[Finding]] = (),
    leans: Sequence[Lean] = (),
) -> list[list[Finding]]:
    """Each post's findings in order, ranked against the way that all the posts lean.

    None overlaps one of that post's `facts`. `leans` are worked out unless they are given.
    """
    leans = list(leans) or leans_of([offer.text for offer in offers], counts, traits)
    scale = min(1, (200 / max(counts.words, 1)) ** 0.5)
    found: list[list[Finding]] = [[] for _ in offers]
    marked = [Mask(len(offer.text)) for offer in offers]
    for mask, stated in zip(marked, facts, strict=False):
        for fact in stated:
            mask.add(fact.start, fact.end)
    words = sum(count_words(offer.text) for offer in offers)
    style = _style(offers, counts, leans, _LEAST_STYLE * scale)
    # A telling word that can be reworded is shown so, even when better edits have filled the room.
    reworded = {(post, f.start, f.end): f for _, post, f in style}
    topics = [
        (worth, post, reworded.get((post, finding.start, finding.end), finding))
        for worth, post, finding in _topics(offers, leans, _LEAST_TOPIC * scale)
    ]
    for ranked, words_each in ((style, _WORDS_PER_STYLE), (topics, _WORDS_PER_TOPIC)):
        room = max(_AT_LEAST, words // words_each)
        for _, post, finding in sorted(ranked, key=lambda entry: -entry[0]):
            if room and not marked[post].touches(finding.start, finding.end):
                marked[post].add(finding.start, finding.end)
                found[post].append(finding)
                room -= 1
    return [sorted(post, key=lambda finding: finding.start) for post in found]


def is_topic(word: str) -> bool:
    """Whether a folded word carries content, unlike "the", "would" or a mark."""
    return word.partition("'")[0] not in word_set("grammar") and word[0].isalpha() and len(word) > 2


Ranked = list[tuple[float, int, Finding]]


def _style(offers: Sequence[Offer], counts: Counts, leans: list[Lean], least: float) -> Ranked:
    pool = [(post, c) for post, offer in enumerate(offers) for c in offer.candidates]
    if not pool:
        return []
    aims = [
        Aim(trait, -direction_of(trait.labels.index(label), len(trait.labels)), 0)
        for trait, label, _ in leans
    ]
    effects = Effects(counts, [(offers[post].text, c) for post, c in pool], aims).of_all()
    helpful: dict[tuple[int, Span], list[tuple[float, Edit, Lean]]] = {}
    for at in np.flatnonzero((effects.max(axis=1) > least) & (effects.sum(axis=1) > 0)):
        (post, candidate), lean = pool[at], leans[effects[at].argmax()]
        edit = candidate.edit
        tells = sum(lean.telling.get(fold(term), 0) for term in TERM.findall(edit.before))
        if tells > 0:
            option = effects[at].max() * candidate.acceptable**4, edit, lean
            helpful.setdefault((post, (edit.start, edit.end)), []).append(option)
    ranked = []
    for (post, span), options in helpful.items():
        options.sort(key=lambda option: -option[0])
        worth, edit, lean = options[0]
        edits = [option[1] for option in options if option[2] is lean][:_SUGGESTIONS]
        message = f"Reads as {_spoken(lean.label)} to a profiler, and can be reworded."
        finding = Finding("style", *span, edit.before, message, [e.after for e in edits], edits)
        ranked.append((worth, post, finding))
    return ranked


def _topics(offers: Sequence[Offer], leans: list[Lean], least: float) -> Ranked:
    """None within a disclosure: nobody should be nudged to rephrase their account."""
    ranked = []
    telling = {term for lean in leans for term, worth in lean.telling.items() if worth >= least}
    for post, offer in enumerate(offers):
        seen = set()
        account = Mask(len(offer.text), ((f.start, f.end) for f in offer.scan.findings()))
        for word in WORD.finditer(offer.text):
            folded = fold(word[0])
            if folded not in telling or folded in seen or folded not in english_ranks():
                continue
            worth, label = max((lean.telling.get(folded, 0), lean.label) for lean in leans)
            masks = offer.protected.not_prose, account
            if is_topic(folded) and not any(mask.touches(*word.span()) for mask in masks):
                seen.add(folded)
                message = f"Reads as {_spoken(label)} to a profiler; only you can rephrase it."
                ranked.append((worth, post, Finding("topic", *word.span(), word[0], message, [])))
    return ranked


def _spoken(label: str) -> str:
    return label.replace("_", " ")
