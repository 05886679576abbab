"""The Disclosure Language Model: its three stages in order, and the last of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from reticent.disclosure.preprocessing import prepared
from reticent.lab import training
from reticent.lab.disclosure.awd_lstm import Classifier, Preset
from reticent.lab.disclosure.export import export
from reticent.lab.disclosure.labelled import Labelled
from reticent.lab.disclosure.language_stages import Pretrained, language_stage
from reticent.lab.disclosure.stop_words import stop_words
from reticent.lab.disclosure.vocabulary import tokenizer_of
from reticent.lab.training import DEVICE
from reticent.networks import MOST_TOKENS

_BATCH = 32
_RATE = 0.01
_SLOWER = 2.6  # Each layer learns this many times more slowly than the one above it.


@dataclass(frozen=True)
class Recipe:
    """A language stage without texts is left out."""

    preset: Preset
    general: Sequence[str]
    medium: Sequence[str]
    general_tokens: int
    medium_tokens: int
    epochs: int
    paper_preprocessing: bool = False


def pretrain(recipe: Recipe, folder: Path) -> Pretrained:
    model = Pretrained(recipe.preset)
    if recipe.general:
        language_stage(model, "general", recipe.general, recipe.general_tokens, folder)
    if recipe.medium:
        language_stage(model, "medium", recipe.medium, recipe.medium_tokens, folder)
    return model


def train_dlm(recipe: Recipe, posts: Labelled, folder: Path, path: Path) -> None:
    """Checkpoints go under `folder`, and the finished model to `path`."""
    model = pretrain(recipe, folder)
    posts = posts.yes_or_no()
    removed = stop_words() if recipe.paper_preprocessing else None
    texts = [prepared(post.text, removed) for post in posts.train]
    network = Classifier(model.learn_words(texts)).to(DEVICE)
    tokenizer = tokenizer_of(model.words)
    rows = [tokenizer.encode(text).ids[:MOST_TOKENS] for text in texts]
    labels = torch.tensor([posts.kinds.index(post.kind) for post in posts.train], device=DEVICE)
    plan = training.batches_by_length([*map(len, rows)], _BATCH, recipe.epochs)

    def loss_at(step: int) -> Any:
        epoch, batch = plan[step]
        unfreeze(network.groups(), epoch + 1)
        scores = network(training.padded([rows[at] for at in batch]))
        return torch.nn.functional.cross_entropy(scores, labels[batch])

    optimiser = torch.optim.AdamW(discriminative(network.groups()), betas=(0.8, 0.99), fused=True)
    inputs = recipe.preset, model.history, recipe.epochs, texts, labels.tolist()
    checkpoint = training.checkpoint_for(folder, "classifier", *inputs)
    training.train(network, optimiser, len(plan), loss_at, checkpoint)
    export(network, tokenizer, posts, path, stop_words=removed)


def discriminative(groups: Sequence[Any]) -> list[dict[str, Any]]:
    return [
        {"params": list(group.parameters()), "lr": _RATE / _SLOWER**depth}
        for depth, group in enumerate(groups)
    ]


def unfreeze(groups: Sequence[Any], count: int) -> None:
    for depth, group in enumerate(groups):
        group.requires_grad_(depth < count)
