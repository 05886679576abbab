import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import LocalCluster

import reticent
from reticent.batch import spool
from reticent.batch.spool import Spool
from reticent.formats import read_table

RETICENT = [sys.executable, "-m", "reticent"]
WORK = Path(".out.csv.reticent")


@pytest.fixture
def expected(cli, chatty, dry, monkeypatch):
    """Each author's rows are scattered through in.jsonl. Gives the result of one process."""
    monkeypatch.setattr(spool, "_TASK_CHARACTERS", 500)
    rows = [{"author": n % 16, "text": f"{[chatty, dry][n % 3 % 2]} {n}"} for n in range(48)]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert cli("rewrite", "in.jsonl", "-o", "one.csv", "--jobs", 1).status == 0
    own = reticent.rewrite([row["text"] for row in rows[::16]]).texts
    assert read_table(Path("one.csv")).columns["text"][::16] == own
    return Path("one.csv").read_bytes()


def after_storing(monkeypatch, tasks, act):
    store, calls = Spool.store, []

    def storing(*args):
        calls.append(store(*args))
        if len(calls) == tasks:
            act()
        return calls[-1]

    monkeypatch.setattr(Spool, "store", storing)
    return calls


def test_two_processes_give_the_same(cli, expected):
    assert cli("rewrite", "in.jsonl", "-o", "out.csv", "--jobs", 2).status == 0
    assert Path("out.csv").read_bytes() == expected
    assert sorted(map(str, Path().iterdir())) == ["in.jsonl", "one.csv", "out.csv"]


def test_a_cluster_that_loses_a_worker_gives_the_same(cli, expected, monkeypatch):
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **settings) as cluster:
        victim = cluster.workers[0].pid
        calls = after_storing(monkeypatch, 3, lambda: os.kill(victim, signal.SIGKILL))
        run = cli("rewrite", "in.jsonl", "-o", "out.csv", "--scheduler", cluster.scheduler_address)
    assert (run.status, len(calls)) == (0, 16)
    assert Path("out.csv").read_bytes() == expected


def test_an_interrupted_run_resumes(cli, expected, monkeypatch):
    calls = after_storing(monkeypatch, 5, lambda: signal.raise_signal(signal.SIGTERM))
    command = "rewrite", "in.jsonl", "-o", "out.csv", "--jobs", 1
    assert str(WORK) in cli(*command).err
    assert not Path("out.csv").exists()
    assert not any(path.stat().st_mode & 0o077 for path in (WORK, *WORK.iterdir()))
    assert "changed since" in cli(*command, "--resume", "--seed", 1).err
    assert "15 of 48" in cli(*command, "--resume").err
    assert (len(calls), Path("out.csv").read_bytes(), WORK.exists()) == (16, expected, False)


def test_a_killed_run_resumes(cli, chatty):
    Path("in.csv").write_text("text\n" + f'"{chatty}"\n' * 250)
    command = "rewrite", "in.csv", "-o", "out.csv", "--jobs", "1", "--strength", "light"
    with subprocess.Popen([*RETICENT, *command]) as process:
        while not any(path.stat().st_size > 100_000 for path in WORK.glob("*")):
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    assert not Path("out.csv").exists()
    assert cli(*command, "--resume").status == 0
    texts = read_table(Path("out.csv")).columns["text"]
    assert texts == [reticent.rewrite(chatty, strength="light").text] * 250


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("in.jsonl", '{"text": "Hi"}\n{"text": "my secret\n', 2),
        ("in.jsonl", '{"text": "Hi"}\n\n{"text": ["my secret"]}\n', 3),
        ("in.jsonl", '{"text": "Hi"}\n{"txt": "my own big secret"}\n', 2),
        ("in.csv", "id,text\n1,Hi\n2,my,secret\n", 3),
        ("in.csv", "id,text\n1,Hi\nmy secret\n", 3),
        ("in.jsonl", '{"text": "Hi"}\n{"Text": "secret"}\n', 2),
    ],
)
def test_a_malformed_row_stops_the_run_or_is_set_aside(cli, name, content, line):
    Path(name).write_text(content)
    command = "rewrite", name, "-o", "out.csv", "--text-column", "text"
    run = cli(*command)
    assert (run.status, [*Path().iterdir()]) == (2, [Path(name)])
    assert f"{name}, line {line}" in run.err
    assert "set aside: 1" in cli(*command, "--skip-bad-rows").err
    assert len(read_table(Path("out.csv"))) == 1
    assert "secret" not in Path("out.csv").read_text()
    assert "secret" in Path("out.csv.bad-rows.jsonl").read_text()


def test_columns_are_dropped_pseudonymised_or_warned_of(cli):
    Path("in.csv").write_text(
        "Author,contact,stars,text\nJo,jo@example.org,5,Hi\njo,,4,Ho\nAl,,3,Ha\n"
    )
    assert "the original: Author, contact. See" in cli("rewrite", "in.csv").err
    Path("key").write_text("a secret of enough length")
    options = "--drop-column", "contact", "--pseudonymise-column", "author", "--json"
    keyed, again, random = (
        cli("check", "in.csv", *options, *more) for more in (["--key-file", "key"],) * 2 + ([],)
    )
    first, second, third = json.loads(keyed.out)
    assert first["Author"] == second["Author"] not in (third["Author"], "Jo")
    assert "contact" not in first
    assert "were copied" not in keyed.err
    assert keyed.out == again.out != random.out


def test_history_steers_a_new_post_and_is_never_changed(cli, chatty, dry):
    Path("old").mkdir()
    for number in range(2):
        Path(f"old/{number}.txt").write_text(chatty)
    alone, steered = (
        json.loads(cli("rewrite", "--text", dry, "--json", *more).out)
        for more in ([], ["--history", "old"])
    )
    assert alone["before"]["gender"]["female"] < 0.5 < steered["before"]["gender"]["female"]
    assert steered["after"]["gender"]["female"] < steered["before"]["gender"]["female"]
    assert steered["text"] == reticent.rewrite(dry, history=[chatty] * 2).text != alone["text"]
    assert cli("rewrite", "--text", dry, "--history", "old", "-o", "old/0.txt").status == 2
    assert {path.read_text() for path in Path("old").iterdir()} == {chatty}


def test_writing_outside_the_text_column_is_refused_or_warned_of(cli):
    Path("in.csv").write_text("id,text\n1,Hi\nmy own secret, he said\n2,Ho\n")
    assert "line 3: 'id' holds words" in cli("rewrite", "in.csv").err
    rows = [{"text": ""}] * 2000 + [{"text": "", "more": {"full": "my own secret"}, "email": "x"}]
    Path("in.json").write_text(json.dumps(rows))
    run = cli("rewrite", "in.json", "--drop-column", "email")
    assert "copied unread: more." in run.err
    assert "email" not in run.out
