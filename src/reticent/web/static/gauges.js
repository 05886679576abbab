import { button, byId, element, fill, percent, row, soft, spoken } from "./dom.js";

const LEANS = 0.6;

function placed(className, from, to) {
  const part = element("div", { className });
  part.style.left = `${100 * from}%`;
  if (to !== undefined) part.style.width = `${100 * (to - from)}%`;
  return part;
}

function gauge(trait, shares, { enough, was, lean, show }) {
  const labels = Object.keys(shares);
  const label = labels.toSorted((a, b) => shares[b] - shares[a])[0];
  const share = shares[label];
  const ends = labels.length === 2 ? labels.map(spoken) : ["another label", spoken(label)];
  const at = (value) => (labels.length === 2 && label === labels[0] ? 1 - value : value);
  const track = element("div", { className: "track", ariaHidden: "true" }, element("div", { className: "even" }));
  const notes = [];
  if (enough) {
    if (lean) track.append(placed("range", ...lean.range.map(at).sort((a, b) => a - b)));
    if (was) track.append(placed("was", at(was[label])));
    track.append(placed("dot", at(share)));
    if (was) notes.push(`Before: ${percent(was[label])} ${spoken(label)}.`);
    notes.push(share < LEANS ? "Near a coin toss." : `A reading this sure is wrong about ${percent(1 - share)} of the time.`);
    if (lean) notes.push(`Three profilers say ${[...new Set(lean.range.map(percent))].join(" to ")}.`);
  }
  const words = lean?.telling.length > 0 && [
    soft(`Toward ${spoken(label)}:`),
    row(lean.telling.map(({ term }) => button(term, () => show(term), "chip"))),
    lean.other_way.length > 0 && soft(`Everyday wording that leans the other way: ${lean.other_way.join(", ")}.`),
  ];
  return element(
    "div",
    { className: "gauge" },
    element("h3", {}, element("span", {}, spoken(trait)), " ", element("span", {}, enough ? `${percent(share)} ${spoken(label)}` : "too short to tell")),
    track,
    element("div", { className: "ends", ariaHidden: "true" }, ends.map((end) => soft(end, "span"))),
    notes.length > 0 && soft(notes.join(" ")),
    words,
  );
}

// `reading` is by trait, then label. `notes` are sentences to put under the gauges.
export function showGauges(reading, { enough, before, leans, show, notes = [] }) {
  const gauges = Object.entries(reading).map(([trait, shares]) => gauge(trait, shares, { enough, was: before?.[trait], lean: leans?.[trait], show }));
  fill(byId("gauges"), gauges, notes.filter(Boolean).map((note) => soft(note)));
}

export function showNoReading() {
  fill(byId("gauges"), soft("A guess at your gender and age appears here as you write. It is how a program would read your style, not what you are."));
}
