"""The one error that bad input raises."""

from pathlib import Path


class InputError(ValueError):
    """Input that cannot be used. The message is one line and says what to do."""


def refuse_later_format(path: Path, version: int, newest: int) -> None:
    if version > newest:
        raise InputError(f"{path} has format version {version}. Upgrade reticent.")


class Unfinished(RuntimeError):
    """A run that was stopped by something other than its input, such as a lost worker."""
