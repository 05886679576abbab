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
from reticent.errors import InputError
from reticent.files import COMPRESSED, packing, read_text, replacing
from reticent.formats import delimited
from reticent.formats.delimited import has_formula
from reticent.formats.json_records import to_json
from reticent.formats.sources import Source, recognise
from reticent.formats.table import Chunks, Table


def option(*names: str, help: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, show_default=False, **more)


Input = Annotated[
    Path | None,
    typer.Argument(
        metavar="[INPUT]",
        help="A document, a table, a folder, or an X, Reddit or Mastodon export. Default: stdin.",
        readable=False,
    ),
]
Text = Annotated[
    str | None, option("--text", help="The text itself. Your shell may keep it in its history.")
]
AsJson = Annotated[bool, option("--json", help="Print JSON.")]
Out = Annotated[
    Path | None,
    option("-o", "--output", metavar="OUT", help="Write here, in the format of its extension."),
]
TextColumns = Annotated[
    list[str] | None,
    option("--text-column", metavar="NAME", help="A table's column of text. Repeatable."),
]
TextColumn = Annotated[
    str | None, option("--text-column", metavar="NAME", help="The table's column of text.")
]
Cuts = Annotated[
    list[float] | None,
    option("--cut", metavar="N", help="Put numbers into bands here. Repeatable. For age: 30."),
]
AuthorColumn = Annotated[
    str | None,
    option("--author-column", metavar="NAME", help="Rows that share it are one writer's."),
]
Encoding = Annotated[
    str, option("--encoding", metavar="NAME", help="The input's encoding, if not UTF-8.")
]
Strength = Annotated[
    str, option("--strength", metavar="light|standard|strong", help="Default: standard.")
]
Keep = Annotated[
    list[str] | None, option("--keep", metavar="PHRASE", help="Never change this. Repeatable.")
]
Rules = Annotated[
    list[Path] | None, option("--rules", metavar="FILE", help="Your own rules. Repeatable.")
]
Models = Annotated[
    Path | None, option("--models", metavar="DIR", help="A folder that `train` wrote.")
]
History = Annotated[
    Path | None,
    option("--history", metavar="FILE", help="Your earlier posts, to be read with a document."),
]
EscapeFormulas = Annotated[
    bool,
    option("--escape-formulas", help="In CSV and TSV, put ' before what a spreadsheet would run."),
]

_NOT_TEXT = (".doc", ".docx", ".odt", ".ods", ".pdf", ".rtf", ".xls")


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make {folder}: {error.strerror}. Choose another.") from None


def check_output(out: Path, *inputs: Path | None) -> None:
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"Cannot write {out}. Give -o a file name in a folder that exists.")
    for path in (path for path in inputs if path and path.exists()):
        if out.exists() and out.samefile(path):
            raise InputError(f"{out} is the input. Give -o another name, so that nothing is lost.")
        inside = out.resolve().is_relative_to(path.resolve())
        if inside and out.suffix.lower() != ".html" and (out.exists() or out.suffix == ".parquet"):
            raise InputError(f"{out} would be part of the input. Give -o a name outside {path}.")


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
        if self.path and self.path.suffix.lower() in _NOT_TEXT:
            raise InputError(f"{self.path} is not plain text. Save it as .txt or .csv.")
        self.source: Source | None = recognise(self.path, self.encoding) if self.path else None
        if self.out:
            self._check_output(self.out)

    @property
    def is_table(self) -> bool:
        return self.source is not None

    def document(self) -> str:
        if self.text is not None:
            if any("\ud800" <= character <= "\udfff" for character in self.text):
                raise InputError("--text is not UTF-8. Put it in a file and give --encoding.")
            return self.text
        if self.path is None and sys.stdin.isatty():
            note("Type or paste your text, then press Ctrl-D on a new line.")
        return read_text(self.path, LONGEST_TEXT, self.encoding)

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

    def write_chunks(
        self, chunks: Chunks, escape_formulas: bool, scratch: Path | None = None
    ) -> None:
        suffix = self._table_format()
        escaping = suffix in formats.SEPARATORS and escape_formulas
        if suffix in formats.SEPARATORS and not escaping and any(map(has_formula, chunks())):
            note("Warning: a spreadsheet would run some cells as formulas. See --escape-formulas.")
        safe = (lambda: map(delimited.escape_formulas, chunks())) if escaping else chunks
        if self.out:
            with replacing(self.out, scratch) as file, packing(file, self.out) as packed:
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
        suffix = ".json" if self.as_json else formats.suffix_of(self.path)
        yelp = self.source and self.source.author and not self.as_json
        return (
            ".jsonl" if yelp or suffix in formats.BINARY or suffix not in formats.TABLES else suffix
        )

    def _check_output(self, out: Path) -> None:
        check_output(out, self.path)
        if self.is_table or self.makes_table:
            formats.table_format(out)
        elif out.suffix.lower() in (".json", ".jsonl", ".ndjson"):
            self.as_json = True
        elif out.suffix.lower() in (*formats.TABLES, *COMPRESSED, ".zip", *_NOT_TEXT):
            raise InputError(f"A document cannot be saved as {out.suffix}. Use .txt or .json.")
