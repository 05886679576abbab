import io

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reticent import InputError
from reticent.formats import TABLES, read_table, write_table
from reticent.formats.table import Table

ROWS = [["007", "Hi, there; you"], ["2", 'Two\r\n"lines"']]


def saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    return read_table(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n007,"Hi, there; you"\n2,"Two\r\n""lines"""\n',
        '\ufeffid;text\r\n007;"Hi, there; you"\r\n2;"Two\r\n""lines"""',
        'id\ttext\n007\tHi, there; you\n2\t"Two\r\n""lines"""\n',
        'sep=|\nid|text\n007|Hi, there; you\n2|"Two\r\n""lines"""\n',
        'My posts\n\nid,text\n\n007,"Hi, there; you"\n,\n2,"Two\r\n""lines"""\n,\n',
        'My posts,,\nid,text,\n007,"Hi, there; you",\n2,"Two\r\n""lines""",\n',
    ],
)
def test_csv_as_people_save_it(tmp_path, content):
    table = saved(tmp_path, "POSTS.CSV", content)
    assert list(table.records()) == [dict(zip(("id", "text"), row, strict=True)) for row in ROWS]


def test_tsv_without_quoting(tmp_path):
    table = saved(tmp_path, "a.tsv", 'id\ttext\n1\t"No" I said\n2\tYes\n')
    assert table.columns["text"] == ['"No" I said', "Yes"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n1,a\n2,b,c\n", "line 3: 3 cells"),
        ("a.csv", "text\nwell, hello\nyes, you\n", "line 2: 2 cells"),
        ("a.csv", 'id,text\n1,"open\n2,b\n', "line 2"),
        ("a.csv", "text,text\na,b\n", "two columns"),
        ("a.json", '{"text": "a"}\n{"text": "b"}', "name it .jsonl"),
        ("a.json", '{"posts": []}', "list of objects"),
        ("a.json", "[" * 100_000, "nests"),
        ("a.jsonl", '{"text": "a"}\n\n{oops', "line 3"),
        ("a.parquet", "text", "not a whole Parquet"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        saved(tmp_path, name, content)


@pytest.mark.parametrize("suffix", TABLES)
def test_round_trip(tmp_path, suffix):
    table = Table("t", {"id": ["007", "2"], "text": ["café 🎉\u2028\tx", 'a,\r\n"b"']})
    with (tmp_path / f"t{suffix}").open("wb") as file:
        write_table(table, file, suffix)
    assert read_table(tmp_path / f"t{suffix}").columns == table.columns


def test_json_rows_keep_their_own_keys(tmp_path):
    content = '{"id": 12345678901234567890123, "text": null}\n{"text": "\\ud83d", "tags": [1]}\n'
    written = io.BytesIO()
    write_table(saved(tmp_path, "a.jsonl", content), written, ".jsonl")
    assert written.getvalue().decode() == content


def test_parquet_keeps_types(tmp_path):
    original = pa.table({"n": pa.array([1], pa.int8()), "at": pa.array([1], pa.timestamp("ns"))})
    pq.write_table(original, tmp_path / "a.parquet")
    written = io.BytesIO()
    write_table(read_table(tmp_path / "a.parquet"), written, ".parquet")
    assert pq.read_table(written).equals(original)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"note": ["one two three"], " TEXT ": ["hi"]}, " TEXT "),
        ({"id": ["1"], "words": ["one two three"]}, "words"),
        ({"id": ["1"], "Body": ["hi"]}, "Body"),
    ],
)
def test_the_text_column_is_found(columns, expected):
    assert Table("t", columns).text_columns([]) == [expected]


@pytest.mark.parametrize(
    "columns",
    [
        {"title": ["one two three"], "body": ["four five six"]},
        {"id": ["1"], "size": ["2"]},
        {"this is really the first post": ["and this the second"]},
    ],
)
def test_an_unclear_text_column_lists_the_columns(columns):
    with pytest.raises(InputError, match=", ".join(columns)):
        Table("t", columns).text_columns([])


def test_rows_are_grouped_by_author():
    table = Table("t", {"Author": ["a", None, "b", "a", "", 0, 0]})
    assert table.writers(None) == [[0, 3], [1], [2], [4], [5, 6]]


def test_an_author_is_one_writer_in_any_case_and_line_end(tmp_path):
    path = tmp_path / "posts.jsonl"
    path.write_bytes(b'{"author": "Zo\\u00eb"}\r{"author": "bo"}\r{"author": "zoe\\u0308 "}\r')
    assert read_table(path).writers(None) == [[0, 2], [1]]
