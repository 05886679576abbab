"""Each raw corpus as a stream of posts."""

import html
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from xml.etree import ElementTree

from reticent.errors import InputError
from reticent.files import decoding, read_lines
from reticent.formats import archives, json_records, read_chunks
from reticent.formats.table import ABSENT, OnBadRow, author_key
from reticent.lab.corpora.first_names import FirstNames

_BLOG_FILE = re.compile(r"([^.]+)\.((?:fe)?male)\.(\d+)\..*xml", re.IGNORECASE)
_BLOG_POST = re.compile(r"<post>(.*?)(?:</post>|\Z)", re.DOTALL | re.IGNORECASE)
_PAN_GENDERS = {"f": "female", "m": "male", "female": "female", "male": "male"}
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>")
_PAN_AGE = re.compile(r"\d\d-(?:\d\d|xx)")
# Where Twitter's two interfaces, and tables made from them, keep each field.
_TWEET_TEXT = ("extended_tweet.full_text", "note_tweet.text", "full_text", "text")
_TWEET_NAME = ("user.name", "author.name", "display_name", "user_name", "name")
_TWEET_AUTHOR = ("user.id_str", "user.id", "author.id", "author_id", "user_id", "user.screen_name",
                 "screen_name", "username", "author", "user")  # fmt: skip
_NOTICES = ("delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "warning")


class Post(NamedTuple):
    author: str
    text: str
    about: dict[str, Any]  # What is known of the author, by column.
    business: str = ""
    language: str = ""  # The platform's own verdict.


def yelp(
    reviews: Path, users: Path, names: FirstNames, encoding: str, bad: OnBadRow
) -> Iterator[Post]:
    """Only the users' labels are held in memory."""
    genders = {
        user: gender
        for user, name in _fields(users, ("user_id", "name"), encoding, bad)
        if (gender := names.label(name))
    }
    for user, business, text in _fields(reviews, ("user_id", "business_id", "text"), encoding, bad):
        yield Post(user, text, {"gender": genders.get(user)}, business)


def tweets(path: Path, names: FirstNames, encoding: str, bad: OnBadRow) -> Iterator[Post]:
    """Retweets are someone else's writing, and are left out."""
    for line, tweet in json_records.read_lines(str(path), read_lines(path, encoding), bad):
        text, name = _first(tweet, _TWEET_TEXT), _first(tweet, _TWEET_NAME)
        if text is None or name is None:
            if not any(notice in tweet for notice in _NOTICES):
                lacking = "text" if text is None else "display name (user.name, or name)"
                bad(
                    f"{path}, line {line}: the tweet has no {lacking}.", json_records.to_json(tweet)
                )
        elif not (tweet.get("retweeted_status") or text.startswith("RT @")):
            author, language = _first(tweet, _TWEET_AUTHOR) or name, _first(tweet, ["lang"]) or ""
            yield Post(author, html.unescape(text), {"gender": names.label(name)}, "", language)


def pan(archive: Path, truth: Path | None, bad: OnBadRow) -> Iterator[Post]:
    """An XML file an author, and a truth file of lines such as `id:::female:::25-34`."""
    known = _pan_truth(archive, truth)
    for name, data in archives.members(archive, lambda name: name.suffix.lower() == ".xml"):
        try:
            root = ElementTree.fromstring(data)
        except ElementTree.ParseError as error:
            bad(f"{archive}, {name}: not valid XML ({error}).", str(name))
            continue
        for document in (*root.iter("document"), *root.iter("conversation")):
            text = html.unescape(_TAG.sub(" ", "".join(document.itertext()))).strip()
            if not text.startswith("RT @"):
                yield Post(name.stem, text, known.get(name.stem, {}))


def blogs(archive: Path, encoding: str) -> Iterator[Post]:
    """Files named like `1000331.female.37.indUnk.Leo.xml`.

    Many are not valid XML, and they mix encodings, so a byte that does not decode is replaced.
    """
    for name, data in archives.members(archive, lambda name: bool(_BLOG_FILE.fullmatch(name.name))):
        author, gender, age = name.name.split(".")[:3]
        with decoding(str(name), encoding):
            blog = data.decode(encoding, "replace")
        for post in _BLOG_POST.findall(blog):
            words = html.unescape(post).replace("urlLink", " ").replace("\0", " ").split()
            yield Post(author, " ".join(words), {"gender": gender, "age": int(age)})


class Columns(NamedTuple):
    label: str
    text: str | None = None
    author: str | None = None
    name: str | None = None
    business: str | None = None


def table(
    path: Path, columns: Columns, names: FirstNames | None, encoding: str, bad: OnBadRow
) -> Iterator[Post]:
    """With `names` the label comes from a first name. A row without an author stands alone."""
    found: list[str | None] = []
    rows = 0
    for chunk in read_chunks(path, encoding, bad):
        found = found or [
            chunk.text_columns(filter(None, [columns.text]))[0],
            chunk.author_column(columns.author),
            chunk.column(columns.name or "name", "Give --name-column one of")
            if names
            else chunk.column(columns.label, "Give --names, or --label one of"),
            columns.business and chunk.column(columns.business, "Give --business-column one of"),
        ]
        for text, author, label, business in zip(*map(chunk.cells, found), strict=True):
            rows += 1
            about = {columns.label: names.label(author_key(label)) if names else label}
            text = "" if text is ABSENT or text is None else str(text)
            yield Post(author_key(author) or f"Row {rows}", text, about, author_key(business))


def _fields(path: Path, keys: tuple[str, ...], encoding: str, bad: OnBadRow) -> Iterator[list[str]]:
    for line, record in json_records.read_lines(str(path), read_lines(path, encoding), bad):
        if lacking := [key for key in keys if key not in record]:
            problem = f"no {lacking[0]}. Give the reviews first, then the users."
            bad(f"{path}, line {line}: {problem}", json_records.to_json(record))
        else:
            yield ["" if record[key] is None else str(record[key]) for key in keys]


def _first(record: dict[str, Any], paths: tuple[str, ...] | list[str]) -> str | None:
    for path in paths:
        value: Any = record
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, str | int):
            return str(value)
    return None


def _pan_truth(archive: Path, truth: Path | None) -> dict[str, dict[str, str]]:
    def is_truth(name: PurePosixPath) -> bool:
        return name.suffix.lower() == ".txt" and name.stem.lower().startswith(("truth", "en"))

    if truth:
        lines = list(read_lines(truth))
    else:
        files = (data for _, data in archives.members(archive, is_truth))
        lines = [
            line for data in files for line in data.decode("utf-8-sig", "replace").splitlines()
        ]
    known = {}
    for author, *fields in (line.strip().split(":::") for line in lines if ":::" in line):
        fields = [field.strip().lower() for field in fields]
        gender = next((_PAN_GENDERS[field] for field in fields if field in _PAN_GENDERS), "")
        known[author] = {"gender": gender, "age": next(filter(_PAN_AGE.fullmatch, fields), "")}
    if not known:
        raise InputError(
            f"{truth or archive} has no lines like ID:::female. Give PAN's truth file as --truth."
        )
    return known
