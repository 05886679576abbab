"""The files in a zip, a tar or a folder, read where they lie. Nothing is unpacked to disk."""

import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from reticent.errors import InputError
from reticent.files import read_bytes, refuse_bomb, unreadable

LARGEST_MEMBER = 500_000_000  # Bytes.
_DAMAGED = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, NotImplementedError)
_NAMED = (".zip", ".tar", ".tar.gz", ".tgz")

Member = tuple[PurePosixPath, bytes]
Wanted = Callable[[PurePosixPath], bool]


def is_archive(path: Path) -> bool:
    if path.is_dir() or path.name.lower().endswith(_NAMED):
        return True
    return path.is_file() and path.suffix.lower() in ("", ".download") and zipfile.is_zipfile(path)


def members(path: Path, wanted: Wanted) -> Iterator[Member]:
    """Each wanted file's name within the archive, and its bytes. The others are not read."""

    def visible(name: PurePosixPath) -> bool:
        return not any(part.startswith((".", "__MACOSX")) for part in name.parts) and wanted(name)

    try:
        if path.is_dir():
            yield from _in_folder(path, visible)
        elif path.name.lower().endswith(_NAMED[1:]):
            yield from _in_tar(path, visible)
        else:
            yield from _in_zip(path, visible)
    except _DAMAGED:
        raise InputError(
            f"{path} is cut short, damaged or not an archive. Download it again."
        ) from None
    except OSError as error:
        raise unreadable(path, error) from None


def _in_folder(folder: Path, wanted: Wanted) -> Iterator[Member]:
    for path in sorted(folder.rglob("*")):
        name = PurePosixPath(path.relative_to(folder).as_posix())
        if wanted(name) and path.is_file():
            yield name, read_bytes(path, LARGEST_MEMBER)


def _in_zip(path: Path, wanted: Wanted) -> Iterator[Member]:
    with zipfile.ZipFile(path) as archive:
        names = {PurePosixPath(i.filename.replace("\\", "/")): i for i in archive.infolist()}
        chosen = {n: info for n, info in sorted(names.items()) if not info.is_dir() and wanted(n)}
        for name, info in chosen.items():
            _refuse_large(path, name, info.file_size)
            if info.flag_bits & 1:
                raise InputError(f"{path} has a password. Unpack it, and give the folder.")
        sizes = [(info.compress_size, info.file_size) for info in chosen.values()]
        refuse_bomb(path, sum(packed for packed, _ in sizes), sum(size for _, size in sizes))
        for name, info in chosen.items():
            with archive.open(info) as file:
                yield name, file.read(info.file_size + 1)


def _in_tar(path: Path, wanted: Wanted) -> Iterator[Member]:
    with tarfile.open(path) as archive:
        for info in archive:
            refuse_bomb(path, path.stat().st_size, info.offset_data + info.size)
            name = PurePosixPath(info.name)
            if info.isfile() and wanted(name) and (file := archive.extractfile(info)):
                _refuse_large(path, name, info.size)
                yield name, file.read()


def _refuse_large(path: Path, name: PurePosixPath, size: int) -> None:
    if size > LARGEST_MEMBER:
        raise InputError(
            f"{name} in {path} unpacks past the limit of {LARGEST_MEMBER // 10**6} MB."
        )
