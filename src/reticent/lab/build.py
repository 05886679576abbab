"""Rebuild what ships, from the training splits: `python -m reticent.lab.build STEP DATA`."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from reticent.disclosure.network import FILE_NAME
from reticent.formats import read_table
from reticent.lab import edit_labels, wordlists
from reticent.lab.corpus import Writer, read_writers
from reticent.lab.disclosure import BASE, shipped_data
from reticent.lab.disclosure.labelled import Labelled, Post, read_labelled, read_texts
from reticent.lab.train_judge import train_judge
from reticent.lab.train_traits import train_trait
from reticent.text.wordlists import DATA
from reticent.weights import SHIPPED

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)
Data = Annotated[Path, typer.Argument(help="The folder of corpora that docs/training.md lists.")]


def _writers(data: Path, names: Sequence[str] = ("blogs", "tweets", "reviews")) -> list[Writer]:
    return [w for name in names for w in read_writers(data / f"{name}.parquet", ["obfuscator"])]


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


@app.command()
def traits(data: Data, out: Path = SHIPPED) -> None:
    """The gender and age profilers."""
    train_trait("gender", ("female", "male"), _writers(data)).save(out / "gender.npz")
    train_trait("age", ("under_30", "30_and_over"), _writers(data, ["blogs"])).save(out / "age.npz")


@app.command()
def context(data: Data, out: Path = SHIPPED) -> None:
    """The judge's context model. Needs the train extra. Rebuild the judge afterwards."""
    from reticent.lab.train_context import train_context

    texts = _posts(data)
    for name in ("unlabelled_tweets", "wikipedia"):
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


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("reticent").setLevel(logging.INFO)
    app()
