"""The kinds of fact."""

from typing import NamedTuple

STATED = (
    "name",
    "place",
    "organisation",
    "age",
    "gender",
    "relationship",
    "occupation",
    "health",
    "date",
    "identity",
)
NAMED = STATED[:3]
TAGGED = (*STATED, "other_person")
KINDS = (*TAGGED, "contact")


class Fact(NamedTuple):
    start: int
    end: int
    kind: str
    sure: bool = True
