"""CNN, LSTM and CNN-LSTM, with embeddings learnt from the labelled posts alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from reticent.disclosure.preprocessing import prepared
from reticent.lab import training
from reticent.lab.disclosure.labelled import Post
from reticent.lab.disclosure.linear_baselines import Scorer
from reticent.lab.disclosure.vocabulary import RESERVED, extended, tokenizer_of
from reticent.lab.training import DEVICE
from reticent.networks import MOST_TOKENS
from reticent.weights import Array

_SIZE, _WORDS, _BATCH, _EPOCHS, _RATE = 128, 20_000, 32, 5, 3e-3
_WIDTHS = {"CNN": (3, 4, 5), "LSTM": (), "CNN-LSTM": (3,)}


class _Network(nn.Module):  # type: ignore[misc]
    """Convolutions end in a maximum over time (Kim 2014), and an LSTM in its last state."""

    def __init__(self, name: str, words: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, _SIZE, padding_idx=0)
        self.embedding.weight.data *= 0.1
        self.filters = nn.ModuleList(nn.Conv1d(_SIZE, _SIZE, w, padding=2) for w in _WIDTHS[name])
        self.lstm = nn.LSTM(_SIZE, _SIZE, batch_first=True) if "LSTM" in name else None
        self.dropout = nn.Dropout(0.5)
        self.out = nn.Linear(_SIZE * max(1, len(self.filters)), 1)

    def forward(self, ids: Any) -> Any:
        rows, present = self.dropout(self.embedding(ids)), ids != 0
        if self.filters:
            maps = [filters(rows.mT)[..., : ids.shape[1]] for filters in self.filters]
            rows = torch.cat(maps, 1).mT.relu()
        if self.lstm:
            summary = self.lstm(rows)[0][range(len(ids)), present.sum(1) - 1]
        else:
            summary = (rows * present[..., None]).amax(1)
        return self.out(self.dropout(summary))[:, 0]


def deep_baseline(name: str, posts: Sequence[Post], folder: Path) -> Scorer:
    torch.manual_seed(0)
    texts = [prepared(post.text) for post in posts]
    words = extended(RESERVED, texts, _WORDS)
    tokenizer, network = tokenizer_of(words), _Network(name, len(words)).to(DEVICE)
    tokenizer.enable_truncation(MOST_TOKENS)
    rows = [tokenizer.encode(text).ids for text in texts]
    labels = torch.tensor([float(post.disclosure) for post in posts], device=DEVICE)
    plan = training.batches_by_length([*map(len, rows)], _BATCH, _EPOCHS)

    def loss_at(step: int) -> Any:
        batch = plan[step][1]
        scores = network(training.padded([rows[at] for at in batch])).float()
        return nn.functional.binary_cross_entropy_with_logits(scores, labels[batch])

    checkpoint = training.checkpoint_for(folder, name.lower(), texts, labels.tolist())
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, fused=True)
    training.train(network, optimiser, len(plan), loss_at, checkpoint)

    def scorer(new: Sequence[str]) -> Array:
        with torch.no_grad():
            batches = (training.padded([tokenizer.encode(prepared(text)).ids]) for text in new)
            return np.array([network(ids).item() for ids in batches])

    return scorer
