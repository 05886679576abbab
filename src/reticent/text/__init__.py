"""Offsets, tokens, protected spans, edits and case. Knows no model."""
