"""What a post can be. The first two are disclosures."""

KINDS = ("own_sexual", "own_abuse", "third_party", "news", "awareness", "flippant", "other")
TWO_KINDS = ("disclosure", "other")  # All that a model knows when its labels were yes or no.
DISCLOSING = frozenset({"own_sexual", "own_abuse", "disclosure"})
