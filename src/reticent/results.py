"""What `check` and `rewrite` return."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from reticent.disclosure.detector import Disclosure
from reticent.facts.together import Together
from reticent.text.edits import Edit, Finding
from reticent.traits.reading import Reading


@dataclass(frozen=True)
class Check:
    """How a profiler would read one text, whether it discloses, and which of its words tell."""

    traits: Reading
    enough_text: bool
    disclosure: Disclosure
    findings: list[Finding]
    warnings: list[str]
    together: Together | None = None  # Set when several facts narrow the writer down.

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Rewrite:
    """One rewritten text. Applying `edits` to the input gives `text`."""

    text: str
    edits: list[Edit]
    before: Reading
    after: Reading
    enough_text: bool
    warnings: list[str]
    review: list[str] = field(default_factory=list)  # What to check by eye after generalising.

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class Checks(list[Check]):
    """One result a post. The attributes are for all the posts read together."""

    def __init__(
        self,
        posts: Iterable[Check],
        traits: Reading,
        enough_text: bool,
        warnings: list[str],
        together: Together | None = None,
    ) -> None:
        super().__init__(posts)
        self.traits = traits
        self.together = together
        self.enough_text = enough_text
        self.warnings = warnings


class Rewrites(list[Rewrite]):
    """One result a post. The attributes are for all the posts read together."""

    def __init__(
        self,
        posts: Iterable[Rewrite],
        before: Reading,
        after: Reading,
        enough_text: bool,
        warnings: list[str],
    ) -> None:
        super().__init__(posts)
        self.before = before
        self.after = after
        self.enough_text = enough_text
        self.warnings = warnings

    @property
    def texts(self) -> list[str]:
        return [post.text for post in self]
