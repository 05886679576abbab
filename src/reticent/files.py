"""Read text, and write files whole or not at all."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from reticent.errors import InputError

BOM = "\ufeff"


def read_bytes(path: Path | None, limit: int) -> bytes:
    """A file's bytes, or standard input's when `path` is None."""
    too_big = InputError(
        f"{path or 'The input'} is over the limit of {limit // 10**6} MB. Split it."
    )
    try:
        if path is None:
            data = sys.stdin.buffer.read(limit + 1)
        elif path.stat().st_size > limit:
            raise too_big
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the file's path.") from None
    if len(data) > limit:
        raise too_big
    return data


def read_text(path: Path | None, limit: int, encoding: str = "utf-8") -> str:
    """The text with its line ends, and its byte order mark if it has one."""
    name = path or "The input"
    try:
        text = read_bytes(path, limit).decode(encoding)
    except UnicodeError:
        raise InputError(
            f"{name} is not {encoding} text. If it is text, name its encoding, such as "
            "--encoding cp1252 or --encoding utf-16; if it is binary, save it as plain text."
        ) from None
    except LookupError:
        raise InputError(
            f"--encoding {encoding} is unknown. Try utf-8, cp1252 or utf-16."
        ) from None
    if "\0" in text:
        raise InputError(
            f"{name} is a binary file. Save it as plain text, or if it is UTF-16 give "
            "--encoding utf-16-le."
        )
    return text


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, which takes the name `path` once it is complete."""
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            with path.open("wb") as device:
                yield device
            return
        handle, partial = tempfile.mkstemp(dir=path.parent, prefix=".reticent-", suffix=".partial")
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
