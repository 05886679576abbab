// Elements are built from nodes and strings, so that text is never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const button = (label, onclick, className = "") => element("button", { onclick, className }, label);
export const soft = (text, tag = "p") => element(tag, { className: "soft" }, text);
export const row = (...children) => element("p", { className: "row" }, ...children);
export const spoken = (label) => label.replaceAll("_", " ");
export const percent = (share) => `${Math.round(100 * Math.min(Math.max(share, 0.01), 0.99))}%`;

export function fill(parent, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
}

export function announce(message) {
  byId("status").textContent = message;
}
