"""The report on one writer or on a corpus: one HTML file that loads nothing."""
