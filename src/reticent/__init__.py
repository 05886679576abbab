"""See what your writing gives away, and fix it before you post."""

import os

from reticent.api import check, rewrite
from reticent.disclosure.detector import Disclosure
from reticent.errors import InputError
from reticent.facts.together import Together
from reticent.results import Check, Checks, Rewrite, Rewrites
from reticent.text.edits import Edit, Finding

# onnxruntime reports to its makers over the network unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "Check",
    "Checks",
    "Disclosure",
    "Edit",
    "Finding",
    "InputError",
    "Rewrite",
    "Rewrites",
    "Together",
    "check",
    "rewrite",
]
