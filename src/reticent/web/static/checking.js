// Keeps the underlines and the panels in step with the draft.
import { showAccount } from "./account.js";
import { closeCard, isOpen, movements, openCard } from "./card.js";
import { announce, button, byId, element, fill, row, spoken } from "./dom.js";
import { showGauges, showNoReading } from "./gauges.js";
import { carried, forServer, locator } from "./offsets.js";
import { ask, Gone, showProblem } from "./server.js";
import { draw, family, markOf, textarea, type } from "./sheet.js";

const PAUSE = 30, RETRY = 3000, LONGEST = 200_000;
const TITLES = { style: "Can be reworded", topic: "Only you can rephrase this", disclosure: "Your own account" };
const FLATTERS = "After suggested changes this reading flatters: a stranger's profiler will have moved less.";

export class Checking {
  text = "";
  findings = [];
  result = null;
  kept = new Set();
  tookSuggestions = false;
  #version = 0; // Of the text and the settings. A reply to an older one is dropped.
  #asking = false;
  #timer = 0;
  #failed = false;
  #said = "";

  constructor(settings, makeVaguer) {
    Object.assign(this, { settings, makeVaguer });
  }

  changed() {
    closeCard();
    const text = textarea().value;
    this.findings = carried(this.findings, this.text, text);
    this.text = text;
    byId("welcome").hidden ||= text.length > 0;
    this.again();
    draw(text, this.#shown());
  }

  again(wait = PAUSE) {
    this.#version++;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), wait);
  }

  reset() {
    Object.assign(this, { text: "", findings: [], result: null, kept: new Set(), tookSuggestions: false });
    this.#version++;
    this.showPanels();
  }

  async #check() {
    if (this.#asking) return;
    const version = this.#version, text = this.text;
    this.#asking = true;
    try {
      if (text.length > LONGEST) throw new Error(`A draft may have ${LONGEST.toLocaleString("en")} characters. For more, use the command line.`);
      const result = text.trim() ? await ask("draft", { text, ...this.settings() }) : null;
      if (this.#failed) showProblem();
      this.#failed = false;
      if (version === this.#version) this.#take(result);
    } catch (error) {
      this.#failed = true;
      showProblem(error.message);
      if (error instanceof Gone && version === this.#version) this.#timer = setTimeout(() => this.#check(), RETRY);
    } finally {
      this.#asking = false;
    }
    if (version !== this.#version) this.#check();
  }

  #take(result) {
    const locate = locator(this.text);
    const same = (a, b) => a.from === b.from && a.to === b.to && a.kind === b.kind;
    const ignored = this.findings.filter((finding) => finding.ignored);
    this.result = result;
    this.findings = (result?.findings ?? [])
      .map((finding) => ({ ...locate(finding), edits: finding.edits.map(locate) }))
      .map((finding) => ({ ...finding, ignored: ignored.some((other) => same(finding, other)) }));
    const open = isOpen() && this.opened;
    draw(this.text, this.#shown());
    if (!byId("writing").hidden) this.showPanels();
    const still = open && this.#shown().find((finding) => same(finding, open));
    if (still) this.open(still, byId("card").contains(document.activeElement));
    else if (!byId("writing").hidden) closeCard();
    byId("marks").dispatchEvent(new Event("fresh"));
    const summary = result ? `${this.#shown().length} underlined. Press F8 to hear each.` : "";
    if (summary !== this.#said) announce((this.#said = summary));
  }

  #shown() {
    return this.findings.filter((finding) => !finding.ignored);
  }

  showPanels() {
    const { result } = this, show = (words) => this.#show(words);
    showAccount({ findings: this.#shown(), together: result?.together }, { show, makeVaguer: this.makeVaguer });
    const release = (words) => { this.kept.delete(words); this.again(0); textarea().focus(); };
    byId("kept").hidden = this.kept.size === 0;
    fill(byId("kept"), element("h2", {}, "Kept until you close the page"), row([...this.kept].map((words) => Object.assign(button(`${words} ×`, () => release(words), "chip"), { ariaLabel: `Stop keeping ${words}` }))));
    if (!result) return showNoReading();
    const notes = [
      ...result.warnings,
      this.settings().token && "Read together with your earlier posts.",
      !result.enough_text && "Short posts add up, so the words still matter.",
      this.tookSuggestions && result.enough_text && FLATTERS,
    ];
    showGauges(result.traits, { enough: result.enough_text, leans: result.leans, show, notes });
  }

  #show(words) {
    if (byId("writing").hidden) return;
    const finding = this.#shown().find((each) => each.text.toLowerCase() === words.toLowerCase());
    if (finding) return this.open(finding, true);
    const escaped = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("'", "['’]");
    const found = new RegExp(/^\p{L}/u.test(words) ? `(?<!\\p{L})${escaped}(?!\\p{L})` : escaped, "iu").exec(this.text);
    if (!found) return;
    textarea().setSelectionRange(found.index, found.index + found[0].length);
    textarea().focus();
  }

  openAtCursor() {
    const { selectionStart: at, selectionEnd } = textarea();
    const here = this.#shown().filter((each) => each.kind !== "disclosure" && each.from <= at && at <= each.to);
    if (here.length && at === selectionEnd) this.open(here.at(-1), false);
  }

  step(by) {
    const all = this.#shown(), at = textarea().selectionStart;
    if (!all.length) return announce("Nothing is underlined.");
    const current = isOpen() ? all.indexOf(this.opened) : -1;
    const nearest = by > 0 ? Math.max(0, all.findIndex((each) => each.from >= at)) : all.findLastIndex((each) => each.to <= at);
    this.open(all.at((current < 0 ? nearest : current + by) % all.length), true);
  }

  open(finding, takeFocus) {
    const { text, result } = this;
    this.opened = finding;
    if (takeFocus) textarea().setSelectionRange(finding.to, finding.to);
    const accept = (edit) => () => {
      this.tookSuggestions ||= finding.kind === "style";
      type(edit.from, edit.to, edit.after);
    };
    const ignore = () => { finding.ignored = true; draw(this.text, this.#shown()); this.showPanels(); };
    const keep = () => { this.kept.add(finding.text); ignore(); this.again(0); };
    const choices = finding.edits.map((edit) => [forServer(text, edit)]);
    const moves = choices.length > 0 && ask("readings", { text, choices, ...this.settings() });
    const name = family(finding) === "fact" ? spoken(finding.kind).replace(/^./, (first) => first.toUpperCase()) : TITLES[finding.kind];
    openCard({
      anchor: markOf(finding),
      title: finding.kind === "disclosure" ? name : `${name}: “${finding.text}”`,
      why: finding.message,
      choices: finding.edits.map((edit) => ({ label: edit.after, choose: accept(edit) })),
      actions: finding.kind === "disclosure" ? [] : [["Ignore", ignore], ["Keep everywhere", keep]],
      moves: moves ? moves.then((after) => movements(result.traits, after)) : null,
      home: textarea(),
      takeFocus,
    });
  }
}
