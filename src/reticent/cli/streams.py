"""The arguments that `check` and `rewrite` share, and where input comes from and output goes."""

import io
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from reticent import formats
from reticent.api import LONGEST_TEXT
from reticent.cli.terminal import harmless, note
from reticent.collection import Collection
from reticent.errors import InputError
from reticent.files import packing, read_text, replacing
from reticent.formats import delimited
from reticent.formats.delimited import has_formula
from reticent.formats.json_records import to_json
from reticent.formats.table import Chunks, Table


def _option(*names: str, metavar: str | None = None, help: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, show_default=False)


Input = Annotated[
    Path | None,
    typer.Argument(
        metavar="[INPUT]",
        help="A document, or a CSV, TSV, JSON, JSON Lines or Parquet table. Default: stdin.",
        readable=False,
    ),
]
Text = Annotated[
    str | None, _option("--text", help="The text itself. Your shell may keep it in its history.")
]
AsJson = Annotated[bool, _option("--json", help="Print JSON.")]
Out = Annotated[
    Path | None,
    _option("-o", "--output", metavar="OUT", help="Write here, in the format of its extension."),
]
TextColumns = Annotated[
    list[str] | None,
    _option("--text-column", metavar="NAME", help="A table's column of text. Repeatable."),
]
TextColumn = Annotated[
    str | None, _option("--text-column", metavar="NAME", help="The table's column of text.")
]
Cuts = Annotated[
    list[float] | None,
    _option("--cut", metavar="N", help="Put numbers into bands here. Repeatable. For age: 30."),
]
AuthorColumn = Annotated[
    str | None,
    _option("--author-column", metavar="NAME", help="Rows that share it are one writer's."),
]
Encoding = Annotated[
    str, _option("--encoding", metavar="NAME", help="The input's encoding, if not UTF-8.")
]
Strength = Annotated[
    str, _option("--strength", metavar="light|standard|strong", help="Default: standard.")
]
Keep = Annotated[
    list[str] | None, _option("--keep", metavar="PHRASE", help="Never change this. Repeatable.")
]
Rules = Annotated[
    list[Path] | None, _option("--rules", metavar="FILE", help="Your own rules. Repeatable.")
]
Models = Annotated[
    Path | None, _option("--models", metavar="DIR", help="A folder that `train` wrote.")
]
EscapeFormulas = Annotated[
    bool,
    _option("--escape-formulas", help="In CSV and TSV, put ' before what a spreadsheet would run."),
]

_NOT_TEXT = (".doc", ".docx", ".gz", ".odt", ".pdf", ".rtf", ".xls", ".xlsx", ".zip", ".zst")


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make {folder}: {error.strerror}. Choose another.") from None


def refuse_overwriting(path: Path, out: Path) -> None:
    if path.exists() and out.exists() and out.samefile(path):
        raise InputError(f"{out} is the input. Give -o another name, so that nothing is lost.")


@dataclass
class Streams:
    path: Path | None
    text: str | None
    out: Path | None
    as_json: bool
    encoding: str
    makes_table: bool = False  # Whatever the input is.

    def __post_init__(self) -> None:
        if self.path and self.text is not None:
            raise InputError("Give a file or --text, not both.")
        self.path, self.out = (None if str(p) == "-" else p for p in (self.path, self.out))
        if self.path and self.path.suffix.lower() in _NOT_TEXT and not self.is_table:
            raise InputError(f"{self.path} is not plain text. Save it as .txt or .csv.")
        if self.out:
            self._check_output(self.out)

    @property
    def is_table(self) -> bool:
        return self.path is not None and formats.suffix_of(self.path) in formats.TABLES

    def document(self) -> str:
        if self.text is not None:
            if any("\ud800" <= character <= "\udfff" for character in self.text):
                raise InputError("--text is not UTF-8. Put it in a file and give --encoding.")
            return self.text
        if self.path is None and sys.stdin.isatty():
            note("Type or paste your text, then press Ctrl-D on a new line.")
        return read_text(self.path, LONGEST_TEXT, self.encoding)

    def collection(self, text_columns: list[str] | None, author: str | None) -> Collection:
        assert self.path
        self._table_format()
        return Collection(formats.read_table(self.path, self.encoding), text_columns or (), author)

    def write(self, text: str) -> None:
        """Files and pipes get the text exactly; a terminal gets it made harmless."""
        data = text.encode("utf-8", "backslashreplace")
        if self.out:
            with replacing(self.out) as file:
                file.write(data)
            return
        if sys.stdout.isatty():
            data = (harmless(text).removesuffix("\n") + "\n").encode()
        sys.stdout.buffer.write(data)
        sys.stdout.flush()

    def write_json(self, value: Any) -> None:
        self.write(harmless(to_json(value)) + "\n")

    def write_table(self, table: Table, escape_formulas: bool) -> None:
        self.write_chunks(lambda: [table], escape_formulas)

    def write_chunks(self, chunks: Chunks, escape_formulas: bool) -> None:
        suffix = self._table_format()
        escaping = suffix in formats.SEPARATORS and escape_formulas
        if suffix in formats.SEPARATORS and not escaping and any(map(has_formula, chunks())):
            note("Warning: a spreadsheet would run some cells as formulas. See --escape-formulas.")
        safe = (lambda: map(delimited.escape_formulas, chunks())) if escaping else chunks
        if self.out:
            with replacing(self.out) as file, packing(file, self.out) as packed:
                formats.write_chunks(safe, packed, suffix)
        elif sys.stdout.isatty():
            buffer = io.BytesIO()
            formats.write_chunks(safe, buffer, suffix)
            self.write(buffer.getvalue().decode())
        else:
            formats.write_chunks(safe, sys.stdout.buffer, suffix)
            sys.stdout.flush()

    def _table_format(self) -> str:
        if self.out:
            return formats.table_format(self.out)
        assert self.path
        suffix = ".json" if self.as_json else formats.table_format(self.path)
        return ".jsonl" if suffix == ".parquet" else suffix

    def _check_output(self, out: Path) -> None:
        if out.is_dir() or not out.parent.is_dir():
            raise InputError(f"Cannot write {out}. Give -o a file name in a folder that exists.")
        if self.path:
            refuse_overwriting(self.path, out)
        if not (self.is_table or self.makes_table):
            if out.suffix.lower() in (".json", ".jsonl", ".ndjson"):
                self.as_json = True
            elif out.suffix.lower() in (*formats.TABLES, *_NOT_TEXT):
                raise InputError(f"A document cannot be saved as {out.suffix}. Use .txt or .json.")
