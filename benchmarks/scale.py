"""Time and memory of `reticent rewrite` on tables of tweets, each author's scattered throughout."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil
import typer

from reticent.formats import read_table

POSTS_AN_AUTHOR = 20


def measure(texts: list[str], posts: int, jobs: int, *options: str) -> tuple[float, float]:
    """Seconds, and the most megabytes that any one process held."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "in.jsonl"
        with path.open("w") as file:
            for n, text in enumerate(islice(cycle(texts), posts)):
                print(
                    json.dumps({"author": n % (posts // POSTS_AN_AUTHOR), "text": text}), file=file
                )
        command = [
            "rewrite",
            path,
            "-o",
            path.with_name("out.jsonl"),
            "--jobs",
            str(jobs),
            *options,
        ]
        began, peak = time.perf_counter(), 0
        run = psutil.Popen([sys.executable, "-m", "reticent", *command], stderr=subprocess.DEVNULL)
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, *(p.memory_info().rss for p in (run, *run.children())))
            time.sleep(0.1)
        seconds = time.perf_counter() - began
        with path.with_name("out.jsonl").open() as written:
            assert sum(1 for _ in written) == posts
    print(f"{posts:,} posts, {jobs} jobs: {seconds:.1f} s, {peak / 1e6:.0f} MB", flush=True)
    return seconds, peak


def main(tweets: Path, million: bool = False) -> None:
    """With --million: only that many posts of up to 5 words, at the light strength."""
    texts = read_table(tweets).columns["text"]
    if million:
        measure([" ".join(text.split()[:5]) for text in texts], 10**6, 2, "--strength", "light")
        return
    small, large, alone = (measure(texts, *run) for run in ((4000, 2), (40_000, 2), (40_000, 1)))
    print(f"10x the posts: {large[0] / small[0]:.1f}x time, {large[1] / small[1]:.2f}x memory")
    print(f"two cores against one: {alone[0] / large[0]:.2f}x")


if __name__ == "__main__":
    typer.run(main)
