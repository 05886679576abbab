"""Look many phrases up in a text at once."""

from collections.abc import Iterable, Iterator

from reticent.text.tokens import TOKEN, fold


class Phrases:
    """Finds folded phrases where they stand as whole tokens."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._whole = frozenset(phrases)
        self._openings = frozenset(
            phrase[: token.end()]
            for phrase in self._whole
            if not phrase.isalpha()
            for token in TOKEN.finditer(phrase)
            if token.end() < len(phrase)
        )

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Every start, end and phrase, overlapping ones included."""
        starts: list[int] = []
        for token in TOKEN.finditer(text):
            end, still_open = token.end(), []
            for start in (*starts, token.start()):
                phrase = fold(text[start:end])
                if phrase in self._whole:
                    yield start, end, phrase
                if phrase in self._openings:
                    still_open.append(start)
            starts = still_open
