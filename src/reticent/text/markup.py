"""What is not prose: code, quoted replies, tags, links, placeholders and numbers."""

import re
from collections.abc import Iterator

from reticent.text.tokens import EMOTICON, Span

_LINE_END = re.compile(r"\r\n?|\n")
_MAY_HOLD_BLOCKS = re.compile(r"```|~~~|>|\t| {4}")
_UNITS = (
    r"%|°\s?[CF]?|[ap]\.?m\b\.?|(?:[kcm]?m|[km]?g|m?l|lbs?|oz|ft|mi|mph|kph|[kmgt]b|[kmg]?hz|"
    r"hrs?|mins?|secs?|[kw]|tb?sp|cups?)\b"
)
# Every repeat is bounded or cannot be retried, so that hostile text still takes linear time.
_INLINE = re.compile(
    r"(?<!`)(`{1,3})(?!`)(?:[^\n]|\n(?!\s{0,9}\n)){1,1000}?(?<!`)\1(?!`)"
    r"|<!--.{0,2000}?-->"
    r"|</?[a-z][^<>]{0,1000}>"
    r"|\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,1000}\)|\]\[[^\[\]\n]{0,200}\]"
    r"|^ {0,3}\[[^\[\]\n]{1,200}\]:[^\n]*"
    r"|\[[^\[\]\n]{1,60}\](?!\()"
    r"|\{[{%#][^{}]{0,500}[}%#]\}|\$?\{[^{}\n]{0,200}\}"
    r"|%(?:\(\w{1,50}\))?[-+0-9.]{0,6}[sdfrx]\b|&#?\w{1,10};|(?<!\w):[a-z0-9_+-]{2,40}:"
    r"|(?<![\w-])--?[a-z][\w-]*|[@#$][\w][\w'’-]*"
    rf"|[-+−]?\d+(?:[.,:/-]\d+)*(?:\s?(?:{_UNITS}))?",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_VERBATIM_TAG = re.compile(
    r"<(/?)(?:code|pre|kbd|samp|tt|script|style|blockquote|q|cite)\b|\[(/?)(?:quote|code)\b",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(r"\A---\r?\n\w+:.*?\n---\r?$", re.DOTALL | re.MULTILINE)
_QUOTED_LINE = re.compile(r"^[ \t]*(?:>|&gt;|RT @)[^\n]*", re.MULTILINE)
_CHUNK = re.compile(r"\S+")
_ADDRESS = re.compile(r"://|\w[@_\\=]|[@_\\=]\w|\w\.[a-z0-9]|[\w.~]{2}/\w|/\w\w|\w\(\)|\w::\w")
_EMPHASIS = re.compile(r"_+[^\W_]+_*\W*|[^\W_]+_+\W*")
_EMOTICON = re.compile(EMOTICON)


def markup(text: str) -> Iterator[Span]:
    yield from _blocks(text)
    yield from _verbatim_elements(text)
    for pattern in (_FRONT_MATTER, _QUOTED_LINE):
        yield from (found.span() for found in pattern.finditer(text))
    for found in _INLINE.finditer(text):
        if not _EMOTICON.match(text, max(0, found.start() - 1)):
            yield found.span()
    for chunk in _CHUNK.finditer(text):
        if _ADDRESS.search(chunk[0]) and not _EMPHASIS.fullmatch(chunk[0]):
            yield chunk.span()


def _blocks(text: str) -> Iterator[Span]:
    if not _MAY_HOLD_BLOCKS.search(text):
        return
    from markdown_it import MarkdownIt

    starts = [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]
    parser = MarkdownIt("commonmark").disable(["inline", "reference", "lheading"])
    for block in parser.parse(text):
        if block.map and block.type in ("fence", "code_block", "blockquote_open"):
            # Plain text indents the first line of a paragraph; Markdown would call that code.
            if block.type == "code_block" and _is_indented_prose(block.content):
                continue
            yield starts[block.map[0]], starts[min(block.map[1], len(starts) - 1)]


def _is_indented_prose(block: str) -> bool:
    lines = [line for line in block.splitlines() if line.strip()]
    return all(
        len(line.split()) > 7
        and not line.isupper()
        and not set(line) & set("=_{}<>\\|*")
        and line.lstrip()[0].isupper()
        and not line.rstrip().endswith(";")
        for line in lines
    )


def _verbatim_elements(text: str) -> Iterator[Span]:
    depth = start = 0
    for tag in _VERBATIM_TAG.finditer(text):
        if not (tag[1] or tag[2]):
            start = start if depth else tag.start()
            depth += 1
        elif depth:
            depth -= 1
            yield start, tag.end()
            start = tag.end()
