"""Dependency contexts as Levy and Goldberg 2014 define them."""

from collections.abc import Iterator

from reticent.lab.vectors.parses import Parse

_TO_PREPOSITION = ("prep", "agent", "dative")
_FROM_PREPOSITION = ("pobj", "pcomp")


def dependency_contexts(parse: Parse) -> Iterator[tuple[str, str]]:
    """Words with their contexts: each arc once for its head, and inverted for its dependent.

    A preposition is collapsed into the arc: in "discovers star with telescope", "discovers" gets
    `telescope/prep_with`, "telescope" gets `discovers/prep_with-1`, and "with" gets nothing.
    """
    words, heads, arcs = parse
    collapsed = {
        head
        for head, arc in zip(heads, arcs, strict=True)
        if arc in _FROM_PREPOSITION and arcs[head] in _TO_PREPOSITION
    }
    for at, (head, arc) in enumerate(zip(heads, arcs, strict=True)):
        if head == at or at in collapsed:
            continue
        if head in collapsed and arc in _FROM_PREPOSITION:
            head, arc = heads[head], f"prep_{words[head]}"
        yield words[head], f"{words[at]}/{arc}"
        yield words[at], f"{words[head]}/{arc}-1"
