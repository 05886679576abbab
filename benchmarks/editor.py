"""From the last keystroke to fresh underlines, in Chromium. The editor's own wait is included."""

import random
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer
from playwright.sync_api import sync_playwright

from reticent.lab.corpus import read_writers

TYPE = """([from, to, text]) => new Promise((done) => {
  draft.focus();
  draft.setSelectionRange(from, to ?? draft.value.length);
  let began;
  sheet.addEventListener("input", () => (began ??= performance.now()), {once: true, capture: true});
  const painted = () => requestAnimationFrame(() => done(performance.now() - began));
  marks.addEventListener("fresh", painted, {once: true});
  draft.setRangeText(text);
  draft.dispatchEvent(new Event("input", {bubbles: true}));
})"""


def trials(posts: list[str], count: int) -> Iterator[tuple[str, list[object]]]:
    """Each one's name, and the span to replace with its new text."""
    draw = random.Random(0)

    def draft(words: int) -> str:
        return " ".join("\n\n".join(draw.sample(posts, 150)).split(" ")[:words])

    for words, drafts, changes in ((300, count, 1), (5000, 2, count // 2)):
        for _ in range(drafts):
            yield f"{words:,} words, all new", [0, None, text := draft(words)]
            for _ in range(changes):
                start = text.rfind(". ", 0, draw.randrange(len(text) - 200)) + 2
                end, new = max(text.find(". ", start), start), draft(14)
                text = text[:start] + new + text[end:]
                yield f"{words:,} words, one sentence changed", [start, end, new]


def main(blogs: Path, count: int = 20) -> None:
    posts = [post for w in read_writers(blogs, ["test"]) for post in w.posts if post.isascii()]
    times: dict[str, list[float]] = {}
    command = [sys.executable, "-m", "reticent", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()
                page.goto(server.stdout.readline())
                page.wait_for_selector("body.ready")
                for name, change in trials(posts, count):
                    times.setdefault(name, []).append(page.evaluate(TYPE, change))
        finally:
            server.terminate()
    for name, taken in times.items():
        median, slow = np.percentile(taken, [50, 90])
        print(f"{name}: median {median:.0f} ms, 90th percentile {slow:.0f} ms")


if __name__ == "__main__":
    typer.run(main)
