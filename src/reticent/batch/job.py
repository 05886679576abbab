"""One run over a collection, from its private work folder to the finished rows."""

import json
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from reticent.batch.posts import Posts
from reticent.batch.spool import FORMAT_VERSION, Spool
from reticent.batch.tasks import Json, Plan
from reticent.errors import InputError, Unfinished, WrongFormat
from reticent.formats import archives
from reticent.formats.table import OnBadRow, Table, refuse_row
from reticent.text.edits import Edit, apply_edits


def work_folder(out: Path) -> Path:
    """Beside the output, so that the finished file can be moved into place in one step."""
    return out.with_name(f".{out.name}.reticent")


@dataclass
class Job:
    posts: Posts
    plan: Plan
    bad: OnBadRow
    tag: str | None  # A column to keep beside each post.
    folder: Path
    spool: Spool

    def identity(self) -> str:
        """Differs whenever the results could."""
        path = self.posts.source.path
        assert isinstance(path, Path)
        files = [path / name for name in archives.names(path)] if path.is_dir() else [path]
        states = [(str(p.resolve()), p.stat().st_size, p.stat().st_mtime_ns) for p in files]
        layout = self.posts.texts, self.posts.author, self.bad is refuse_row, self.tag
        return json.dumps([FORMAT_VERSION, states, layout, asdict(self.plan)])

    def with_results(self) -> Iterator[tuple[Table, list[Json]]]:
        if self.identity() != self.spool.identity:
            raise InputError(f"{self.posts.source.path} changed during the run. Run it again.")
        done = 0
        for chunk in self.posts.chunks(self.bad):
            yield chunk, self.spool.results(done, len(chunk))
            done += len(chunk)

    def checked(self, added: list[str]) -> Iterator[Table]:
        for chunk, results in self.with_results():
            refuse_taken(chunk, added)
            new = {n: [r.get(n, [] if n == "findings" else None) for r in results] for n in added}
            yield chunk.with_columns(new) if self.posts.texts else chunk

    def rewritten(self) -> Iterator[Table]:
        for chunk, results in self.with_results():
            new = {
                name: [
                    apply_edits(cell, edits_of(result, name)) if name in result else cell
                    for cell, result in zip(chunk.columns[name], results, strict=True)
                ]
                for name in self.posts.texts
                if any(name in result for result in results)
            }
            yield chunk.with_columns(new)


def edits_of(result: Json, column: str) -> list[Edit]:
    return [Edit(**edit) for edit in result[column]]


def refuse_taken(chunk: Table, added: list[str]) -> None:
    if taken := [name for name in added if name in chunk.columns]:
        raise InputError(f"{chunk.name} already has a column '{taken[0]}'. Rename it.")


@contextmanager
def working(out: Path | None, say: Callable[[str], None]) -> Iterator[tuple[Path, Spool]]:
    """The folder goes at the end, unless it holds finished work that `--resume` can go on from."""
    resumable = out is not None and (out.is_file() or not out.exists())
    try:
        folder = (
            work_folder(out) if out and resumable else Path(tempfile.mkdtemp(prefix="reticent-"))
        )
        folder.mkdir(mode=0o700, exist_ok=True)
        if folder.is_symlink():
            raise InputError(f"{folder} is a link, and the run's text would go there. Remove it.")
        folder.chmod(0o700)
        spool = Spool(folder / "spool.db")
    except sqlite3.OperationalError:
        raise InputError(f"Another run is writing {out}, or its disk is full.") from None
    except sqlite3.DatabaseError:
        raise InputError(f"{folder} is damaged. Delete it, and run the command again.") from None
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. Choose another path.") from None
    kept = False
    try:
        with closing(spool):
            try:
                yield folder, spool
            except BaseException as stop:
                begun = not isinstance(stop, InputError) or spool.cells_done > 0
                kept = resumable and begun and not isinstance(stop, WrongFormat)
                raise
    except sqlite3.OperationalError as error:
        raise Unfinished(f"Cannot write in {folder}: {error}.") from None
    finally:
        if kept:
            say(
                f"The work so far, with the posts' text, is in {folder}. Repeat the command with "
                "--resume to finish it, or delete that folder."
            )
        else:
            shutil.rmtree(folder, ignore_errors=True)
