import { closeCard, isOpen } from "./card.js";
import { Checking } from "./checking.js";
import { announce, button, byId, spoken } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { History } from "./history.js";
import { Revision } from "./revision.js";
import { ask, showProblem } from "./server.js";
import { textarea, type, wipe } from "./sheet.js";

const setup = await ask("setup").catch((error) => {
  showProblem(error.message);
  return { traits: {}, largest_export: 0 };
});
const settings = () => ({ strength: byId("strength").value, keep: [...checking.kept], token: earlier.token });
const checking = new Checking(settings, () => rewrite(true));
const earlier = new History(setup.largest_export, () => checking.again(0));
let revision = null;

function show(view) {
  closeCard();
  if (view !== "revision") {
    revision?.close();
    revision = null;
    checking.showPanels();
  }
  for (const id of ["writing", "revision", "report"]) byId(id).hidden = id !== view;
  if (view !== "writing") byId("account").hidden = true;
  (view === "writing" ? textarea() : byId(`${view}-title`)).focus();
}

async function rewrite(factsOnly) {
  const text = textarea().value;
  if (!text.trim()) return showProblem("Write or paste something first.");
  const facts = factsOnly || byId("vaguer").checked ? "generalise" : "keep";
  const options = { ...settings(), ...(factsOnly ? {} : JSON.parse(byId("target").value)), facts };
  byId("rewrite").textContent = "Rewriting…";
  try {
    const result = await ask("revision", { text, ...options });
    if (text !== textarea().value) return;
    showProblem();
    revision?.close();
    revision = new Revision(text, result, options, factsOnly);
    byId("copy").textContent = "Copy the result";
    show("revision");
  } catch (error) {
    showProblem(error.message);
  } finally {
    byId("rewrite").textContent = "Rewrite";
  }
}

function adopt() {
  const { rewritten, changesStyle } = revision;
  checking.tookSuggestions ||= changesStyle;
  show("writing");
  type(0, textarea().value.length, rewritten);
}

async function copy() {
  try {
    await navigator.clipboard.writeText(revision.rewritten);
    byId("copy").textContent = "Copied";
    announce("Copied. It stays on the clipboard until you copy something else.");
  } catch {
    showProblem("The browser would not copy. Choose “Use it as my draft”, and copy it from there.");
  }
}

function clear() {
  closeCard();
  wipe();
  checking.reset();
  earlier.remove();
  showProblem();
  show("writing");
  announce("The page is clear.");
}

function addTargets() {
  const names = Object.keys(setup.traits);
  const add = (label, options) => byId("target").append(new Option(label, JSON.stringify(options)));
  for (const name of names) add(`neutral in ${spoken(name)}`, { traits: [name] });
  add(`neutral in ${names.length === 2 ? "both" : "all"}`, { traits: names });
  add("mixed, by paragraph", { target: "mixed" });
  for (const name of names) for (const target of setup.traits[name]) add(spoken(target), { target, traits: [name] });
}

function onKey(event) {
  if (event.key === "F9") clear();
  else if (event.key === "F8" && !byId("writing").hidden) checking.step(event.shiftKey ? -1 : 1);
  else if (event.key === "Escape" && isOpen()) closeCard();
  else return;
  event.preventDefault();
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop" && event.dataTransfer.files.length) earlier.add(event.dataTransfer.files[0]);
}

addTargets();
for (const [name, text] of Object.entries(EXAMPLES)) byId("examples").append(button(name, () => type(0, textarea().value.length, text), "chip"));
byId("sheet").addEventListener("input", () => checking.changed());
byId("sheet").addEventListener("click", () => checking.openAtCursor());
byId("strength").onchange = () => checking.again(0);
byId("export").onchange = ({ target }) => target.files.length && earlier.add(target.files[0]);
const clicks = {
  clear, copy, adopt,
  rewrite: () => rewrite(false),
  back: () => show("writing"),
  "close-report": () => show("writing"),
  "show-report": () => show("report"),
  "drop-history": () => { earlier.remove(); show("writing"); },
};
for (const [id, act] of Object.entries(clicks)) byId(id).onclick = act;
addEventListener("keydown", onKey);
addEventListener("pointerdown", (event) => byId("card").contains(event.target) || closeCard());
for (const name of ["dragover", "dragleave", "drop"]) addEventListener(name, onDrag);
// Otherwise the Back button could bring the draft to someone else.
addEventListener("pagehide", clear);
checking.showPanels();
checking.changed();
textarea().focus();
document.body.classList.add("ready");
