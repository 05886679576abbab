"""The columns that are copied beside the text, and what they may give away."""

import hmac
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reticent.batch.posts import Posts
from reticent.errors import InputError
from reticent.formats.dates import moment
from reticent.formats.table import Table, author_key, is_prose, plain_name

_TELLING_NAME = re.compile(
    r"(?:^|_)(?:author|user(?:name)?|(?:screen|nick|sur|first|last|full|real)?name|handle|e_?mail|"
    r"phone|mobile|ip|url|link|permalink|location|address|city|postcode|zip|lat(?:itude)?|"
    r"lo?ng?|longitude|geo|coordinates|dob|birth(?:day|date)?|(?:uu)?id)(?:_|$)"
)
_TELLING_VALUE = re.compile(r"\S*@\w\S*|https?://\S+|\d{1,3}(?:\.\d{1,3}){3}|\+\d[\d ()-]{7,}")
IDENTIFYING = (
    "these columns were copied, and may lead to the writer or the original: {}. See --drop-column "
    "and --pseudonymise-column."
)
WRITING = (
    "these columns hold writing that was copied unread: {}. See --text-column and --drop-column."
)
_SAMPLE = 200
_DIGITS = 20


@dataclass(frozen=True)
class Columns:
    dropped: list[str]
    pseudonymised: list[str]
    key: bytes

    @classmethod
    def of(
        cls, posts: Posts, drop: Sequence[str], pseudonymise: Sequence[str], key: bytes
    ) -> "Columns":
        dropped = [posts.column(name, "Give --drop-column one of") for name in drop]
        hashed = [posts.column(n, "Give --pseudonymise-column one of") for n in pseudonymise]
        if both := set(hashed) & set(posts.texts):
            raise InputError(f"'{min(both)}' is the text, and cannot be pseudonymised.")
        return cls(dropped, hashed, key)

    def applied(self, chunk: Table) -> Table:
        """In any letter case, since the rows of JSON need not agree on it."""
        dropped, hashed = ({*map(plain_name, n)} for n in (self.dropped, self.pseudonymised))
        names = [name for name in chunk.columns if plain_name(name) in hashed]
        chunk = chunk.with_columns({n: list(map(self._pseudonym, chunk.columns[n])) for n in names})
        kept = {n: cells for n, cells in chunk.columns.items() if plain_name(n) not in dropped}
        return Table(chunk.name, kept, chunk.typed, chunk.lines)

    def warnings(self, posts: Posts, chunk: Table) -> dict[str, str]:
        """For each of the input's columns that is copied as it is, what is risky about that."""
        handled = {*map(plain_name, (*posts.texts, *self.dropped, *self.pseudonymised))}
        found = {}
        for name, cells in chunk.columns.items():
            if plain_name(name) in handled:
                continue
            spelled = plain_name(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name))
            values = [text for cell in cells[:_SAMPLE] for text in _strings(cell)]
            telling = name == posts.author or _TELLING_NAME.search(spelled)
            if telling or any(_TELLING_VALUE.fullmatch(value[:300]) for value in values):
                found[name] = IDENTIFYING
            elif any(is_prose(value) and not moment(value) for value in values):
                found[name] = WRITING
        return found

    def _pseudonym(self, cell: object) -> object:
        if not (name := author_key(cell)):
            return cell
        return (
            "p" + hmac.digest(self.key, name.encode("utf-8", "replace"), "sha256").hex()[:_DIGITS]
        )


def _strings(cell: object) -> Iterator[str]:
    waiting = [cell]
    while waiting:
        if isinstance(value := waiting.pop(), str):
            yield value
        elif isinstance(value, list | dict):
            waiting += value.values() if isinstance(value, dict) else value
