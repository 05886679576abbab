"""JSON (a list of objects) and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from reticent.errors import InputError
from reticent.files import LONGEST_LINE
from reticent.formats.table import OnBadRow, refuse_row

Record = dict[str, Any]
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()
_TOO_DEEP = "nests too deeply or has an overlong number. Simplify it."
_AS_OBJECT = 'write each row as {"text": "..."}.'


def read_lines(
    name: str, lines: Iterable[str], bad: OnBadRow = refuse_row
) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record, problem = json.loads(line), _AS_OBJECT
        except json.JSONDecodeError as error:
            listed = line.strip() == "["
            advice = "If the file is one list, name it .json" if listed else "Correct it there"
            record, problem = None, f"not valid JSON ({error.msg}). {advice}."
        except (RecursionError, ValueError):
            record, problem = None, f"it {_TOO_DEEP}"
        if isinstance(record, dict):
            yield number, record
        else:
            bad(f"{name}, line {number}: {problem}", line)


def read_list(
    name: str, lines: Iterable[str], bad: OnBadRow = refuse_row
) -> Iterator[tuple[int, Record]]:
    text = _Arriving(name, iter(lines))
    if not text.peek():
        return
    if text.peek() != "[":
        text.value()
        if text.peek():
            text.refuse("Extra data", "If the file has one object a line, name it .jsonl")
        raise InputError(f'{name} is not a list of objects. Save it as [{{"text": "..."}}, ...].')
    text.skip("[")
    opener = ""
    while text.peek() != "]":
        text.skip(opener)
        line, record, opener = *text.value(), ","
        if isinstance(record, dict):
            yield line, record
        else:
            bad(f"{name}, line {line}: not a list of objects; {_AS_OBJECT}", to_json(record))
    text.skip("]")
    if text.peek():
        text.refuse("Extra data")


class _Arriving:
    """JSON text that is read as far as the next value needs, so that a long list is never held."""

    def __init__(self, name: str, lines: Iterator[str]) -> None:
        self._name, self._lines = name, lines
        self._text, self._at, self._line = "", 0, 1

    def peek(self) -> str:
        while True:
            self._advance(_SPACE.match(self._text, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def skip(self, mark: str) -> None:
        if mark and self.peek() != mark:
            self.refuse(f"Expecting '{mark}' delimiter")
        self._advance(self._at + len(mark))

    def value(self) -> tuple[int, Any]:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut_off = error.pos >= len(self._text) - 8 or error.msg.startswith("Unterminated")
                if not (cut_off and self._read_on()):
                    self._advance(error.pos)
                    self.refuse(error.msg)
            except (RecursionError, ValueError):
                raise InputError(f"{self._name} {_TOO_DEEP}") from None
            else:
                line = self._line
                self._advance(end)
                return line, value

    def refuse(self, problem: str, advice: str = "Correct it there") -> None:
        raise InputError(f"{self._name}, line {self._line}: not valid JSON ({problem}). {advice}.")

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _read_on(self) -> bool:
        pieces = [self._text[self._at :]]
        if len(pieces[0]) > LONGEST_LINE:
            self.refuse(f"a value of over {LONGEST_LINE:,} characters", "Split it")
        wanted = max(len(pieces[0]), 100_000)  # Doubling keeps a long value's retries linear.
        for line in self._lines:
            pieces.append(line)
            if (wanted := wanted - len(line)) <= 0:
                break
        if len(pieces) > 1:
            self._text, self._at = "".join(pieces), 0
        return len(pieces) > 1


def write_list(records: Iterable[Record], file: IO[bytes]) -> None:
    file.write(b"[\n")
    for number, record in enumerate(records):
        file.write(b",\n" * (number > 0) + to_json(record).encode())
    file.write(b"\n]\n")


def write_lines(records: Iterable[Record], file: IO[bytes]) -> None:
    for record in records:
        file.write(f"{to_json(record)}\n".encode())


def to_json(value: Any) -> str:
    # Half a surrogate pair is legal in JSON but not in UTF-8, so it stays an escape.
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text.encode("utf-8", "backslashreplace").decode()
