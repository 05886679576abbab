"""Commands whose libraries come with an extra say how to get them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from reticent.errors import InputError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"This command needs {error.name}. In a clone, run: pip install '.[{extra}]'"
        ) from None


def show_progress() -> None:
    logger = logging.getLogger("reticent")
    logger.setLevel(logging.INFO)
    logger.handlers = [logging.StreamHandler()]
    logger.propagate = False
