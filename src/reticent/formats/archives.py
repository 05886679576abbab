"""The files in a zip, a tar or a folder, read where they lie. Nothing is unpacked to disk."""

import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from reticent.errors import InputError
from reticent.files import Stored, lines_of, refuse_bomb, unreadable

LARGEST_MEMBER = 500_000_000  # Bytes, of a file that is held in memory.
_MOST_ENTRIES = 1_000_000
_DAMAGED = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, NotImplementedError)
_NAMED = (".zip", ".tar", ".tar.gz", ".tgz")
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"

Wanted = Callable[[PurePosixPath], bool]
_Opened = Iterator[tuple[PurePosixPath, int, IO[bytes]]]  # Name, size and contents.


def is_folder(path: Stored) -> bool:
    return isinstance(path, Path) and path.is_dir()


def opening_bytes(path: Stored) -> bytes:
    """Empty for what can be read only once, such as a pipe."""
    if isinstance(path, Path) and not path.is_file():
        return b""
    with _reading(path), path.open("rb") as file:
        return file.read(4096)


def is_archive(path: Stored) -> bool:
    if is_folder(path) or path.name.lower().endswith(_NAMED):
        return True
    opening = opening_bytes(path)
    return opening.startswith((_ZIP, _GZIP)) or opening[257:263] in (b"ustar\0", b"ustar ")


def members(path: Stored, wanted: Wanted) -> Iterator[tuple[PurePosixPath, bytes]]:
    """Each wanted file's name within the archive, and its bytes. The others are not read."""
    with _reading(path):
        for name, size, file in _opened(path, wanted):
            if size > LARGEST_MEMBER:
                raise InputError(
                    f"{name} in {path} unpacks past the limit of {LARGEST_MEMBER // 10**6} MB."
                )
            yield name, file.read(size + 1)


def member_lines(path: Stored, wanted: PurePosixPath, encoding: str) -> Iterator[str]:
    with _reading(path):
        for name, _, file in _opened(path, wanted.__eq__):
            yield from lines_of(f"{name} in {path}", file, encoding)


def names(path: Stored) -> list[PurePosixPath]:
    found: list[PurePosixPath] = []

    def note(name: PurePosixPath) -> bool:
        found.append(name)
        if len(found) > _MOST_ENTRIES:
            raise InputError(f"{path} holds over the limit of {_MOST_ENTRIES:,} files. Split it.")
        return False

    return found if not list(members(path, note)) else []


@contextmanager
def _reading(path: Stored) -> Iterator[None]:
    try:
        yield
    except _DAMAGED:
        raise InputError(
            f"{path} is cut short, damaged or not an archive. Download it again."
        ) from None
    except OSError as error:
        raise unreadable(path, error) from None


def _opened(path: Stored, wanted: Wanted) -> _Opened:
    def visible(name: PurePosixPath) -> bool:
        return not any(part.startswith((".", "__MACOSX")) for part in name.parts) and wanted(name)

    if isinstance(path, Path) and path.is_dir():
        yield from _in_folder(path, visible)
        return
    with path.open("rb") as file:
        yield from (_in_zip if opening_bytes(path)[:2] == _ZIP[:2] else _in_tar)(
            path, file, visible
        )


def _in_folder(folder: Path, wanted: Wanted) -> _Opened:
    for path in sorted(folder.rglob("*")):
        name = PurePosixPath(path.relative_to(folder).as_posix())
        if path.is_file() and wanted(name):
            with path.open("rb") as file:
                yield name, path.stat().st_size, file


def _in_zip(path: Stored, stored: IO[bytes], wanted: Wanted) -> _Opened:
    with zipfile.ZipFile(stored) as archive:
        listed = {PurePosixPath(i.filename.replace("\\", "/")): i for i in archive.infolist()}
        files = {name: info for name, info in sorted(listed.items()) if not info.is_dir()}
        # Yelp's download is a tar inside a zip.
        tars = {name for name in files if name.suffix == ".tar" and name.name[0] != "."}
        chosen = {name: info for name, info in files.items() if name in tars or wanted(name)}
        if any(info.flag_bits & 1 for info in chosen.values()):
            raise InputError(f"{path} has a password. Unpack it, and give the folder.")
        sizes = [(info.compress_size, info.file_size) for info in chosen.values()]
        refuse_bomb(path, sum(packed for packed, _ in sizes), sum(size for _, size in sizes))
        for name, info in chosen.items():
            with archive.open(info) as file:
                if name in tars:
                    yield from _in_tar(path, file, wanted)
                else:
                    yield name, info.file_size, file


def _in_tar(path: Stored, stored: IO[bytes], wanted: Wanted) -> _Opened:
    with tarfile.open(fileobj=stored) as archive:
        for info in archive:
            refuse_bomb(path, path.stat().st_size, info.offset_data + info.size)
            name = PurePosixPath(info.name)
            if info.isfile() and wanted(name) and (file := archive.extractfile(info)):
                yield name, info.size, file
        # The library takes a header that is cut short for the end.
        if archive.fileobj.tell() - archive.offset < tarfile.BLOCKSIZE:
            raise EOFError
