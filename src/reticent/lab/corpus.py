"""Writers with known labels, from a table of author, text, split and one column a trait."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from reticent.errors import InputError
from reticent.files import read_lines
from reticent.formats import TABLES, read_chunks, suffix_of
from reticent.formats.table import ABSENT, author_key
from reticent.lab.labels import SHIPPED, Labelling

TRAINING_SPLITS = ("obfuscator", "train", "training", "")
_HELD_BACK_PERCENT = 30


@dataclass(frozen=True)
class Writer:
    author: str
    split: str
    labels: dict[str, str]
    posts: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.posts)

    @property
    def held_back(self) -> bool:
        """Whether this writer is kept from the surrogate, to train the witness."""
        return crc32(self.author.encode()) % 100 < _HELD_BACK_PERCENT


def read_writers(
    path: Path,
    splits: Sequence[str],
    labellings: Sequence[Labelling] = SHIPPED,
    encoding: str = "utf-8",
) -> list[Writer]:
    first = next(read_chunks(path, encoding))
    for name in ("author", "text", "split"):
        first.column(name, "A corpus needs author, text and split, and it has")
    writers = writers_of(path, splits, labellings, encoding)
    for split in splits:
        if not any(writer.split == split for writer in writers):
            raise InputError(f"{path} has no rows whose split is '{split}'. Add that split.")
    return writers


def writers_of(
    path: Path,
    splits: Sequence[str],
    labellings: Sequence[Labelling],
    encoding: str = "utf-8",
    text_column: str | None = None,
    author_column: str | None = None,
) -> list[Writer]:
    """Without a column of splits, the split is "". A row without an author stands alone."""
    writers: dict[str, Writer] = {}
    text = author = None
    for chunk in read_chunks(path, encoding):
        text = text or chunk.text_columns(filter(None, [text_column]))[0]
        author = author or chunk.author_column(author_column)
        texts, authors, parts = map(chunk.cells, (text, author, chunk.find("split")))
        cells = {each: chunk.cells(chunk.find(each.column)) for each in labellings}
        for row, post in enumerate(texts):
            if post is ABSENT or not post:
                continue
            key, split = author_key(authors[row]), author_key(parts[row])
            name = str(authors[row]).strip() if key else f"row {len(writers)}"
            writer = writers.setdefault(key or name.upper(), Writer(name, split, {}, []))
            if writer.split != split:
                raise InputError(
                    f"Author {name} is in two splits of {path}: '{writer.split}' and '{split}'. "
                    "Split it by author."
                )
            for each in labellings:
                label = each.label(cells[each][row])
                if label and writer.labels.setdefault(each.trait, label) != label:
                    raise InputError(
                        f"{chunk.where(row)}: author {name} has two labels in '{each.column}', "
                        f"{writer.labels[each.trait]} and {label}. Give each author one."
                    )
            if split in splits:
                writer.posts.append(str(post))
    return [writer for writer in writers.values() if writer.posts]


def training_texts(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a text file, or the texts of a table's training rows."""
    if suffix_of(path) not in TABLES:
        yield from read_lines(path, encoding)
        return
    column = None
    for chunk in read_chunks(path, encoding):
        column = column or chunk.only_text_column()
        for text, split in zip(chunk.cells(column), chunk.cells(chunk.find("split")), strict=True):
            if isinstance(text, str) and author_key(split) in TRAINING_SPLITS:
                yield text
