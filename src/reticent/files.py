"""Read text, and write files whole or not at all."""

import codecs
import gzip
import io
import os
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from types import SimpleNamespace
from typing import IO, Any, Literal

from reticent.errors import InputError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

BOM = "\ufeff"
COMPRESSED = (".gz", ".zst")
LONGEST_LINE = 50_000_000  # Characters.
_FREELY_UNPACKED, _MOST_PACKED = 100_000_000, 200  # Past so many bytes, at most so many to one.


@dataclass(frozen=True)
class Upload:
    """A file that is only in memory, with as much of `Path` as the readers use."""

    name: str
    data: bytes

    def __str__(self) -> str:
        return self.name

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix

    def open(self, mode: str) -> IO[bytes]:
        return io.BytesIO(self.data)

    def stat(self) -> Any:
        return SimpleNamespace(st_size=len(self.data))


Stored = Path | Upload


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
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise too_big
    return data


def read_text(path: Path | None, limit: int, encoding: str = "utf-8") -> str:
    """The text with its line ends, and its byte order mark if it has one."""
    name = str(path or "The input")
    with decoding(name, encoding):
        return _not_binary(name, read_bytes(path, limit).decode(encoding))


def read_lines(path: Stored, encoding: str = "utf-8") -> Iterator[str]:
    """A file's lines with their ends, one at a time, unpacked if its name says so."""
    try:
        with path.open("rb") as file:
            if path.suffix.lower() not in COMPRESSED:
                yield from lines_of(str(path), file, encoding)
                return
            stream = _compressed(file, path, "rb")
            unpacked, packed = 0, path.stat().st_size
            for line in lines_of(str(path), stream, encoding):
                refuse_bomb(path, packed, unpacked := unpacked + len(line))
                yield line
    except OSError as error:
        raise unreadable(path, error) from None
    except (EOFError, zlib.error, zstd.ZstdError):
        raise unreadable(path, OSError()) from None


def _compressed(file: IO[bytes], path: Stored, mode: Literal["rb", "wb"]) -> Any:
    if path.suffix.lower() == ".gz":
        return gzip.GzipFile("", mode, 6, file, mtime=0)
    if mode == "wb":
        return zstd.ZstdFile(file, mode)
    return zstd.ZstdFile(file, options={zstd.DecompressionParameter.window_log_max: 31})


def lines_of(name: str, file: IO[bytes], encoding: str) -> Iterator[str]:
    """Without the byte order mark."""
    with decoding(name, encoding):
        text, mark = io.TextIOWrapper(file, codecs.lookup(encoding).name, newline=""), BOM
        while line := text.readline(LONGEST_LINE + 1):
            if len(line) > LONGEST_LINE:
                raise InputError(
                    f"{name} has a line of over {LONGEST_LINE:,} characters. Split it."
                )
            yield _not_binary(name, line).removeprefix(mark)
            mark = ""


def refuse_bomb(path: Stored, packed: int, unpacked: int) -> None:
    if unpacked > max(_FREELY_UNPACKED, _MOST_PACKED * packed):
        raise InputError(
            f"{path} unpacks past the limit of {_MOST_PACKED} times its size. If you trust it, "
            "unpack it yourself."
        )


def unreadable(path: Stored | None, error: OSError) -> InputError:
    if error.strerror:
        return InputError(f"Cannot read {path}: {error.strerror}. Check the file's path.")
    return InputError(f"{path} is cut short or damaged. Download or save it again.")


@contextmanager
def decoding(name: str, encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise InputError(
            f"{name} is not {encoding} text. If it is text, name its encoding, such as "
            "--encoding cp1252 or --encoding utf-16; if it is binary, save it as plain text."
        ) from None
    except LookupError:
        raise InputError(
            f"--encoding {encoding} is unknown. Try utf-8, cp1252 or utf-16."
        ) from None


def _not_binary(name: str, text: str) -> str:
    if "\0" in text:
        raise InputError(
            f"{name} is a binary file. Save it as plain text, or if it is UTF-16 give "
            "--encoding utf-16-le."
        )
    return text


@contextmanager
def replacing(path: Path, scratch: Path | None = None) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, which takes the name `path` once it is complete.

    Until then it lies in `scratch`, or else beside `path`.
    """
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            with path.open("wb") as device:
                yield device
            return
        handle, partial = tempfile.mkstemp(
            dir=scratch or path.parent, prefix=".reticent-", suffix=".partial"
        )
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


@contextmanager
def packing(file: IO[bytes], path: Path) -> Iterator[IO[bytes]]:
    """What is written goes to `file`, compressed if the name `path` says so."""
    if path.suffix.lower() not in COMPRESSED:
        yield file
        return
    with _compressed(file, path, "wb") as packed:
        yield packed
