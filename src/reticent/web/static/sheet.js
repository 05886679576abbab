// The draft. It stays a plain textarea, so the cursor, undo and input methods are the browser's own.
import { byId, element, fill } from "./dom.js";

export const textarea = () => byId("draft");
export const family = ({ kind }) => (["style", "topic", "disclosure"].includes(kind) ? kind : "fact");

let drawn = new Map();

// A block for each line. Those that look as they did are kept, so a long draft is not laid out anew.
export function draw(text, findings) {
  const sheet = byId("marks"), old = Map.groupBy(sheet.children, (block) => block.looks);
  drawn = new Map();
  let start = 0;
  const blocks = text.split("\n").map((line) => {
    const at = start, end = at + line.length;
    start = end + 1;
    const marks = findings
      .filter(({ from, to }) => from < end && to > at)
      .map((finding) => ({ finding, kind: family(finding), from: Math.max(finding.from - at, 0), to: Math.min(finding.to, end) - at }));
    const looks = JSON.stringify([line, marks.map(({ kind, from, to }) => [kind, from, to])]);
    const block = old.get(looks)?.shift() ?? Object.assign(blockFor(line, marks), { looks });
    marks.forEach(({ finding }, number) => drawn.set(finding, block.spans[number]));
    return block;
  });
  for (const unused of [...old.values()].flat()) unused.remove();
  blocks.forEach((block, number) => sheet.children[number] === block || sheet.insertBefore(block, sheet.children[number] ?? null));
  textarea().scrollTop = 0;
}

function blockFor(line, marks) {
  for (const mark of marks) mark.span = element("span", { className: `mark ${mark.kind}` });
  const words = marks.filter(({ kind }) => kind !== "disclosure");
  const between = (from, to) => {
    const pieces = [];
    for (const word of words.filter((each) => each.from >= from && each.to <= to)) {
      fill(word.span, line.slice(word.from, word.to));
      pieces.push(line.slice(from, word.from), word.span);
      from = word.to;
    }
    return [...pieces, line.slice(from, to)];
  };
  const crossing = (at) => words.find((word) => word.from < at && at < word.to);
  const pieces = [];
  let done = 0;
  for (const account of marks.filter(({ kind }) => kind === "disclosure")) {
    const from = Math.max(done, crossing(account.from)?.from ?? account.from);
    const to = crossing(account.to)?.to ?? account.to;
    fill(account.span, between(from, to));
    pieces.push(...between(done, from), account.span);
    done = to;
  }
  // An empty line takes no room without its line break.
  return element("div", { spans: marks.map(({ span }) => span) }, pieces, between(done, line.length), "\n");
}

export const markOf = (finding) => drawn.get(finding);

// As if typed, so that undo takes it back.
export function type(from, to, text) {
  const draft = textarea();
  draft.focus({ preventScroll: true });
  draft.setSelectionRange(from, to);
  if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
    draft.setRangeText(text, from, to, "end");
    draft.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// A new textarea has no undo history from which the draft could come back.
export function wipe() {
  const fresh = textarea().cloneNode();
  fresh.value = "";
  textarea().replaceWith(fresh);
  draw("", []);
  fresh.focus();
}
