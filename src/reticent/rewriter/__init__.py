"""The lexicon, candidates, guards, the judge and selection."""
