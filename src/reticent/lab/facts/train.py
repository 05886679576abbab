"""Fine-tune a small encoder to tag facts."""

import random
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from reticent.facts.kinds import NAMED, STATED, TAGGED, Fact
from reticent.facts.pieces import PIECE, SHAPES, shape_row, shapes, spelled
from reticent.facts.tagger import FORMAT_VERSION, Tagger, first_tokens
from reticent.files import replacing
from reticent.lab import onnx_files, training
from reticent.lab.facts import scores
from reticent.lab.facts.labelled import Marked, Round
from reticent.lab.pretrained import load_encoder

_BATCH = 32
_RATE = 2.5e-4
_LOWERED, _RENAMED, _EMPTY_KEPT = 0.3, 0.25, 0.65  # Shares of the posts, drawn each epoch.
_THRESHOLD, _NAMED_THRESHOLDS, _CAUGHT = 0.5, (0.4, 0.3, 0.2, 0.15, 0.1, 0.05), 0.9

Batch = list[list[list[int]]]  # Posts as `_encoded` gives them.


class _Network(nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.shapes = nn.Embedding(SHAPES, encoder.get_input_embeddings().embedding_dim)
        nn.init.zeros_(self.shapes.weight)
        self.head = nn.Linear(encoder.config.hidden_size, 1 + 2 * len(TAGGED))

    def forward(self, ids: Any, shapes: Any, present: Any = None) -> Any:
        embedded = self.encoder.get_input_embeddings()(ids) + self.shapes(shapes)
        rows = self.encoder(inputs_embeds=embedded, attention_mask=present).last_hidden_state
        return self.head(rows)


def train_tagger(
    rounds: Sequence[Round],
    dev: Sequence[Marked],
    base: str,
    folder: Path,
    path: Path,
    stand_ins: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """`stand_ins` are other spellings for a kind, so that it is known by its context."""
    torch.manual_seed(0)
    encoder, tokenizer = load_encoder(base)
    network = _Network(encoder).to(training.DEVICE)
    checkpoint = Path(base)
    for number, (posts, epochs) in enumerate(rounds):
        plan = _plan(posts, epochs, tokenizer, stand_ins or {}, random.Random(number))
        checkpoint = training.checkpoint_for(
            folder, "tagger", checkpoint.name if number else base, plan
        )
        _learn(network, plan, _RATE / (1 + number / 2), checkpoint)
    encoder.set_attn_implementation("eager")
    _export(network, tokenizer, dev, path)


def _plan(
    train: Sequence[Marked],
    epochs: int,
    tokenizer: Any,
    stand_ins: Mapping[str, Sequence[str]],
    draw: random.Random,
) -> list[Batch]:
    plan: list[Batch] = []
    for epoch in range(epochs):
        posts = [post for post in train if post.facts or draw.random() < _EMPTY_KEPT]
        rows = [_encoded(_varied(post, stand_ins, draw), tokenizer) for post in posts]
        batches = training.batches_by_length([len(row[0]) for row in rows], _BATCH, 1, seed=epoch)
        plan += [[rows[at] for at in batch] for _, batch in batches]
    return plan


def _learn(network: _Network, plan: list[Batch], rate: float, checkpoint: Path) -> None:
    def loss_at(step: int) -> Any:
        ids, cases, tags = (training.padded(column) for column in zip(*plan[step], strict=True))
        present = training.padded([[1] * len(row[0]) for row in plan[step]]).bool()
        guessed = network(ids, cases, present).float()
        return nn.functional.cross_entropy(guessed[tags > 0], tags[tags > 0] - 1)

    new = [*network.shapes.parameters(), *network.head.parameters()]
    groups = [{"params": network.encoder.parameters()}, {"params": new, "lr": 8 * rate}]
    optimiser = torch.optim.AdamW(groups, rate, fused=True)
    training.train(network, optimiser, len(plan), loss_at, checkpoint)


def _varied(post: Marked, stand_ins: Mapping[str, Sequence[str]], draw: random.Random) -> Marked:
    text, facts = post
    if draw.random() < _RENAMED:
        text, moved, done = "", [], 0
        for start, end, kind, _ in facts:
            words = old = post.text[start:end]
            if kind in stand_ins and old.isalpha():
                words = draw.choice(stand_ins[kind])
                words = words.lower() if old.islower() else words
            text += post.text[done:start] + words
            moved.append(Fact(len(text) - len(words), len(text), kind))
            done = end
        text, facts = text + post.text[done:], tuple(moved)
    lowered = draw.random() < _LOWERED and len(text.lower()) == len(text)
    return Marked(text.lower() if lowered else text, facts)


def _encoded(post: Marked, tokenizer: Any) -> list[list[int]]:
    """Token ids, shapes, and tags counted from 1. A token that carries no tag has 0."""
    found = list(PIECE.finditer(post.text))
    pieces, tags = [piece[0] for piece in found], [1] * len(found)
    for start, end, kind, _ in post.facts:
        within = [
            at for at, piece in enumerate(found) if piece.start() < end and start < piece.end()
        ]
        for at in within:
            tags[at] = 2 + 2 * TAGGED.index(kind) + (at > within[0])
    encoding = tokenizer.encode(spelled(pieces), is_pretokenized=True)
    row = [0] * len(encoding.ids)
    for piece, token in first_tokens(encoding.word_ids).items():
        row[token] = tags[piece]
    return [encoding.ids, shape_row(encoding.word_ids, shapes(pieces)), row]


def _export(network: Any, tokenizer: Any, dev: Sequence[Marked], path: Path) -> None:
    header = {"version": FORMAT_VERSION, "kinds": TAGGED, "thresholds": [0.5] * len(TAGGED)}
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "draft.onnx"
        model = onnx_files.traced(network, ["ids", "shapes"], draft, int8=True)
        draft.write_bytes(onnx_files.described(model, header, tokenizer))
        header["thresholds"] = _thresholds(Tagger(draft), dev)
    with replacing(path) as file:
        file.write(onnx_files.described(model, header, tokenizer))


def _thresholds(tagger: Tagger, dev: Sequence[Marked]) -> list[float]:
    """A miss costs most for names, places and organisations, so theirs is lowered to catch them."""
    read = [(post.text, *tagger.probabilities(post.text)) for post in dev]
    for named in _NAMED_THRESHOLDS:
        tagger.thresholds[:] = [named if kind in NAMED else _THRESHOLD for kind in TAGGED]
        found = [list(tagger.decode(*post)) for post in read]
        if scores.recall(scores.tallies([p.facts for p in dev], found, NAMED, STATED)) >= _CAUGHT:
            break
    return [float(threshold) for threshold in tagger.thresholds]
