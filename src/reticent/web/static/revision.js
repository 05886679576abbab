// A rewrite beside its original. Each edit can be refused or swapped, and the gauges follow.
import { movements, openCard } from "./card.js";
import { announce, byId, element, fill } from "./dom.js";
import { showGauges } from "./gauges.js";
import { locator } from "./offsets.js";
import { ask, showProblem } from "./server.js";

const BY_EYE = "Some names and facts are missed. Look for nicknames, pets, events, and anything that only a few people know.";
const CAVEAT = "A profiler trained on rewritten text can still do better.";

export class Revision {
  #latest = 0;

  // With `factsOnly`, the edits of style are left out.
  constructor(text, result, settings, factsOnly) {
    Object.assign(this, { text, result, settings, closed: false });
    this.edits = result.edits
      .filter((edit) => !factsOnly || edit.kind !== "style")
      .map(locator(text))
      .map((edit) => ({ ...edit, options: [edit.after, ...edit.swaps].filter((option) => option !== edit.before) }));
    const review = settings.facts === "generalise" ? [...result.review, BY_EYE] : ["Names, places and other facts are unchanged."];
    fill(byId("review"), [...result.warnings, ...review].map((line) => element("li", {}, line)));
    this.#draw();
  }

  get rewritten() {
    return this.#woven((edit) => edit.after).join("");
  }

  get changesStyle() {
    return this.#made().some((edit) => edit.kind === "style");
  }

  close() {
    this.closed = true;
    for (const id of ["before", "after", "review"]) byId(id).replaceChildren();
  }

  #made(edits = this.edits) {
    return edits.filter((edit) => edit.after !== edit.before).map(({ kind, start, end, before, after }) => ({ kind, start, end, before, after }));
  }

  #woven(inPlace) {
    let done = 0;
    const pieces = this.edits.flatMap((edit) => [this.text.slice(done, edit.from), inPlace(edit, (done = edit.to))]);
    return [...pieces, this.text.slice(done)];
  }

  #draw() {
    fill(byId("before"), this.#woven((edit) => (edit.after === edit.before ? edit.before : element("del", {}, edit.before))));
    fill(byId("after"), this.#woven((edit) => this.#control(edit)));
    const count = this.#made().length;
    byId("revision-count").textContent = this.edits.length
      ? `${count} ${count === 1 ? "change" : "changes"}. Choose one to refuse or swap it. Some will read oddly, so read the result.`
      : "Nothing could be changed safely. The words that tell are yours to rephrase.";
    this.#read();
  }

  // A span, since a button cannot break across lines.
  #control(edit) {
    const refused = edit.after === edit.before;
    const label = refused ? `${edit.before}, kept` : `${edit.after || "left out"}, was ${edit.before}`;
    edit.node = element("span", { className: `edit${refused ? " refused" : ""}`, role: "button", tabIndex: 0, ariaLabel: label, ariaHasPopup: "dialog" }, edit.after || "‸");
    edit.node.onclick = () => this.#open(edit);
    edit.node.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#open(edit);
    };
    return edit.node;
  }

  #open(edit) {
    const set = (after) => () => {
      edit.after = after;
      this.#draw();
      edit.node.focus();
    };
    const options = edit.options.filter((option) => option !== edit.after);
    const choices = [edit.after, ...options].map((after) => this.#made(this.edits.map((each) => (each === edit ? { ...each, after } : each))));
    const refused = edit.after === edit.before;
    openCard({
      anchor: edit.node,
      title: refused ? `Kept: “${edit.before}”` : `Was: “${edit.before}”`,
      why: options.length ? "You could use:" : "There is no other suggestion here.",
      choices: options.map((option) => ({ label: option, choose: set(option) })),
      actions: refused ? [] : [["Refuse this change", set(edit.before)]],
      moves: this.#ask(choices).then(([now, ...others]) => movements(now, others)),
      home: edit.node,
      takeFocus: true,
    });
  }

  #ask(choices) {
    return ask("readings", { text: this.text, choices, ...this.settings });
  }

  async #read() {
    const turn = ++this.#latest;
    try {
      const [after] = await this.#ask([this.#made()]);
      if (turn !== this.#latest || this.closed) return;
      showGauges(after, { enough: this.result.enough_text, before: this.result.before, notes: [CAVEAT] });
      announce([...byId("gauges").querySelectorAll("h3")].map((heading) => heading.textContent).join(". "));
    } catch (error) {
      showProblem(error.message);
    }
  }
}
