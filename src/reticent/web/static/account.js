// The facts in a draft, gathered in one place, and a word to someone who tells of abuse.
import { button, byId, element, fill, row, soft } from "./dom.js";
import { family } from "./sheet.js";

const SHOWN = 30;

export function showAccount({ findings, together }, { show, makeVaguer }) {
  const facts = [...new Map(findings.filter((each) => family(each) === "fact").map((each) => [each.text.toLowerCase(), each])).values()];
  const discloses = findings.some((finding) => finding.kind === "disclosure");
  const panel = byId("account");
  panel.hidden = !discloses && facts.length === 0;
  panel.classList.toggle("gentle", discloses);
  fill(panel, !panel.hidden && [
    element("h2", { id: "account-title" }, discloses ? "This reads as something that happened to you" : "Facts about you"),
    discloses && element("p", {}, "If it did, we are sorry. It is yours to tell, and nothing here will soften it. Take your time."),
    discloses && soft(facts.length ? "These details could lead someone to you:" : "No identifying detail was found, but some are always missed."),
    row(facts.slice(0, SHOWN).map((fact) => button(fact.text, () => show(fact.text), "chip")), facts.length > SHOWN && soft(`and ${facts.length - SHOWN} more`, "span")),
    together && soft(together.message),
    facts.length > 0 && row(button("Make these vaguer", makeVaguer, "primary")),
  ]);
}
