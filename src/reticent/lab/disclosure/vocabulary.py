"""Whole-word vocabularies, for the networks that learn their own embeddings."""

from collections import Counter
from collections.abc import Sequence

from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

RESERVED = ["<padding>", "<unknown>", "<start>"]
_FEWEST_USES = 2


def tokenizer_of(words: Sequence[str]) -> Tokenizer:
    numbers = {word: number for number, word in enumerate(words)}
    tokenizer = Tokenizer(models.WordLevel(numbers, "<unknown>"))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Lowercase(), normalizers.Replace("’", "'")]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Split(
        Regex(r"\w+|'\w{1,2}\b|\S"), "removed", invert=True
    )
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<start> $0", special_tokens=[("<start>", numbers["<start>"])]
    )
    return tokenizer


def extended(words: Sequence[str], texts: Sequence[str], most: int) -> list[str]:
    """`words`, then up to `most` of the commonest words of `texts` that they lack."""
    tokenizer, known = tokenizer_of(RESERVED), set(words)
    split, normalise = tokenizer.pre_tokenizer.pre_tokenize_str, tokenizer.normalizer.normalize_str
    uses = Counter(word for text in texts for word, _ in split(normalise(text)))
    new = [word for word, n in uses.most_common() if n >= _FEWEST_USES and word not in known]
    return [*words, *new[:most]]
