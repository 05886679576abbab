"""Training and measuring the tagger of stated facts."""
