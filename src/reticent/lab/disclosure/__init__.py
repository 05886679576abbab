"""Chowdhury et al. 2019, and the training of the default detector."""

BASE = "sentence-transformers/all-MiniLM-L6-v2"  # The encoder that the default starts from.
