"""The first two stages of the Disclosure Language Model: general text, then the medium's."""

import logging
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch

from reticent.errors import InputError
from reticent.lab import training
from reticent.lab.disclosure.awd_lstm import Encoder, LanguageModel, Preset
from reticent.lab.disclosure.vocabulary import RESERVED, extended, tokenizer_of
from reticent.lab.training import DEVICE

log = logging.getLogger(__name__)

_STREAMS, _WINDOW = 32, 35
_STEP = _STREAMS * _WINDOW
_FEWEST_TOKENS, _MOST_HELD_OUT = 3 * _STEP, 30 * _STEP
_RATE = 2.0  # Over the hidden size: wide layers diverge at the rate that suits narrow ones.


@dataclass
class Pretrained:
    """An encoder and its words, after any number of stages."""

    preset: Preset
    words: list[str] = field(default_factory=lambda: list(RESERVED))
    encoder: Encoder | None = None
    history: str = ""  # The last stage's checkpoint, whose name stands for all before it.
    perplexities: dict[str, float] = field(default_factory=dict)

    def learn_words(self, texts: Sequence[str]) -> Encoder:
        torch.manual_seed(0)
        self.words = extended(self.words, texts, self.preset.words // (3 if self.encoder else 1))
        if self.encoder:
            self.encoder.extend(len(self.words))
        self.encoder = self.encoder or Encoder(self.preset, len(self.words))
        return self.encoder


def language_stage(
    model: Pretrained, stage: str, texts: Sequence[str], tokens: int, folder: Path
) -> None:
    """Train `model` in place to predict about `tokens` words, going round `texts` if need be."""
    texts = _sample(texts, tokens + _MOST_HELD_OUT)
    rate = min(_RATE / model.preset.hidden, 0.02) * (0.7 if model.encoder else 1)
    encoder = model.learn_words(texts)
    tokenizer = tokenizer_of(model.words)
    ids = torch.cat([torch.tensor(tokenizer.encode(text).ids) for text in texts or [""]])
    if len(ids) < _FEWEST_TOKENS:
        raise InputError(f"The {stage} text has under {_FEWEST_TOKENS:,} words. Give it more.")
    held = min(max(len(ids) // 20, _STEP + _STREAMS), _MOST_HELD_OUT)
    windows, held_out = _windows(ids[held:]), _windows(ids[:held])
    network = LanguageModel(encoder, _STREAMS, ids[held:].bincount(minlength=len(model.words)))
    network.to(DEVICE)
    optimiser = torch.optim.AdamW(network.parameters(), rate, (0.8, 0.99), fused=True)
    checkpoint = training.checkpoint_for(folder, stage, model.preset, model.history, tokens, texts)
    training.train(
        network,
        optimiser,
        max(1, tokens // _STEP),
        lambda step: sum(network(*windows[step % len(windows)])),
        checkpoint,
    )
    with torch.no_grad(), training.mixed_precision():
        surprise = sum(network(*window)[0].item() for window in held_out) / len(held_out)
    model.history, model.perplexities[stage] = checkpoint.stem, math.exp(surprise)
    log.info("%s: perplexity %.0f on held-out text", checkpoint.stem, math.exp(surprise))


def _sample(texts: Sequence[str], words: int) -> list[str]:
    """Shuffled paragraphs, no more than will be read."""
    paragraphs = [line for text in texts for line in text.splitlines() if line.strip()]
    random.Random(0).shuffle(paragraphs)
    for count, paragraph in enumerate(paragraphs):
        words -= paragraph.count(" ") + 1
        if words < 0:
            return paragraphs[: count + 1]
    return paragraphs


def _windows(ids: Any) -> list[tuple[Any, Any]]:
    streams = ids[: len(ids) // _STREAMS * _STREAMS].view(_STREAMS, -1).to(DEVICE)
    starts = range(0, streams.shape[1] - _WINDOW, _WINDOW)
    return [(streams[:, at : at + _WINDOW], streams[:, at + 1 : at + 1 + _WINDOW]) for at in starts]
