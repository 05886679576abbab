"""The one error that bad input raises."""

from pathlib import Path


class InputError(ValueError):
    """Input that cannot be used. The message is one line and says what to do."""


class WrongFormat(InputError):
    """Results that the output's format cannot hold, so that to try again is useless."""


def refuse_later_format(path: Path, version: int, newest: int) -> None:
    if version > newest:
        raise InputError(f"{path} has format version {version}. Upgrade reticent.")


class Unfinished(RuntimeError):
    """A run that was stopped by something other than its input, such as a lost worker."""
