"""See what your writing gives away, and fix it before you post."""

from reticent.api import check, rewrite
from reticent.errors import InputError
from reticent.results import Check, Checks, Rewrite, Rewrites
from reticent.text.edits import Edit, Finding

__all__ = [
    "Check",
    "Checks",
    "Edit",
    "Finding",
    "InputError",
    "Rewrite",
    "Rewrites",
    "check",
    "rewrite",
]
