"""Rewriting beside distilgpt2 scoring the same candidates, and time against a document's size."""

import random
import time
from pathlib import Path

import torch
import typer
from transformers import AutoModelForCausalLM, AutoTokenizer

import reticent
from reticent.lab.corpus import read_writers
from reticent.rewriter.candidates import candidates
from reticent.rewriter.rules import shipped_lexicon
from reticent.text.protect import Protected
from reticent.text.tokens import count_words

PEER = "distilbert/distilgpt2"
CONTEXT = 60  # Characters on each side of a candidate.


def passages_to_score(posts: list[str]) -> list[str]:
    """Each candidate in its place, and each place as it was, once."""
    found = set()
    for post in posts:
        for candidate in candidates(post, Protected(post), [shipped_lexicon()], "standard"):
            edit = candidate.edit
            left = post[max(0, edit.start - CONTEXT) : edit.start]
            right = post[edit.end : edit.end + CONTEXT]
            found |= {left + edit.before + right, left + edit.after + right}
    return sorted(found, key=len)


def peer_seconds(passages: list[str]) -> float:
    tokenizer, model = (
        AutoTokenizer.from_pretrained(PEER),
        AutoModelForCausalLM.from_pretrained(PEER),
    )
    tokenizer.pad_token = tokenizer.eos_token
    began = time.perf_counter()
    with torch.inference_mode():
        for at in range(0, len(passages), 16):
            batch = tokenizer(passages[at : at + 16], padding=True, return_tensors="pt")
            odds = model(**batch).logits[:, :-1].log_softmax(-1)
            chosen = odds.gather(2, batch.input_ids[:, 1:, None])[..., 0]
            (chosen * batch.attention_mask[:, 1:]).sum(1)
    return time.perf_counter() - began


def seconds_to_rewrite(text: str | list[str]) -> float:
    began = time.perf_counter()
    reticent.rewrite(text)
    return time.perf_counter() - began


def main(blogs: Path, authors: int = 2, megabytes: float = 5) -> None:
    writers = read_writers(blogs, ["test"])
    random.Random(0).shuffle(writers)
    reticent.rewrite(writers[-1].posts)  # Both sides are timed with their models loaded.
    sample = writers[:authors]
    words = sum(count_words(writer.text) for writer in sample)
    ours = sum(seconds_to_rewrite(writer.posts) for writer in sample)
    passages = passages_to_score([post for writer in sample for post in writer.posts])
    theirs = peer_seconds(passages)
    print(f"reticent: {words / ours:,.0f} words a second ({words:,} words)")
    print(f"distilgpt2: {words / theirs:,.1f} words a second ({len(passages):,} passages)")
    print(f"ratio: {theirs / ours:,.0f}", flush=True)
    everything = "\n\n".join(post for writer in writers for post in writer.posts)
    for size in (megabytes / 10, megabytes):
        print(f"{size} MB document: {seconds_to_rewrite(everything[: int(size * 1e6)]):.1f} s")


if __name__ == "__main__":
    typer.run(main)
