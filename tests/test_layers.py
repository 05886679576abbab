"""Imports run one way, and the commands need no network."""

import ast
import subprocess
import sys
from pathlib import Path

import reticent

# A module may import those of its own package, and those before it. See docs/architecture.md.
LAYERS = [
    "errors", "memory", "files", "weights", "networks", "text", "traits", "disclosure", "facts",
    "rewriter", "reddy_knight", "catalogue", "options", "results", "findings", "writers",
    "generalising", "checking", "rewriting", "api", "__init__", "formats", "batch", "report", "web",
    "lab", "cli", "__main__",
]  # fmt: skip
OFFLINE = """
import sys
from reticent.cli import main

def refuse(event, arguments):
    if event.startswith(("socket.connect", "socket.get", "socket.send")):
        raise SystemExit(f"Used the network: {event}")

sys.addaudithook(refuse)
for command in sys.argv[1:]:
    sys.argv = ["reticent", *command.split()]
    try:
        main()
    except SystemExit as stop:
        assert stop.code == 0, (command, stop.code)
"""


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "reticent":
            inner = node.module.split(".")[1:2]
            yield from inner or (alias.name for alias in node.names)


def test_imports_run_one_way():
    package = Path(reticent.__file__).parent
    upward = [
        f"{path.relative_to(package)} imports {name}"
        for path in package.rglob("*.py")
        for name in imported(path)
        if LAYERS.index(name) > LAYERS.index(path.relative_to(package).parts[0].removesuffix(".py"))
    ]
    assert upward == []


def test_the_main_commands_open_no_connection(tmp_path, chatty):
    (tmp_path / "in.csv").write_text(f'text\n"{chatty} I live in Tulsa: jo@example.org"\n')
    commands = [
        "check in.csv -o checked.xlsx",
        "rewrite in.csv --facts generalise -o new.csv",
        "rewrite in.csv --method reddy-knight -o baseline.csv",
        "report in.csv --one-writer -o report.html",
    ]
    subprocess.run([sys.executable, "-c", OFFLINE, *commands], cwd=tmp_path, check=True)
    assert "Tulsa" not in (tmp_path / "new.csv").read_text()
