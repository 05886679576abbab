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

// How far the trait that moves most does so.
export function movement(before, after) {
  const moves = Object.keys(before).map((trait) => {
    const [label, share] = Object.entries(before[trait]).sort((a, b) => b[1] - a[1])[0];
    return { label, share, by: 100 * (after[trait][label] - share) };
  });
  const { label, share, by } = moves.sort((a, b) => Math.abs(b.by) - Math.abs(a.by))[0];
  if (Math.abs(by) < 0.05) return "moves the reading very little";
  const size = Math.abs(by).toFixed(1);
  return Math.abs(by) < 1.5
    ? `${size} points ${by < 0 ? "less" : "more"} ${spoken(label)}`
    : `${spoken(label)} ${percent(share)} → ${percent(share + by / 100)}`;
}
