"""Reddy & Knight 2016: obfuscation by lexical substitution, as published."""
