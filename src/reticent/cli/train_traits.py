"""`reticent train trait` and `reticent train vectors`."""

from pathlib import Path
from typing import Annotated

import typer

from reticent.catalogue import VECTORS_FILE
from reticent.cli import streams
from reticent.cli.extras import needing
from reticent.cli.terminal import note
from reticent.cli.train import Folder, begin
from reticent.errors import InputError
from reticent.formats import read_chunks
from reticent.lab.corpus import TRAINING_SPLITS, training_texts, writers_of
from reticent.lab.labels import Labelling
from reticent.lab.vectors.parses import PARSER, load_parser, parse_corpus


def trait(
    table: Annotated[Path, typer.Argument(help="Text, labels and, if known, authors and splits.")],
    label: Annotated[str, typer.Option(metavar="COLUMN", help="The column of labels.")],
    folder: Folder,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="The trait's. Default: the column's."),
    ] = None,
    cut: streams.Cuts = None,
    text_column: streams.TextColumn = None,
    author_column: streams.AuthorColumn = None,
    encoding: streams.Encoding = "utf-8",
) -> None:
    """Learn a trait of two or more labels, for `check` and both methods of `rewrite`."""
    with needing("evaluate"):
        from reticent.lab import own_trait
    next(read_chunks(table, encoding)).column(label, "Give --label one of")
    labelling = Labelling.of(label, cut or (), name)
    if not labelling.trait:
        raise InputError("A trait's name needs a letter or a digit. Give --name.")
    everyone = writers_of(table, TRAINING_SPLITS, [labelling], encoding, text_column, author_column)
    writers = [writer for writer in everyone if writer.labels]
    labels = own_trait.checked_labels(table, writers, labelling)
    begin(folder)
    note(f"Learning {labelling.trait} ({', '.join(labels)}) from {len(writers)} authors.")
    if unlabelled := len(everyone) - len(writers):
        note(f"Authors left out for want of a label: {unlabelled}.")
    trained = own_trait.train_own(labelling.trait, labels, writers, folder)
    note(
        f"Accuracy on authors held back: {own_trait.held_back_accuracy(trained, writers):.0%}, "
        f"where guessing gets {1 / len(labels):.0%}."
    )
    note(f"Done. To use it: reticent rewrite --models {folder} --trait {trained.name}")


def vectors(
    texts: Annotated[list[Path], typer.Argument(help="Tables, or text files of a post a line.")],
    folder: Folder,
    parser: Annotated[str, typer.Option(metavar="NAME", help="A spaCy model.")] = PARSER,
    words: Annotated[int, typer.Option(metavar="N", min=1, help="How many to keep.")] = 50_000,
    min_count: Annotated[
        int, typer.Option(metavar="N", min=1, help="Fewest uses of a word or a context.")
    ] = 10,
    epochs: Annotated[int, typer.Option(metavar="N", min=1)] = 10,
    encoding: streams.Encoding = "utf-8",
) -> None:
    """Train the dependency and window vectors of the reddy-knight method."""
    for path in texts:
        next(training_texts(path, encoding), None)  # A wrong name should not wait for the parser.
    with needing("train"):
        from reticent.lab.vectors.train import train_vectors

        model = load_parser(parser)
    begin(folder)
    shards = []
    for path in texts:
        for shard in parse_corpus(training_texts(path, encoding), model, folder / "parses"):
            shards.append(shard)
            note(f"{path}: part {len(shards)} is parsed.")
    trained = train_vectors(shards, most_words=words, fewest_uses=min_count, epochs=epochs)
    trained.save(folder / VECTORS_FILE)
    note(f"Done. {folder / 'parses'} holds the texts' words: delete it before sharing the folder.")
