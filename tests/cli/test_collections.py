import json
from pathlib import Path

import pytest

import reticent
from reticent.formats import read_table


@pytest.fixture
def rows(cli, chatty, dry):
    rows = [
        {"id": "01", "author": "a", "text": chatty},
        {"id": "02", "author": "b", "text": dry},
        {"id": "03", "author": "b", "text": None},
        {"id": "04", "author": "a", "text": "I really love it!!!"},
    ]
    Path("in.json").write_text(json.dumps(rows))
    return rows


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".json", ".jsonl", ".parquet"])
def test_rewrite_replaces_the_text_by_writer_and_adds_nothing(cli, rows, suffix):
    run = cli("rewrite", "in.json", "-o", f"out{suffix}")
    first, last = reticent.rewrite([rows[0]["text"], rows[3]["text"]]).texts
    null = "" if suffix in (".csv", ".tsv") else None
    texts = [first, reticent.rewrite(rows[1]["text"]).text, null, last]
    expected = [row | {"text": text} for row, text in zip(rows, texts, strict=True)]
    assert list(read_table(Path(f"out{suffix}")).records()) == expected
    assert "2 of 2 still lean" in run.err


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_check_adds_each_rows_reading_and_findings(cli, rows, suffix):
    assert cli("check", "in.json", "-o", f"out{suffix}").status == 0
    columns = read_table(Path(f"out{suffix}")).columns
    added = ["p_female", "p_under_30", "p_disclosure", "findings"]
    assert list(columns) == ["id", "author", "text", *added]
    alone = reticent.check(rows[1]["text"])
    findings = json.loads(columns["findings"][1]) if suffix == ".csv" else columns["findings"][1]
    assert findings == alone.to_dict()["findings"]
    assert float(columns["p_female"][1]) == alone.traits["gender"]["female"]
    assert not columns["p_female"][2]


def test_without_authors_each_row_stands_alone(cli, chatty, dry):
    Path("in.json").write_text(json.dumps([{"body": chatty}, {"body": dry}]))
    printed = json.loads(cli("rewrite", "in.json").out)
    assert printed == [{"body": reticent.rewrite(text).text} for text in (chatty, dry)]


def test_several_text_columns(cli, chatty):
    Path("in.json").write_text(json.dumps([{"title": "It is sooooo cute", "body": chatty}]))
    columns = ["--text-column", "title", "--text-column", "BODY"]
    (row,) = json.loads(cli("check", "in.json", *columns).out)
    assert all(row[f["column"]][f["start"] : f["end"]] == f["text"] for f in row["findings"])
    assert {finding["column"] for finding in row["findings"]} == {"title", "body"}


@pytest.mark.parametrize("option", ["--text-column", "--author-column"])
def test_a_missing_column_lists_the_columns_and_writes_nothing(cli, rows, option):
    run = cli("rewrite", "in.json", option, "nope", "-o", "out.csv")
    assert (run.status, Path("out.csv").exists()) == (2, False)
    assert "id, author, text" in run.err


def test_formulas_are_flagged_or_escaped(cli):
    Path("in.csv").write_text("text\n=1+1\n'x\n")
    assert "--escape-formulas" in cli("rewrite", "in.csv").err
    assert cli("rewrite", "in.csv", "--escape-formulas").out == "text\r\n'=1+1\r\n''x\r\n"


@pytest.mark.parametrize(("content", "out"), [("", ""), ("id,text\n", "id,text\r\n")])
def test_an_empty_table(cli, content, out):
    Path("in.csv").write_text(content)
    run = cli("rewrite", "in.csv")
    assert (run.status, run.out) == (0, out)
