// The draft. It stays a plain textarea, so the cursor, undo and input methods are the browser's own.
import { byId, element, fill } from "./dom.js";

export const textarea = () => byId("draft");
export const family = ({ kind }) => (["style", "topic", "disclosure"].includes(kind) ? kind : "fact");

let drawn = new Map();

export function draw(text, findings) {
  drawn = new Map();
  const mark = (finding, ...children) => {
    drawn.set(finding, element("span", { className: `mark ${family(finding)}` }, ...children));
    return drawn.get(finding);
  };
  const words = findings.filter((finding) => finding.kind !== "disclosure");
  const between = (from, to) => {
    const pieces = [];
    for (const finding of words.filter((each) => each.from >= from && each.to <= to)) {
      pieces.push(text.slice(from, finding.from), mark(finding, text.slice(finding.from, finding.to)));
      from = finding.to;
    }
    return [...pieces, text.slice(from, to)];
  };
  const pieces = [];
  let done = 0;
  for (const account of findings.filter((finding) => finding.kind === "disclosure")) {
    const crossing = (at) => words.find((word) => word.from < at && at < word.to);
    const from = Math.max(done, crossing(account.from)?.from ?? account.from);
    const to = crossing(account.to)?.to ?? account.to;
    pieces.push(between(done, from), mark(account, between(from, to)));
    done = to;
  }
  // A last, empty line takes no room unless something follows it.
  fill(byId("marks"), ...pieces, between(done, text.length), "\n");
  textarea().scrollTop = 0;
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
