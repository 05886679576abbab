"""Dependency parses of a corpus, over the paper's tokens, kept in shards so that a run resumes."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from reticent.errors import InputError
from reticent.files import replacing
from reticent.reddy_knight.tokens import tokenise

PARSER = "en_core_web_sm"
_SHARD = 2000
_LONGEST = 20_000  # Characters that the parser is given at once.


class Parse(NamedTuple):
    """`heads[i]` is the position of word i's head, or i for a root; `arcs[i]` names the arc."""

    words: list[str]
    heads: list[int]
    arcs: list[str]


def load_parser(name: str) -> Any:
    import spacy

    try:
        return spacy.load(name, exclude=["ner", "lemmatizer", "attribute_ruler", "tagger"])
    except OSError:
        raise InputError(
            f"The spaCy model {name} is missing. Install it: python -m spacy download {name}"
        ) from None


def from_spacy(doc: Any) -> Parse:
    """The parse over our tokens. spaCy's "do" and "n't" become one token with their outer arc."""
    tokens = tokenise(doc.text)
    owner = [-1] * len(doc.text)
    for at, token in enumerate(tokens):
        owner[token.start : token.end] = [at] * (token.end - token.start)
    heads, arcs = list(range(len(tokens))), [""] * len(tokens)
    for piece in doc:
        at, head = owner[piece.idx], owner[piece.head.idx]
        if at >= 0 and not arcs[at] and (head != at or piece.head.i == piece.i):
            heads[at], arcs[at] = (head if head >= 0 else at), piece.dep_
    return Parse([token.folded for token in tokens], heads, arcs)


def _passages(texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        for line in text.splitlines():
            line = " ".join(line.split())
            yield from (line[at : at + _LONGEST] for at in range(0, len(line), _LONGEST))


def parse_corpus(texts: Iterable[str], parser: Any, work: Path) -> Iterator[Path]:
    """Parse the texts into `work`, yielding each shard. A shard that is there is not redone."""
    work.mkdir(mode=0o700, parents=True, exist_ok=True)
    passages = _passages(texts)
    while shard := list(islice(passages, _SHARD)):
        digest = hashlib.sha256(json.dumps([parser.meta["name"], shard]).encode()).hexdigest()
        path = work / f"parses-{digest[:16]}.jsonl"
        if not path.exists():
            with replacing(path) as file:
                for doc in parser.pipe(shard, batch_size=32):
                    file.write(json.dumps(from_spacy(doc)).encode() + b"\n")
        yield path


def read_parses(shards: Iterable[Path]) -> Iterator[Parse]:
    for path in shards:
        with path.open(encoding="utf-8") as lines:
            yield from (Parse(*json.loads(line)) for line in lines)
