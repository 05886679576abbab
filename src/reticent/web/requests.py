"""The bodies of requests."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from reticent.text.edits import Edit

Names = str | list[str]
_OPTIONS = {"target", "strength", "traits", "keep", "seed", "method", "tau", "facts"}


class Checking(BaseModel):
    """`rules` and `models` name files, so they are options of `serve` and not of a request."""

    model_config = ConfigDict(extra="forbid")

    text: Names
    strength: str = "standard"
    traits: Names = []
    keep: Names = []
    history: Names = []

    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _OPTIONS & set(type(self).model_fields)}


class Rewriting(Checking):
    target: str = "neutral"
    seed: int = 0
    method: str = "default"
    tau: float | None = None
    facts: str = "keep"


class Draft(Rewriting):
    """From the editor, which gives its history as the token that an upload returned."""

    text: str
    token: str | None = None
    choices: list[list[Edit]] = Field([], max_length=8)


class Forgetting(BaseModel):
    token: str | None = None
