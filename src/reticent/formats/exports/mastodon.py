"""A Mastodon archive: an ActivityPub outbox."""

import json
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import PurePosixPath
from typing import Any

from reticent.errors import InputError
from reticent.formats.exports import Files, Post, post
from reticent.formats.json_records import to_json
from reticent.formats.table import OnBadRow

_BLOCKS = ("p", "blockquote", "pre", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6")
_BREAKS = {"br": "\n", "li": "\n"} | dict.fromkeys(_BLOCKS, "\n\n")


def wants(name: PurePosixPath) -> bool:
    return name.name.lower() == "outbox.json"


def posts(files: Files, bad: OnBadRow) -> Iterator[Post]:
    """The content warning, post, poll options and image descriptions are a paragraph each."""
    for name, text in files:
        for number, item in enumerate(_items(name, text), 1):
            if isinstance(item, dict) and item.get("type") == "Announce":
                continue  # A boost is someone else's writing.
            note = item.get("object") if isinstance(item, dict) else None
            if not isinstance(note, dict) or not isinstance(note.get("content") or "", str):
                bad(f"{name}, item {number}: it is not a post.", to_json(item))
                continue
            lists = (note.get(key) for key in ("oneOf", "anyOf", "attachment"))
            parts = (part for each in lists if isinstance(each, list) for part in each)
            yield post(
                note.get("id", item.get("id")),
                note.get("published", item.get("published")),
                note.get("summary"),
                _Plain.of(note.get("content") or ""),
                *(part.get("name") for part in parts if isinstance(part, dict)),
            )


def _items(name: PurePosixPath, text: str) -> list[Any]:
    try:
        return list(json.loads(text)["orderedItems"])
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: not valid JSON ({error.msg}). Download it again."
        ) from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise InputError(f"{name} has no list of orderedItems, as Mastodon's has.") from None


class _Plain(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    @classmethod
    def of(cls, markup: str) -> str:
        parser = cls()
        parser.feed(markup)
        parser.close()
        return "".join(parser.pieces).strip()

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        if tag in _BREAKS and self.pieces[-1:] != ["\n\n"]:
            self.pieces.append(_BREAKS[tag])

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.handle_starttag(tag, [])

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)
