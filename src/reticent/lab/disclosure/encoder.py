"""Fine-tune a small pretrained encoder, as the default detector is."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from reticent.disclosure.kinds import DISCLOSING
from reticent.disclosure.preprocessing import prepared
from reticent.lab import training
from reticent.lab.disclosure.export import export
from reticent.lab.disclosure.labelled import Labelled, Post
from reticent.lab.disclosure.variations import genders_swapped, without_punctuation
from reticent.lab.pretrained import load_encoder
from reticent.lab.training import DEVICE

_BATCH = 32
_RATE = 1.5e-4
_OWN_ABUSE_TILT = 1.0  # Log-odds. The kind is rare in training, and so under-reported. Set on dev.
_SWAPPED, _UNPUNCTUATED, _SURROUNDED = 0.3, 0.2, 0.12  # Shares of the posts, drawn each epoch.


class _Network(nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: Any, kinds: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Linear(2 * encoder.config.hidden_size, kinds)

    def forward(self, ids: Any, present: Any = None) -> Any:
        rows = self.encoder(input_ids=ids, attention_mask=present).last_hidden_state
        # The maximum keeps one telling sentence from being drowned by those around it.
        highest = rows if present is None else rows.masked_fill(~present[..., None], -1e4)
        return self.head(torch.cat([rows[:, 0], highest.amax(1)], 1))


def train_encoder(
    posts: Labelled, base: str, epochs: int, folder: Path, path: Path, filler: Sequence[str] = ()
) -> None:
    """`filler` is ordinary writing, put round some posts as a long text would have it."""
    torch.manual_seed(0)
    encoder, tokenizer = load_encoder(base)
    network = _Network(encoder, len(posts.kinds)).to(DEVICE)

    draw = random.Random(0)
    texts = [_varied(post, filler, draw) for _ in range(epochs) for post in posts.train]
    rows = [tokenizer.encode(prepared(text)).ids for text in texts]
    labels = torch.tensor([posts.kinds.index(post.kind) for post in posts.train], device=DEVICE)
    own = torch.tensor([kind in DISCLOSING for kind in posts.kinds], device=DEVICE)
    count, plan = len(posts.train), []
    for first in range(0, len(rows), count):
        lengths = [len(row) for row in rows[first : first + count]]
        plan += [(first, b) for _, b in training.batches_by_length(lengths, _BATCH, 1, seed=first)]

    def loss_at(step: int) -> Any:
        first, batch = plan[step]
        chosen = [rows[first + at] for at in batch]
        present = training.padded([[1] * len(row) for row in chosen]).bool()
        scores = network(training.padded(chosen), present).float()
        odds = scores[:, own].logsumexp(1) - scores[:, ~own].logsumexp(1)
        side = nn.functional.binary_cross_entropy_with_logits(odds, own[labels[batch]].float())
        return side + nn.functional.cross_entropy(scores, labels[batch], label_smoothing=0.02)

    optimiser = torch.optim.AdamW(network.parameters(), _RATE, fused=True)
    checkpoint = training.checkpoint_for(folder, "encoder", base, texts, labels.tolist())
    training.train(network, optimiser, len(plan), loss_at, checkpoint)
    if "own_abuse" in posts.kinds:
        network.head.bias.data[posts.kinds.index("own_abuse")] += _OWN_ABUSE_TILT
    encoder.set_attn_implementation("eager")
    export(network, tokenizer, posts, path, int8=True)


def _varied(post: Post, filler: Sequence[str], draw: random.Random) -> str:
    text = post.text
    if filler and len(text) < 300 and draw.random() < _SURROUNDED * (1 + post.disclosure):
        around = (draw.choice(filler) if draw.random() < 0.7 else "" for _ in range(2))
        text = f" {text} ".join(around).strip()
    if draw.random() < _SWAPPED:
        text = genders_swapped(text)
    if draw.random() < _UNPUNCTUATED:
        text = without_punctuation(text, draw.choice(("", "", " ")))
    return text
