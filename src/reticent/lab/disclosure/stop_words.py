"""NLTK's 179 English stop words, from a package that needs no download for them."""

from bm25s.stopwords import STOPWORDS_EN_PLUS


def stop_words() -> list[str]:
    return sorted(STOPWORDS_EN_PLUS)
