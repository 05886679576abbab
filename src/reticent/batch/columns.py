"""The columns that are copied beside the text, and what they may give away."""

import hmac
import re
from collections.abc import Sequence
from dataclasses import dataclass

from reticent.batch.posts import Posts
from reticent.errors import InputError
from reticent.formats.table import Table, author_key, plain_name

_TELLING_NAME = re.compile(
    r"(?:^|_)(?:author|user(?:name)?|(?:screen|nick|sur|first|last|full|real)?name|handle|e_?mail|"
    r"phone|mobile|ip|url|link|permalink|location|address|city|postcode|zip|lat(?:itude)?|"
    r"lo?ng?|longitude|geo|coordinates|dob|birth(?:day|date)?|(?:uu)?id)(?:_|$)"
)
_TELLING_VALUE = re.compile(r"\S*@\w\S*|https?://\S+|\d{1,3}(?:\.\d{1,3}){3}|\+\d[\d ()-]{7,}")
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
        dropped = [posts.first.column(name, "Give --drop-column one of") for name in drop]
        hashed = [posts.first.column(n, "Give --pseudonymise-column one of") for n in pseudonymise]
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

    def identifying(self, posts: Posts) -> list[str]:
        """Those that are copied as they are, and look as if they lead to a person."""
        return [
            name
            for name, cells in posts.first.columns.items()
            if name not in (*posts.texts, *self.dropped, *self.pseudonymised)
            and (
                name == posts.author
                or _TELLING_NAME.search(plain_name(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)))
                or any(_TELLING_VALUE.fullmatch(str(cell)[:300]) for cell in cells[:_SAMPLE])
            )
        ]

    def _pseudonym(self, cell: object) -> object:
        if not (name := author_key(cell)):
            return cell
        return (
            "p" + hmac.digest(self.key, name.encode("utf-8", "replace"), "sha256").hex()[:_DIGITS]
        )
