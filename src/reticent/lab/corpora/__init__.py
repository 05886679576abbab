"""Section 4 of Reddy & Knight 2016: from a raw corpus to balanced, split, labelled writers."""
