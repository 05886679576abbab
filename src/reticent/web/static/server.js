import { byId } from "./dom.js";

const GONE = "reticent has stopped, so the underlines are not up to date. Your draft is still here: copy it, or run “reticent serve” again.";

export class Gone extends Error {}

export function showProblem(message = "") {
  if (byId("problem").textContent !== message) byId("problem").textContent = message;
}

// `body` is JSON, or a File, which goes as it is.
export async function ask(route, body) {
  const request = body instanceof File
    ? { method: "POST", body, headers: { "X-File-Name": encodeURIComponent(body.name) } }
    : body && { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" }, keepalive: route === "forget" };
  let response, answer;
  try {
    response = await fetch(`editor/${route}`, request);
    answer = await response.json();
  } catch {
    throw new Gone(GONE);
  }
  if (!response.ok) throw new Error(answer.error);
  if (byId("problem").textContent === GONE) showProblem();
  return answer;
}
