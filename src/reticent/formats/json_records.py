"""JSON (a list of objects) and JSON Lines."""

import io
import json
from typing import IO, Any

from reticent.errors import InputError
from reticent.formats.table import Table


def read_list(name: str, text: str) -> Table:
    records = _parse(name, text, 1) if text.strip() else []
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError(f'{name} is not a list of objects. Save it as [{{"text": "..."}}, ...].')
    return Table.from_records(name, records)


def read_lines(name: str, text: str) -> Table:
    records = []
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            records.append(_parse(name, line.rstrip("\n"), number))
            if not isinstance(records[-1], dict):
                raise InputError(f'{name}, line {number}: write each row as {{"text": "..."}}.')
    return Table.from_records(name, records)


def write_list(table: Table, file: IO[bytes]) -> None:
    file.write(("[\n" + ",\n".join(map(to_json, table.records())) + "\n]\n").encode())


def write_lines(table: Table, file: IO[bytes]) -> None:
    file.writelines(f"{to_json(record)}\n".encode() for record in table.records())


def to_json(value: Any) -> str:
    # Half a surrogate pair is legal in JSON but not in UTF-8, so it stays an escape.
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text.encode("utf-8", "backslashreplace").decode()


def _parse(name: str, text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        advice = "Correct it there"
        if error.msg == "Extra data":
            advice = "If the file has one object a line, name it .jsonl"
        elif text.strip() == "[":
            advice = "If the file is one list, name it .json"
        line = first_line + error.lineno - 1
        raise InputError(f"{name}, line {line}: not valid JSON ({error.msg}). {advice}.") from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{name} nests too deeply or has an overlong number. Simplify it."
        ) from None
