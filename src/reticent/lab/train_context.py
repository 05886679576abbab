"""Train the judge's context model on unlabelled text. Needs PyTorch."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from reticent import weights
from reticent.lab.training import mixed_precision
from reticent.rewriter import context
from reticent.rewriter.context import EDGE, FAR, FAR_OFFSETS, NEAR, NEAR_OFFSETS, gram_keys
from reticent.rewriter.rules import shipped_lexicon
from reticent.text.tokens import TOKEN, fold
from reticent.text.wordlists import english_ranks
from reticent.weights import Array

log = logging.getLogger(__name__)

_STARTING_VECTORS = "sentence-transformers/all-MiniLM-L6-v2"
_MARKS = [*".,!?;:-()\"'&/*%$…—–“”", *map(str, range(13))]
_WORD_SIZE, _HIDDEN, _OUT = 96, 384, 96
_BATCH = 1024
_COMMON = 600  # Beyond this many uses a phrase is sampled by the square root of its count.
_FEWEST_USES = 15
_FEWEST_GRAMS = 3


def train_context(texts: Iterable[str], path: Path, *, examples: int = 15_000_000) -> None:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    words = [*context.RESERVED, *_MARKS, *english_ranks()]
    vocabulary = {word: number for number, word in enumerate(words)}
    encoded = (
        np.array([EDGE] * NEAR + [context.token_id(vocabulary, t) for t in TOKEN.findall(text)])
        for text in texts
    )
    ids = np.pad(np.concatenate(list(encoded)), FAR).astype(np.int32)

    offered = {fold(p) for rule in shipped_lexicon().rules for pair in rule.pairs for p in pair}
    uses = _uses(ids, vocabulary, offered | set(words[len(context.RESERVED) :]))
    uses[""] = random.choice(np.flatnonzero(ids), len(ids) // 50)
    phrases = sorted(uses)
    named = [p for p in phrases if (p in offered or p in _MARKS) and len(uses[p]) >= _FEWEST_USES]
    numbers = {phrase: number for number, phrase in enumerate(named, 1)}
    own = torch.tensor([numbers.get(phrase, 0) for phrase in phrases])
    spelled = torch.tensor([context.phrase_ids(vocabulary, phrase) for phrase in phrases])
    sizes = np.array([len(TOKEN.findall(phrase)) for phrase in phrases])

    network = _Network(_starting_vectors(words), len(named) + 1)
    steps = examples // _BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, steps, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    batches = _batches([uses[phrase] for phrase in phrases], own.numpy() > 0, random)
    for step, (which, first) in zip(range(steps), batches, strict=False):
        around = (
            torch.from_numpy(context.surroundings(ids, first, first + sizes[which], offsets))
            for offsets in (NEAR_OFFSETS, FAR_OFFSETS)
        )
        # A phrase sometimes loses its own vector, so that users' new phrases are scored sensibly.
        kept = own[which] * (torch.rand(len(which)) > 0.15)
        with mixed_precision():
            # The batch's other phrases are the negatives, so a score is a mutual information.
            scores = network.read(*around) @ network.write(spelled[which], kept).T
            loss = nn.functional.cross_entropy(scores, torch.arange(len(which)))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            log.info("step %d of %d, loss %.2f", step, steps, loss.item())

    arrays = {
        name: value.numpy().astype(np.float16) for name, value in network.state_dict().items()
    }
    for table in ("words", "own"):
        arrays[table], arrays[f"{table}_scale"] = _bytes(arrays.pop(f"{table}.weight"))
    arrays["uses"] = np.log([1, *(len(uses[phrase]) for phrase in named)]).astype(np.float16)
    weights.save(path, {"vocabulary": words, "phrases": named}, **arrays, **_grams(ids))


class _Network(nn.Module):  # type: ignore[misc]
    """The twin of `ContextModel`, which runs the same layers in NumPy."""

    def __init__(self, words: Any, phrases: int) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(words, freeze=False)
        self.own = nn.Embedding(phrases, _OUT, padding_idx=0)
        nn.init.zeros_(self.own.weight)
        self.first = nn.Linear((2 * NEAR + 1) * _WORD_SIZE, _HIDDEN)
        self.second = nn.Linear(_HIDDEN, _HIDDEN)
        self.out = nn.Linear(_HIDDEN, _OUT)
        self.phrase = nn.Linear(3 * _WORD_SIZE, _OUT)

    def read(self, near: Any, far: Any) -> Any:
        bag = nn.functional.embedding_bag(far, self.words.weight)
        hidden = self.first(torch.cat([self.words(near).flatten(1), bag], 1)).relu()
        return self.out(hidden + self.second(hidden).relu())

    def write(self, ids: Any, own: Any) -> Any:
        words, present = self.words(ids), (ids[:, 2:] != EDGE)[..., None]
        mean = (words[:, 2:] * present).sum(1) / present.sum(1).clamp(min=1)
        return self.phrase(torch.cat([words[:, 0], words[:, 1], mean], 1)) + self.own(own)


def _starting_vectors(words: Sequence[str]) -> Any:
    pieces = AutoTokenizer.from_pretrained(_STARTING_VECTORS)(words, add_special_tokens=False)
    table = AutoModel.from_pretrained(_STARTING_VECTORS).get_input_embeddings().weight.detach()
    vectors = torch.stack([table[ids or [0]].mean(0) for ids in pieces["input_ids"]])
    reduced = torch.pca_lowrank(vectors, _WORD_SIZE, niter=4)[0]
    return 0.3 * reduced / reduced.std()


def _uses(ids: Array, vocabulary: dict[str, int], phrases: set[str]) -> dict[str, Array]:
    """Where in the corpus each phrase begins."""
    order = np.argsort(ids, kind="stable").astype(np.int32)
    bounds = np.searchsorted(ids[order], np.arange(len(vocabulary) + 1))
    uses = {}
    for phrase in phrases:
        wanted = [context.token_id(vocabulary, token) for token in TOKEN.findall(phrase)]
        if wanted and min(wanted) >= len(context.RESERVED):
            rarest = int(np.argmin([bounds[word + 1] - bounds[word] for word in wanted]))
            found = order[bounds[wanted[rarest]] : bounds[wanted[rarest] + 1]] - rarest
            for offset, word in enumerate(wanted):
                found = found[ids[found + offset] == word]
            uses[phrase] = found
    return uses


def _batches(
    uses: list[Array], in_lexicon: Array, random: np.random.Generator
) -> Iterable[tuple[Array, Array]]:
    counts = np.array([len(found) for found in uses])
    share = np.minimum(counts, np.sqrt(counts * _COMMON)) * np.where(in_lexicon, 1, 0.3)
    bounds, begins = np.cumsum(share / share.sum()), np.cumsum(counts) - counts
    places = np.concatenate(uses)
    while True:
        which = np.searchsorted(bounds, random.random(_BATCH) * bounds[-1])
        yield which, places[begins[which] + random.integers(counts[which])]


def _grams(ids: Array) -> dict[str, Array]:
    grams = [gram_keys(ids), gram_keys(ids[:-1], ids[1:]), gram_keys(ids[:-2], ids[1:-1], ids[2:])]
    keys, counts = np.unique(np.concatenate(grams), return_counts=True)
    keys, counts = keys[counts >= _FEWEST_GRAMS], counts[counts >= _FEWEST_GRAMS]
    return {
        "gram_gaps": np.diff(keys, prepend=0).astype(np.uint32),
        "gram_counts": np.round(2 * np.log(counts)).astype(np.uint8),
    }


def _bytes(table: Array) -> tuple[Array, Array]:
    scale = np.maximum(np.abs(table).max(axis=1, keepdims=True).astype(np.float32) / 127, 1e-9)
    return np.round(table / scale).astype(np.int8), scale
