"""An X (Twitter) archive."""

import html
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from reticent.formats import json_records
from reticent.formats.exports import Files, Post, post
from reticent.formats.table import OnBadRow

OPENING = re.compile(r"\s*window\.YTD\.\w*tweet\w*\.part\d+\s*=")
_FILE = re.compile(r"(?:tweets?|(?:note|community)-tweet)(?:-part\d+)?\.js", re.IGNORECASE)
_MENTIONS = re.compile(r"\A(?:@\w+\s+)+")
_COMPARED = 40  # Characters by which a long post is matched with its cut-off copy.


def wants(name: PurePosixPath) -> bool:
    return bool(_FILE.fullmatch(name.name))


def posts(files: Files, bad: OnBadRow) -> Iterator[Post]:
    """A long post is in the archive twice: cut off among the tweets, and whole as a note."""
    tweets, notes = [], {}
    for name, text in sorted(files, key=lambda file: (len(file[0].name), file[0])):
        for line, entry in json_records.read_list(str(name), [OPENING.sub("", text, count=1)], bad):
            found = _note(entry["noteTweet"]) if "noteTweet" in entry else _tweet(entry)
            if found is None:
                bad(f"{name}, line {line}: the post has no text.", json_records.to_json(entry))
            elif "noteTweet" in entry:
                notes[_opening(found["text"]), found["date"], found["id"]] = found
            elif not found["text"].startswith("RT @"):
                tweets.append(found)
    by_opening: dict[str, list[Any]] = {}
    for key in notes:
        by_opening.setdefault(key[0], []).append(key)
    for tweet in tweets:
        alike = [key for key in by_opening.get(_opening(tweet["text"]), ()) if key in notes]
        alike = [key for key in alike if key[1] == tweet["date"]] or alike * ("…" in tweet["text"])
        if alike:
            whole, replied_to = notes.pop(alike[0])["text"], _MENTIONS.match(tweet["text"])
            tweet["text"] = replied_to[0] + whole if replied_to and whole[0] != "@" else whole
        yield tweet
    yield from notes.values()


def _tweet(entry: dict[str, Any]) -> Post | None:
    tweet = entry.get("tweet", entry)
    text = tweet.get("full_text", tweet.get("text")) if isinstance(tweet, dict) else None
    if not isinstance(text, str):
        return None
    return post(tweet.get("id_str", tweet.get("id")), tweet.get("created_at"), _unescaped(text))


def _note(note: Any) -> Post | None:
    core = note.get("core") if isinstance(note, dict) else None
    if (
        not isinstance(core, dict)
        or not isinstance(core.get("text"), str)
        or not core["text"].strip()
    ):
        return None
    return post(note.get("noteTweetId"), note.get("createdAt"), _unescaped(core["text"]))


def _unescaped(text: str) -> str:
    """Only whole entities: the "&copy=2" of a link is none."""
    return re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)


def _opening(text: str) -> str:
    uncut = re.split(r"…|https?://", _MENTIONS.sub("", text))[0]
    return "".join(uncut.split())[:_COMPARED]
