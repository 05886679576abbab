"""Findings, edits and readings as a person reads them."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from reticent.cli.terminal import harmless
from reticent.facts.kinds import KINDS as FACT_KINDS
from reticent.results import Check
from reticent.text.edits import Edit, Finding
from reticent.traits.profiler import ENOUGH_WORDS
from reticent.traits.reading import LEANS, Reading, likeliest

_STYLES = {"style": "bold underline yellow", "topic": "bold italic cyan"}
_BRACKETS = {"style": "[]", "topic": "{}"}  # Where there is no colour.
_FACT_STYLE, _FACT_BRACKETS = "bold reverse magenta", "<>"
TOO_SHORT = f"too short to tell (under {ENOUGH_WORDS} words of English)"


def lean(probabilities: dict[str, float]) -> str:
    label, share = likeliest(probabilities)
    return f"{min(share, 0.99):.0%} {label.replace('_', ' ')}"


def interval(figure: dict[str, float] | None) -> str:
    return "{value:.3f} [{low:.3f}, {high:.3f}]".format(**figure) if figure else "none"


def checked(text: str, check: Check, colour: bool, with_history: bool = False) -> Text:
    page = _marked_text(text.rstrip(), check.findings, colour)
    for message in _by_message(check.findings, "disclosure"):
        page.append("\n\nThe passage in « »\n", "bold")
        page.append(f"  {message}")
    page.append("\n")
    if facts := [finding for finding in check.findings if finding.kind in FACT_KINDS]:
        page.append("\nFacts that you state\n", "bold")
        for message, findings in _by_message(facts, *FACT_KINDS).items():
            page.append(f"  {message}\n")
            for entry in _listed(findings, colour):
                page.append_text(Text.assemble("    ", entry, "\n"))
    if check.together:
        page.append(f"\n{harmless(check.together.message)}\n", "bold")
    page.append(f"\nHow a profiler would read this{', with your history' * with_history}\n", "bold")
    for line in _readings(check.traits, check.enough_text):
        page.append(f"  {line}\n")
    for kind in _STYLES:
        for message, findings in _by_message(check.findings, kind).items():
            page.append(f"\n{message}\n", "bold")
            for entry in _listed(findings, colour):
                page.append_text(Text.assemble("  ", entry, "\n"))
    if not any(finding.kind in _STYLES for finding in check.findings):
        page.append("\nNo single word stands out in style.\n")
    page.append("\nSome names and facts are missed, and a story can be known without any.", "dim")
    return page


def difference(text: str, edits: Sequence[Edit]) -> Text:
    """The text with each edit in place, written as `git diff --word-diff` would."""
    page = Text()
    done = 0
    for edit in edits:
        page.append(harmless(text[done : edit.start]))
        page.append(f"[-{harmless(edit.before)}-]", "red")
        if edit.after:
            page.append(f"{{+{harmless(edit.after)}+}}", "green")
        done = edit.end
    return page.append(harmless(text[done:]))


def _marked_text(text: str, findings: Sequence[Finding], colour: bool) -> Text:
    """A disclosure may hold other findings, so it is marked by its ends alone."""
    pieces = []
    for finding in findings:
        start, end = finding.start, finding.end
        if finding.kind == "disclosure":
            pieces += [(at, at, Text(mark, "bold")) for at, mark in ((start, "«"), (end, "»"))]
        else:
            pieces.append((start, end, _marked(finding.text, finding.kind, colour)))
    page, done = Text(), 0
    for start, end, piece in sorted(pieces, key=lambda piece: piece[:2]):
        page.append(harmless(text[done:start]))
        page.append_text(piece)
        done = max(done, end)
    return page.append(harmless(text[done:]))


def _readings(reading: Reading, enough: bool) -> Iterator[str]:
    if not enough:
        yield f"It is {TOO_SHORT}, but short posts add up."
        return
    for trait, probabilities in reading.items():
        unsure = "" if likeliest(probabilities)[1] >= LEANS else " (near a coin toss)"
        yield f"{trait:<7} {lean(probabilities)}{unsure}"


def _marked(words: str, kind: str, colour: bool) -> Text:
    if colour:
        return Text(harmless(words), _STYLES.get(kind, _FACT_STYLE))
    return Text(harmless(words).join(_BRACKETS.get(kind, _FACT_BRACKETS)))


def _by_message(findings: Sequence[Finding], *kinds: str) -> dict[str, list[Finding]]:
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.kind in kinds:
            groups.setdefault(finding.message, []).append(finding)
    return groups


def _listed(findings: Sequence[Finding], colour: bool) -> Iterator[Text]:
    distinct = {(f.text, tuple(f.suggestions)): f for f in findings}.values()
    for finding in distinct:
        if finding.suggestions:
            options = "  |  ".join(
                harmless(s.strip()) or "(leave out)" for s in finding.suggestions
            )
            yield Text.assemble(_marked(finding.text, finding.kind, colour), "  →  ", options)
    if plain := [_marked(f.text, f.kind, colour) for f in distinct if not f.suggestions]:
        yield Text(", ").join(plain)
