"""What the editor shows beyond `check` and `rewrite`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from reticent.catalogue import Catalogue
from reticent.checking import check_offers
from reticent.errors import InputError
from reticent.findings import is_topic, leans_of
from reticent.generalising import generalised
from reticent.options import Options
from reticent.rewriting import reading_after, rewrite_offers
from reticent.text.edits import Edit, apply_edits
from reticent.text.protect import Mask
from reticent.text.wordlists import word_set
from reticent.traits.profiler import Counts, Role
from reticent.traits.reading import Reading
from reticent.traits.telling import most_telling, telling_terms
from reticent.writers import offers_for

_TELLING, _OTHER_WAY, _SWAPS = 8, 8, 3
_READERS = (Role.READER, Role.SURROGATE, Role.WITNESS)


def checked(text: str, options: Options) -> dict[str, Any]:
    counts, leans = Counts.of([text]).following(options.history), {}
    found = leans_of([text], counts, options.traits)
    check = check_offers(offers_for([text], options), options, counts, found)[0]
    for trait, label, telling in found:
        shares = [trait.probabilities(trait.log_odds(counts, role))[label] for role in _READERS]
        ranked = most_telling(telling)
        unused = [
            word for word in _leaning_away(options.models, trait.name, label) if word not in telling
        ]
        leans[trait.name] = {
            "label": label,
            "range": [min(shares), max(shares)],
            "telling": [{"term": term, "topic": is_topic(term)} for term in ranked[:_TELLING]],
            "other_way": unused[:_OTHER_WAY],
        }
    return check.to_dict() | {"leans": leans}


def revised(text: str, options: Options) -> dict[str, Any]:
    """A rewrite, with what else could stand at each edit."""
    (offer,) = offers_for([text], options)
    rewrite = rewrite_offers([offer], options)[0]
    likely = sorted(offer.candidates, key=lambda candidate: -candidate.acceptable)
    others = [candidate.edit for candidate in likely]
    shown = list(rewrite.edits)
    if options.generalises:
        (stated,) = generalised([text], [offer.scan], options)
        others += [wording.edit for fact in stated.facts for wording in fact.wordings]
        # What is only ever suggested is shown as an edit that the writer has refused so far.
        taken = Mask(len(text), ((edit.start, edit.end) for edit in shown))
        for fact in (fact for fact in stated.facts if fact.wordings):
            edit = fact.wordings[0].edit
            if not taken.touches(edit.start, edit.end):
                taken.add(edit.start, edit.end)
                shown.append(replace(edit, after=edit.before))
    by_span: dict[tuple[str, int, int], list[str]] = {}
    for edit in others:
        by_span.setdefault((edit.kind, edit.start, edit.end), []).append(edit.after)
    edits = []
    for edit in sorted(shown, key=lambda edit: edit.start):
        swaps = [
            new for new in by_span.get((edit.kind, edit.start, edit.end), ()) if new != edit.after
        ]
        edits.append(asdict(edit) | {"swaps": swaps[:_SWAPS]})
    return rewrite.to_dict() | {"edits": edits}


def readings(text: str, choices: Sequence[list[Edit]], options: Options) -> list[Reading]:
    """After each choice of edits, by the same second profiler that measures a rewrite."""
    try:
        texts = [apply_edits(text, edits) for edits in choices]
    except ValueError as error:
        raise InputError(str(error)) from None
    before, *afters = (Counts.of([each]).following(options.history) for each in (text, *texts))
    return [
        reading_after(before, after, [edits], options)
        for after, edits in zip(afters, choices, strict=True)
    ]


@lru_cache(maxsize=32)
def _leaning_away(models: Catalogue, trait: str, label: str) -> list[str]:
    words = sorted(word_set("everyday"))
    telling = telling_terms(words, Counts.of(words), models.traits[trait], label, Role.STEERING)
    return sorted((word for word in words if telling[word] < 0), key=lambda word: telling[word])
