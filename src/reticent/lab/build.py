"""Rebuild what ships, from the training splits: `python -m reticent.lab.build STEP DATA`."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from reticent.catalogue import VECTORS_FILE, WORDS_FILE
from reticent.disclosure.network import FILE_NAME
from reticent.facts.tagger import FILE_NAME as TAGGER_FILE
from reticent.formats import read_table
from reticent.lab import edit_labels, wordlists
from reticent.lab.corpus import Writer, read_writers, training_texts
from reticent.lab.disclosure import BASE, shipped_data
from reticent.lab.disclosure.labelled import Labelled, Post, read_labelled, read_texts
from reticent.lab.own_trait import word_counts
from reticent.lab.train_judge import train_judge
from reticent.lab.train_traits import train_trait
from reticent.reddy_knight.association import WordCounts
from reticent.text.wordlists import DATA
from reticent.weights import SHIPPED

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)
Data = Annotated[Path, typer.Argument(help="The folder of corpora that docs/training.md lists.")]


_AUTHORED, _UNLABELLED = ("blogs", "tweets", "reviews"), ("unlabelled_tweets", "wikipedia")
_LABELS = {"gender": ("female", "male"), "age": ("under_30", "30_and_over")}


def _writers(data: Path, names: Sequence[str] = _AUTHORED) -> list[Writer]:
    return [w for path in _present(data, names) for w in read_writers(path, ["obfuscator"])]


def _present(data: Path, names: Sequence[str]) -> list[Path]:
    """Someone who has only some of the corpora builds from those."""
    paths = [data / f"{name}.parquet" for name in names]
    if not any(path.exists() for path in paths):
        raise typer.BadParameter(f"{data} holds none of: {', '.join(p.name for p in paths)}")
    return [path for path in paths if path.exists()]


def _posts(data: Path) -> list[str]:
    return [post for writer in _writers(data) for post in writer.posts]


@app.command()
def words(data: Data) -> None:
    """The counted word lists."""
    english = wordlists.english(_writers(data))
    about = "Words that at least 8 training authors use in lower case, commonest first."
    wordlists.write_list(DATA / "english.txt", about, english)
    about = "US first names (Social Security Administration, 1990) that are also in english.txt."
    names = wordlists.word_names(english, data / "yob1990.txt")
    wordlists.write_list(DATA / "word_names.txt", about, names)
    about = "US first names (Social Security Administration, 1990) of at least 10 births."
    wordlists.write_list(
        DATA / "first_names.txt", about, wordlists.first_names(data / "yob1990.txt")
    )


@app.command()
def traits(data: Data, out: Path = SHIPPED) -> None:
    """The gender and age profilers."""
    train_trait("gender", _LABELS["gender"], _writers(data)).save(out / "gender.npz")
    train_trait("age", _LABELS["age"], _writers(data, ["blogs"])).save(out / "age.npz")


@app.command()
def counts(data: Data, out: Path = SHIPPED) -> None:
    """Each label's word counts, for the Reddy–Knight method."""
    for name, writers in (("gender", _writers(data)), ("age", _writers(data, ["blogs"]))):
        word_counts(name, _LABELS[name], writers).save(out / WORDS_FILE.format(name))


@app.command()
def vectors(data: Data, work: Path, out: Path = SHIPPED) -> None:
    """Its vectors, for the words of `counts`. Needs the train extra. Parses go to WORK."""
    from reticent.lab.vectors.parses import PARSER, load_parser, parse_corpus
    from reticent.lab.vectors.train import train_vectors

    texts = map(training_texts, _present(data, (*_AUTHORED, *_UNLABELLED)))
    parser = load_parser(PARSER)
    shards = [shard for corpus in texts for shard in parse_corpus(corpus, parser, work)]
    words = set(WordCounts.load(out / WORDS_FILE.format("gender")).words)
    trained = train_vectors(shards, most_words=30_000, fewest_uses=10, epochs=10, only=words)
    trained.save(out / VECTORS_FILE)


@app.command()
def context(data: Data, out: Path = SHIPPED) -> None:
    """The judge's context model. Needs the train extra. Rebuild the judge afterwards."""
    from reticent.lab.train_context import train_context

    texts = _posts(data)
    for name in _UNLABELLED:
        texts += read_table(data / f"{name}.parquet").columns["text"]
    train_context(texts, out / "context.npz")


@app.command()
def judge(data: Data, labels: Path = Path("data/edit_labels.tsv"), out: Path = SHIPPED) -> None:
    """The judge of edits."""
    examples = list(edit_labels.with_context(data / "edit_judgements.parquet"))
    train_judge([*examples, *edit_labels.by_post_id(labels, _posts(data))], out)


@app.command()
def disclosure(data: Data, work: Path, labels: Path = Path("data"), out: Path = SHIPPED) -> None:
    """The disclosure detector. Needs the train extra. Checkpoints go to the folder WORK."""
    from reticent.lab.disclosure.encoder import train_encoder

    posts = read_labelled(data / "disclosure.parquet")
    blogs = [post for writer in _writers(data, ["blogs"]) for post in writer.posts]
    tweets, topic = (read_texts(data / f"unlabelled_{n}.parquet") for n in ("tweets", "topic"))
    more = [
        *shipped_data.by_post_id(labels / "disclosure_labels.tsv", [*topic, *blogs, *tweets]),
        *shipped_data.contrast_pairs(labels / "contrast_pairs.tsv", "train"),
        *(Post(text, "other") for text in shipped_data.ordinary(blogs, 1200)),
        *(Post(text, "other") for text in shipped_data.ordinary(tweets, 1500)),
    ]
    filler = shipped_data.ordinary(blogs, 5000, short=True)
    posts = Labelled([*posts.train, *more], posts.dev, [])
    train_encoder(posts, BASE, 3, work, out / FILE_NAME, filler)


@app.command()
def facts(data: Data, work: Path, labels: Path = Path("data"), out: Path = SHIPPED) -> None:
    """The tagger of facts. Needs the train extra. Checkpoints go to the folder WORK."""
    from reticent.lab.facts.shipped_data import stand_ins, training_rounds
    from reticent.lab.facts.train import train_tagger

    rounds, dev = training_rounds(data, labels)
    train_tagger(rounds, dev, BASE, work, out / TAGGER_FILE, stand_ins(data / "yob1990.txt"))


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("reticent").setLevel(logging.INFO)
    app()
