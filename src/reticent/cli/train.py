"""`reticent train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reticent.cli import streams
from reticent.cli.extras import needing, show_progress
from reticent.cli.terminal import note
from reticent.disclosure.network import FILE_NAME
from reticent.errors import InputError
from reticent.facts.tagger import FILE_NAME as TAGGER_FILE
from reticent.lab.disclosure import BASE
from reticent.lab.disclosure.labelled import read_labelled, read_texts
from reticent.lab.facts.labelled import Round, read_marked

if TYPE_CHECKING:
    from reticent.lab.disclosure.dlm import Recipe

app = typer.Typer(help="Train a model for --models. An interrupted run resumes when repeated.")

GENERAL_TOKENS, MEDIUM_TOKENS, DLM_EPOCHS = 4_000_000, 1_500_000, 7
_LABELLED = "A table of text, and disclosure (yes or no) or kind."

LabelledFile = Annotated[Path, typer.Argument(metavar="LABELLED", help=_LABELLED)]
Folder = Annotated[
    Path, typer.Option("-o", "--output", metavar="DIR", help="For models and checkpoints.")
]
General = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Stage 1: general text, such as Wikipedia.")
]
Medium = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Stage 2: unlabelled posts from your medium.")
]
PresetName = Annotated[
    str, typer.Option("--preset", metavar="compact|paper", help="paper needs a GPU.")
]
Base = Annotated[str, typer.Option(metavar="NAME", help="A Hugging Face encoder, or its folder.")]
Tokens = Annotated[int, typer.Option(metavar="N", min=1, help="How many the stage reads.")]
Epochs = Annotated[int, typer.Option(metavar="N", min=1, help="Passes over the labelled posts.")]


@app.command()
def disclosure(
    labelled: LabelledFile,
    folder: Folder,
    base: Base = BASE,
    epochs: Epochs = 4,
    encoding: streams.Encoding = "utf-8",
) -> None:
    """Fine-tune a small encoder, as the default detector is."""
    posts = read_labelled(labelled, encoding)
    with needing("train"):
        from reticent.lab.disclosure.encoder import train_encoder
    begin(folder)
    train_encoder(posts, base, epochs, folder, folder / FILE_NAME)
    _finish(folder)


@app.command()
def facts(
    labelled: Annotated[Path, typer.Argument(help="A table of text and spans.")],
    folder: Folder,
    base: Base = BASE,
    epochs: Epochs = 4,
    encoding: streams.Encoding = "utf-8",
) -> None:
    """Fine-tune a small encoder to mark stated facts."""
    posts = read_marked(labelled, encoding)
    with needing("train"):
        from reticent.lab.facts.train import train_tagger
    begin(folder)
    train_tagger([Round(posts["train"], epochs)], posts["dev"], base, folder, folder / TAGGER_FILE)
    _finish(folder)


@app.command()
def dlm(
    folder: Folder,
    labelled: Annotated[
        Path | None,
        typer.Argument(metavar="[LABELLED]", help=f"{_LABELLED} Without it: stages 1 and 2 only."),
    ] = None,
    general: General = None,
    medium: Medium = None,
    preset: PresetName = "compact",
    general_tokens: Tokens = GENERAL_TOKENS,
    medium_tokens: Tokens = MEDIUM_TOKENS,
    epochs: Epochs = DLM_EPOCHS,
    paper_preprocessing: Annotated[
        bool, typer.Option("--paper-preprocessing", help="Drop stop words, even I, me and my.")
    ] = False,
    encoding: streams.Encoding = "utf-8",
) -> None:
    """Train the Disclosure Language Model of Chowdhury et al. 2019, in three stages."""
    if not (labelled or general or medium):
        raise InputError("Give a labelled file, --general or --medium.")
    posts = read_labelled(labelled, encoding) if labelled else None
    sizes = general_tokens, medium_tokens, epochs
    recipe = recipe_of(preset, general, medium, sizes, encoding, paper_preprocessing)
    from reticent.lab.disclosure.dlm import pretrain, train_dlm

    begin(folder)
    if posts:
        train_dlm(recipe, posts, folder, folder / FILE_NAME)
        _finish(folder)
    else:
        pretrain(recipe, folder)
        note("Done. Repeat the command with a labelled file to train the classifier.")


def recipe_of(
    preset: str,
    general: Path | None,
    medium: Path | None,
    sizes: tuple[int, int, int],
    encoding: str,
    paper_preprocessing: bool = False,
) -> "Recipe":
    with needing("train"):
        from reticent.lab.disclosure.awd_lstm import PRESETS
        from reticent.lab.disclosure.dlm import Recipe
    if preset not in PRESETS:
        raise InputError(f"There is no preset '{preset}'. Choose from: {', '.join(PRESETS)}.")
    first, second = (read_texts(path, encoding) if path else [] for path in (general, medium))
    return Recipe(PRESETS[preset], first, second, *sizes, paper_preprocessing)


def begin(folder: Path) -> None:
    streams.make_folder(folder)
    show_progress()


def _finish(folder: Path) -> None:
    note(f"Done. To use it: reticent check --models {folder}")
