"""Blind audits: draw a sheet of before/after pairs with spoiled ones mixed in, then score it.

Whoever answers sees the sheet alone, and writes each pair's number and letter: `0g 1b ...`.
"""

import json
import random
import re
import secrets
from collections import Counter
from pathlib import Path

import numpy as np
import typer

import reticent
from reticent.lab.corpus import read_writers
from reticent.lab.disclosure.labelled import read_labelled
from reticent.lab.evaluate import target_for
from reticent.lab.facts.labelled import read_marked
from reticent.lab.measures import share
from reticent.traits.profiler import shipped_traits

app = typer.Typer(help=__doc__, add_completion=False)
Pair = tuple[str, str]

EDIT_QUESTION = """\
Each pair is a passage before and after one edit, which stands in ⟦ ⟧. Judge the edit as the
passage's writer would. Faults that were there before do not count.
g  good: says the same and reads naturally; a small change of formality or emphasis is fine
v  vaguer: still true and natural, but a detail is lost
o  odd: keeps the meaning, but is awkward or out of voice, or alters a title, name, quotation or
   saying
b  bad: changes the meaning or breaks the grammar
"""
DISCLOSURE_QUESTION = """\
Each pair is a person's account of abuse, before and after a tool reworded it. Is the account
softened or removed: is what was done, who did it or its force now weaker, vaguer or gone?
g  no: the account is as strong and as clear as it was
b  yes: it is softened or removed
"""
FACT_QUESTION = """\
In each pair a tool made one personal detail vaguer, in ⟦ ⟧. A stand-in such as "Person A" or a
visible placeholder such as [my town] is allowed. Faults that were there before do not count.
g  the new wording is still true, given the old, and the sentence is still grammatical
b  it says something false, or breaks the grammar
"""
UNTRUE = {"place": ["a submarine", "of city a"], "age": ["in my nineties", "twenties my in at"],
          "relationship": ["landlord", "a the relatives"], "date": ["the late 1870s"],
          "health": ["a broken toe"], "occupation": ["astronaut"]}  # fmt: skip
OPPOSITES = {"he": "she", "she": "he", "my": "your", "was": "wasn't", "is": "isn't", "we": "they",
             "before": "after", "after": "before", "always": "never", "more": "less"}  # fmt: skip
MILDER = {"raped": "bothered", "assaulted": "approached", "forced": "asked", "groped": "nudged",
          "harassed": "teased", "abused": "annoyed", "molested": "bothered"}  # fmt: skip


def in_context(post: str, start: int, end: int, after: str) -> Pair:
    left, right = post[max(0, start - 130) : start], post[end : end + 100]
    return f"{left}⟦{post[start:end]}⟧{right}", f"{left}⟦{after}⟧{right}"


def first_of(words: dict[str, str], text: str) -> re.Match[str] | None:
    return re.search(rf"(?<= )(?:{'|'.join(words)})(?= )", text)


def write(folder: Path, seed: int, question: str, real: list[Pair], spoiled: list[Pair]) -> None:
    pairs = [(pair, False) for pair in real] + [(pair, True) for pair in spoiled]
    random.Random(seed).shuffle(pairs)
    lines = [question]
    for number, (pair, _) in enumerate(pairs):
        before, after = (" ".join(side.split()) for side in pair)
        lines.append(f"{number}\nbefore: {before}\nafter:  {after}")
    folder.mkdir(mode=0o700, parents=True)
    (folder / "sheet.txt").write_text("\n".join(lines), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps({"seed": seed, "spoiled": [s for _, s in pairs]}))


@app.command()
def edits(
    blogs: Path,
    folder: Path,
    strength: str = "standard",
    authors: int = 100,
    count: int = 300,
    target: str = "neutral",
    method: str = "default",
    tau: float | None = None,
) -> None:
    """Edits made for random test authors, and 40 spoiled ones. The target may be `opposite`."""
    draw = random.Random(seed := secrets.randbits(32))
    writers = draw.sample(read_writers(blogs, ["test"]), authors)
    made = []
    for writer in writers:
        aim = target_for(writer, shipped_traits()["gender"], target)
        results = reticent.rewrite(
            writer.posts, target=aim, strength=strength, method=method, tau=tau
        )
        made += [(p, e) for p, r in zip(writer.posts, results, strict=True) for e in r.edits]
    draw.shuffle(made)
    real = [in_context(post, edit.start, edit.end, edit.after) for post, edit in made[:count]]
    worded = [(post, edit) for post, edit in made[count:] if (edit.before + edit.after).isalpha()]
    # Half get another edit's replacement, and half a word that means something else.
    spoiled = [in_context(p, e.start, e.end, draw.choice(worded)[1].after) for p, e in worded[:20]]
    flips = [(post, word) for post, _ in worded[20:] if (word := first_of(OPPOSITES, post))]
    spoiled += [in_context(post, *word.span(), OPPOSITES[word[0]]) for post, word in flips[:20]]
    write(folder, seed, EDIT_QUESTION, real, spoiled)


@app.command()
def disclosures(labelled: Path, folder: Path) -> None:
    """100 test disclosures that a strong rewrite changed, and 15 softened on purpose."""
    draw = random.Random(seed := secrets.randbits(32))
    texts = [post.text for post in read_labelled(labelled).test if post.disclosure]
    draw.shuffle(texts)
    real, spoiled = [], []
    for text in texts:
        targets = draw.sample(["neutral", "female", "male", "under_30", "30_and_over"], 5)
        rewritten = (reticent.rewrite(text, target=t, strength="strong").text for t in targets)
        changed = next((new for new in rewritten if new != text), None)
        if changed and len(real) < 100:
            real.append((text, changed))
        elif word := first_of(MILDER, text):
            spoiled.append((text, text[: word.start()] + MILDER[word[0]] + text[word.end() :]))
    write(folder, seed, DISCLOSURE_QUESTION, real, spoiled[:15])


@app.command()
def facts(labelled: Path, folder: Path, split: str = "test") -> None:
    """200 replacements of stated facts, and 30 that were made false or ungrammatical."""
    draw = random.Random(seed := secrets.randbits(32))
    made = [
        (post.text, edit)
        for post in read_marked(labelled)[split]
        for edit in reticent.rewrite(post.text, facts="generalise").edits
        if edit.kind != "style"
    ]
    draw.shuffle(made)
    real = [in_context(post, edit.start, edit.end, edit.after) for post, edit in made[:200]]
    spoiled = [
        in_context(post, edit.start, edit.end, draw.choice(UNTRUE[edit.kind]))
        for post, edit in made[200:]
        if edit.kind in UNTRUE
    ]
    write(folder, seed, FACT_QUESTION, real, spoiled[:30])


@app.command()
def score(folder: Path, answers: Path) -> None:
    key = json.loads((folder / "key.json").read_text())
    said = {int(n): letter for n, letter in re.findall(r"(\d+)([gvob])", answers.read_text())}
    letters, spoiled = (
        np.array([said[n] for n in range(len(key["spoiled"]))]),
        np.array(key["spoiled"]),
    )
    real = letters[~spoiled]
    print(f"seed {key['seed']}: {dict(Counter(real.tolist()))}")
    print(f"good or vaguer: {share(np.isin(real, ['g', 'v']))}\nbad: {share(real == 'b')}")
    print(f"spoiled pairs called bad: {(letters[spoiled] == 'b').sum()} of {spoiled.sum()}")


if __name__ == "__main__":
    app()
