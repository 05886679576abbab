"""The AWD-LSTM of Merity et al. 2017, with the two heads of ULMFiT (Howard and Ruder 2018)."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import nn
from torch.nn import functional

# The paper's table 5.
INPUT_DROPOUT = 0.25
GENERAL_DROPOUT = 0.1
INTERNAL_DROPOUT = 0.2  # DropConnect on the hidden-to-hidden weights.
EMBEDDING_DROPOUT = 0.02
BETWEEN_LAYERS_DROPOUT = 0.15
# Activation regularisation, and its temporal form, at the weights of Merity et al.
_ALPHA, _BETA = 2.0, 1.0
_HEAD = 50


@dataclass(frozen=True)
class Preset:
    embedding: int
    hidden: int
    layers: int
    words: int  # The first stage's vocabulary. Each later stage may add a third as many.


PRESETS = {"paper": Preset(400, 1150, 3, 30_000), "compact": Preset(200, 512, 3, 12_000)}


class Encoder(nn.Module):  # type: ignore[misc]
    def __init__(self, preset: Preset, words: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, preset.embedding)
        nn.init.uniform_(self.embedding.weight, -0.1, 0.1)
        # The last layer narrows to the embedding's size, so that the decoder can share its weights.
        sizes = [preset.embedding, *[preset.hidden] * (preset.layers - 1), preset.embedding]
        self.layers = nn.ModuleList(
            nn.LSTM(sizes[at], sizes[at + 1], batch_first=True) for at in range(preset.layers)
        )

    def extend(self, words: int) -> None:
        """Grow the vocabulary. New words start at the mean of the known ones."""
        known = self.embedding.weight.detach()
        table = torch.cat([known, known.mean(0).expand(words - len(known), -1)])
        self.embedding = nn.Embedding.from_pretrained(table, freeze=False)

    def forward(self, ids: Any, states: Any = None) -> tuple[Any, Any, list[Any]]:
        """The last layer's outputs before and after dropout, and each layer's final state."""
        rows = self.embedding(ids)
        if self.training:  # Embedding dropout removes every use of a word.
            kept = rows.new_ones(self.embedding.num_embeddings, 1)
            rows = rows * functional.dropout(kept, EMBEDDING_DROPOUT)[ids]
        final = []
        for number, layer in enumerate(self.layers):
            rows = self._locked(rows, BETWEEN_LAYERS_DROPOUT if number else INPUT_DROPOUT)
            arguments = rows, states and states[number]
            if self.training:
                dropped = functional.dropout(layer.weight_hh_l0, INTERNAL_DROPOUT)
                rows, state = torch.func.functional_call(
                    layer, {"weight_hh_l0": dropped}, arguments
                )
            else:
                rows, state = layer(*arguments)
            final.append(state)
        return rows, self._locked(rows, GENERAL_DROPOUT), final

    def _locked(self, rows: Any, share: float) -> Any:
        """Variational dropout: one mask a text, the same at every step."""
        if not self.training:
            return rows
        return rows * functional.dropout(torch.ones_like(rows[:, :1]), share)


class LanguageModel(nn.Module):  # type: ignore[misc]
    """Reads `streams` texts side by side, and carries its state from one call to the next."""

    def __init__(self, encoder: Encoder, streams: int, word_counts: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.bias = nn.Parameter(torch.log((word_counts + 1) / (word_counts + 1).sum()))
        for number, layer in enumerate(encoder.layers):
            self.register_buffer(f"state{number}", torch.zeros(2, 1, streams, layer.hidden_size))

    def forward(self, ids: Any, following: Any) -> tuple[Any, Any]:
        """The surprise at the following words, and the activation penalty."""
        carried = list(self.buffers())
        raw, dropped, final = self.encoder(ids, [tuple(state.clone()) for state in carried])
        for buffer, state in zip(carried, final, strict=True):
            buffer.copy_(torch.stack(state).detach())
        scores = functional.linear(dropped, self.encoder.embedding.weight, self.bias)
        penalty = _ALPHA * dropped.float().pow(2).mean()
        penalty = penalty + _BETA * raw.float().diff(dim=1).pow(2).mean()
        return functional.cross_entropy(scores.flatten(0, 1), following.flatten()), penalty


class Classifier(nn.Module):  # type: ignore[misc]
    """Concat pooling, then two linear blocks with batch normalisation and dropout."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        pooled = 3 * encoder.embedding.embedding_dim
        self.head = nn.Sequential(
            nn.BatchNorm1d(pooled), nn.Dropout(0.2), nn.Linear(pooled, _HEAD), nn.ReLU(),
            nn.BatchNorm1d(_HEAD), nn.Dropout(0.1), nn.Linear(_HEAD, 2),
        )  # fmt: skip

    def groups(self) -> list[Any]:
        """From the top down, as they are unfrozen."""
        return [self.head, *reversed(self.encoder.layers), self.encoder.embedding]

    def forward(self, ids: Any) -> Any:
        rows, present = self.encoder(ids)[1].float(), (ids != 0)[..., None]
        lengths = present.sum(1, keepdim=True)
        last = rows.gather(1, (lengths - 1).expand(-1, -1, rows.shape[2]))[:, 0]
        highest = rows.masked_fill(~present, -1e4).amax(1)
        return self.head(torch.cat([last, highest, (rows * present).sum(1) / lengths[:, 0]], 1))
