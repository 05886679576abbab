// The small card that says why, under an underline or an edit.
import { button, byId, element, fill, percent, row, soft, spoken } from "./dom.js";

const card = byId("card");
let opened = null;

// Each choice is { label, choose }. `moves` resolves to a line for each.
export function openCard({ anchor, title, why, choices, actions, moves, home, takeFocus }) {
  closeCard();
  opened = { anchor, home };
  const notes = choices.map(() => soft("", "span"));
  const acting = (act) => () => { closeCard(); act(); };
  fill(
    card,
    element("h2", { id: "card-title" }, title),
    element("p", { id: "card-why" }, why),
    choices.map(({ label, choose }, at) => button([element("strong", {}, label.trim() || "(leave it out)"), notes[at]], acting(choose), "choice")),
    row(actions.map(([label, act]) => button(label, acting(act))), button("Close", closeCard)),
  );
  card.hidden = false;
  anchor.classList.add("open");
  const box = [...anchor.getClientRects()].at(-1);
  const left = Math.min(box.left, document.documentElement.clientWidth - card.offsetWidth - 12);
  card.style.left = `${scrollX + Math.max(left, 12)}px`;
  card.style.top = `${scrollY + box.bottom + 8}px`;
  if (takeFocus) {
    card.scrollIntoView({ block: "center" });
    card.querySelector("button").focus();
  }
  moves?.then((lines) => lines.forEach((line, at) => (notes[at].textContent = line)), () => {});
}

export function closeCard() {
  if (!opened) return;
  const { anchor, home } = opened;
  opened = null;
  anchor.classList.remove("open");
  if (card.contains(document.activeElement)) home.focus({ preventScroll: true });
  card.hidden = true;
  card.replaceChildren();
}

export const isOpen = () => opened !== null;

// A line for each of `afters`, all on the trait that they move most.
export function movements(before, afters) {
  const leans = Object.entries(before).map(([trait, shares]) => {
    const [label, share] = Object.entries(shares).sort((a, b) => b[1] - a[1])[0];
    const moves = afters.map((after) => after[trait][label] - share);
    return { label: spoken(label), share, moves, most: Math.max(...moves.map(Math.abs)) };
  });
  const { label, share, moves } = leans.sort((a, b) => b.most - a.most)[0];
  return moves.map((by) => {
    if (Math.abs(by) >= 0.015) return `${label}: ${percent(share)} → ${percent(share + by)}`;
    return Math.abs(by) < 0.0005 ? "barely moves it" : `${label}: ${by < 0 ? "−" : "+"}${(100 * Math.abs(by)).toFixed(1)} points`;
  });
}
