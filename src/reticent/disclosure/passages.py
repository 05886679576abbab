"""Cut a text into passages of the length that the detector was trained on."""

from collections.abc import Iterator

from reticent.text.tokens import TOKEN, Span, sentences

_WHOLE = 140  # Words and marks. A text up to this long is one passage.
_PASSAGE = 110
_PIECE = 35  # Passages overlap by a sentence up to this long. Run-on text is cut into such pieces.
_LONGEST_SENTENCE = 70


def passages(text: str) -> Iterator[list[Span]]:
    """Runs of sentences. Together they hold every word."""
    sized = list(_sized_sentences(text))
    most = _WHOLE if sum(size for _, size in sized) <= _WHOLE else _PASSAGE
    run: list[tuple[Span, int]] = []
    for sentence in sized:
        if sum(size for _, size in run) + sentence[1] > most:
            yield [span for span, _ in run]
            run = run[-1:] if run[-1][1] <= _PIECE else []
        run.append(sentence)
    if run:
        yield [span for span, _ in run]


def _sized_sentences(text: str) -> Iterator[tuple[Span, int]]:
    for span in sentences(text):
        tokens = [token.span() for token in TOKEN.finditer(text, *span)]
        step = _PIECE if len(tokens) > _LONGEST_SENTENCE else _LONGEST_SENTENCE
        for at in range(0, len(tokens), step):
            piece = tokens[at : at + step]
            yield (piece[0][0], piece[-1][1]), len(piece)
