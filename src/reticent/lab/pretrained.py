"""A pretrained encoder, made ready for fine-tuning on a CPU."""

from typing import Any

from transformers import AutoModel, AutoTokenizer

from reticent.errors import InputError
from reticent.networks import MOST_TOKENS


def load_encoder(base: str) -> tuple[Any, Any]:
    """The encoder and its tokenizer."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
        encoder = AutoModel.from_pretrained(base)
    except (OSError, ValueError):
        raise InputError(
            f"Cannot load the encoder '{base}'. Go online to fetch it, or give --base a folder."
        ) from None
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    encoder.get_input_embeddings().requires_grad_(False)  # Words unseen in training stay in step.
    for name, module in encoder.named_modules():
        if name.endswith("attention.self.dropout"):
            module.p = 0.0  # On a CPU it would take a third of the time.
    return encoder, tokenizer
