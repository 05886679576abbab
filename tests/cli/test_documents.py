import json
import stat
import sys
from pathlib import Path

import pytest

import reticent
from reticent.api import LONGEST_TEXT
from reticent.files import replacing


def test_rewrite_prints_the_text_alone_and_reports_on_standard_error(cli, chatty):
    run = cli("rewrite", "--text", chatty)
    assert (run.status, run.out) == (0, reticent.rewrite(chatty).text)
    assert "before" in run.err
    assert "still leans female" in run.err
    assert "Words that still tell" in run.err


def test_bytes_outside_the_edits_are_kept(cli):
    data = "\ufeff“Hi”  🎉\r\n\r\nIt is sooooo far \t\r\n".encode()
    run = cli("rewrite", "--strength", "light", "--as", "male", "--keep", "it is", stdin=data)
    assert run.out.encode() == data.replace(b"sooooo", b"so")


@pytest.mark.parametrize("command", ["check", "rewrite"])
def test_json_matches_python(cli, chatty, command):
    printed = json.loads(cli(command, "--json", stdin=chatty.encode()).out)
    assert printed == getattr(reticent, command)(chatty).to_dict()


def test_check_marks_words_and_gives_readings(cli, chatty):
    out = cli("check", "--text", chatty).out
    assert "[excited]!!! My <husband> and" in out
    assert "% female" in out
    assert "[excited]  →" in out


def test_a_short_text_shows_no_figure(cli):
    out = cli("check", "--text", "OMG I'm sooooo excited!!!").out
    assert "too short to tell" in out
    assert "%" not in out


def test_diff(cli, chatty):
    assert "[-sooooo-]{+" in cli("rewrite", "--diff", "--text", chatty).out
    run = cli("rewrite", "--diff", "--text", chatty, "-o", "out.txt")
    assert "[-sooooo-]{+" in run.err
    assert Path("out.txt").read_text() == reticent.rewrite(chatty).text


def test_fail_on(cli, chatty):
    assert cli("check", "--text", chatty, "--fail-on", "topic,style").status == 1
    assert cli("check", "--text", "", "--fail-on", "style").status == 0


@pytest.mark.parametrize("command", ["check", "rewrite"])
def test_empty_input_gives_empty_output(cli, command):
    run = cli(command)
    assert (run.status, run.out, run.err) == (0, "", "")


def test_another_encoding(cli):
    Path("old.txt").write_bytes("café".encode("cp1252"))
    assert "--encoding" in cli("rewrite", "old.txt").err
    assert cli("rewrite", "old.txt", "--encoding", "cp1252").out == "café"


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        (["missing.txt"], "Check the file's path"),
        (["post.txt/inside"], "Check the file's path"),
        (["binary.dat"], "binary"),
        (["huge.txt"], "limit"),
        (["post.docx"], "Save it as"),
        (["post.txt", "--text", "hi"], "not both"),
        (["post.txt", "--encoding", "klingon"], "unknown"),
        (["post.txt", "-o", "post.txt"], "is the input"),
        (["post.txt", "-o", "nowhere/out.txt"], "folder that exists"),
        (["post.txt", "-o", "out.csv"], "Use .txt"),
        (["post.txt", "--fail-on", "spelling"], "does not look for"),
    ],
)
def test_bad_input_gets_one_line(cli, args, advice):
    Path("post.txt").write_text("Hello")
    Path("binary.dat").write_bytes(b"\x01\x00\x02")
    with Path("huge.txt").open("wb") as file:
        file.truncate(LONGEST_TEXT + 1)
    run = cli("check", *args)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert advice in run.err


@pytest.mark.parametrize(
    "args", [["check"], ["check", "--json"], ["rewrite"], ["rewrite", "--diff"]]
)
def test_control_characters_cannot_drive_a_terminal(cli, monkeypatch, args):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    run = cli(*args, "--text", "It is sooo \x1b]0;title\x07 \x9b2J \rcute [bold]x[/oops]")
    assert run.status == 0
    assert not any(code in run.out + run.err for code in ("\x1b]", "\x07", "\x9b", "\r"))


def test_output_is_private(cli):
    cli("rewrite", "--text", "Hello", "-o", "out.txt")
    assert stat.S_IMODE(Path("out.txt").stat().st_mode) == 0o600


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("out.txt", "old")]
