import json
import re
from collections import Counter
from pathlib import Path

import pytest

from reticent.disclosure.prevalence import estimates
from reticent.report.corpus import summarise

ACCOUNT = "My boss sexually assaulted me when I was working late."


def page(cli, rows, *options):
    Path("in.json").write_text(json.dumps(rows))
    assert cli("report", "in.json", "-o", "report.html", *options).status == 0
    html = Path("report.html").read_text()
    assert not re.search(r"<(script|img|link)|\b(src|href)=\"|url\(|@import", html)
    return html


def scans(*cells):
    posts = [(date, kind) for date, kind, count in cells for _ in range(count)]
    return [(n, date, {"kind": kind, "long": False}) for n, (date, kind) in enumerate(posts)]


def test_one_writer(cli, chatty, dry):
    texts = [chatty, dry] * 10 + ["I live in Tulsa with my sister Dana. <script>alert(1)</script>"]
    rows = [{"author": "a", "date": f"2020-01-{n + 1:02}", "text": t} for n, t in enumerate(texts)]
    html = page(cli, rows)
    for expected in ("21 posts", "21 Jan 2020", "<polyline", "<bdi>Tulsa", "top 20% (5)"):
        assert expected in html
    assert "&lt;script&gt;" in html


def test_a_corpus_quotes_and_names_nobody(cli):
    rows = [
        {"author": f"zed{n}", "date": "2020-01-05", "text": ACCOUNT if n < 12 else "Nice weather."}
        for n in range(40)
    ]
    html = page(cli, rows)
    assert "Flagged by the detector <strong>12" in html
    assert not re.search("zed|boss|weather", html)
    assert "Flagged by the detector <strong>hidden" in page(cli, rows[3:])
    assert "working late" in page(cli, rows[:2], "--one-writer")


def test_a_small_cell_cannot_be_worked_out_from_the_total():
    months = [(f"2020-0{n}-01", "own_sexual", size) for n, size in enumerate((3, 15, 40, 50), 1)]
    others = [(date, "other", 100) for date, _, _ in months]
    summary = summarise(scans(*months, *others, ("2020-04-01", "own_abuse", 2)), measured=True)
    assert summary["total"].flagged == 110
    assert [row.flagged for row in summary["trend"]] == [None, None, 40, 52]
    assert [row.posts for row in summary["kinds"]] == [None, None, 400]


def test_many_posts_of_one_writer_are_a_small_cell():
    rows = [(-2, "", {"kind": "own_abuse", "long": False})] * 30 + scans(("", "other", 50))
    assert summarise(rows, measured=True)["total"].flagged is None


def test_the_estimate_allows_for_the_corpus():
    rare = estimates(Counter(own_sexual=30, long=10_000))["all"]
    common = estimates(Counter(own_sexual=300, short=100))["all"]
    assert rare.low < 10 < rare.value < 30
    assert 300 < common.low < common.value == pytest.approx(300 * 306 / 277, rel=0.02)


def test_hidden_cells_together_are_never_one_writer():
    lone = [(-2, f"2020-0{n}-01", {"kind": "own_abuse", "long": False}) for n in (2, 3) * 6]
    rest = scans(
        ("2020-01-01", "own_abuse", 30), *((f"2020-0{n}-01", "other", 20) for n in (1, 2, 3))
    )
    assert {row.flagged for row in summarise(lone + rest, measured=True)["trend"]} == {None}
