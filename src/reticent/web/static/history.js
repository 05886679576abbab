// An export, as the history for new drafts and as a report.
import { announce, byId, element } from "./dom.js";
import { ask, showProblem } from "./server.js";

const INVITATION = "A profiler reads all that you have posted. Drop your X, Reddit or Mastodon export here to see its report, and to judge new drafts with it.";

export class History {
  token = null;
  #turn = 0;

  constructor(largest, changed) {
    Object.assign(this, { largest, changed });
    this.#show(INVITATION);
  }

  async add(file) {
    if (file.size > this.largest) {
      return showProblem(`${file.name} is over ${this.largest / 1e6} MB. Take out of it just tweets.js, comments.csv or outbox.json, and drop that.`);
    }
    this.remove();
    showProblem();
    const turn = this.#turn;
    this.#show("Reading the file…");
    try {
      const { token, posts } = await ask("history", file);
      if (turn !== this.#turn) return void ask("forget", { token });
      this.token = token;
      this.changed();
      const loaded = `${posts.toLocaleString("en")} earlier ${posts === 1 ? "post is" : "posts are"} read with your draft.`;
      this.#show(`${loaded} The report is on its way; thousands of posts take minutes.`);
      const { page } = await ask("report", file);
      if (turn !== this.#turn) return;
      const frame = element("iframe", { title: "The report on your earlier posts" });
      frame.setAttribute("sandbox", "");
      byId("report-page").replaceChildren(Object.assign(frame, { srcdoc: page }));
      this.#show(loaded);
      announce("The report on your earlier posts is ready.");
    } catch (error) {
      if (turn !== this.#turn) return;
      this.remove();
      showProblem(error.message);
    }
  }

  remove() {
    this.#turn++;
    ask("forget", { token: this.token }).catch(() => {});
    this.token = null;
    byId("export").value = "";
    byId("report-page").replaceChildren();
    this.#show(INVITATION);
    this.changed();
  }

  #show(state) {
    byId("history-state").textContent = state;
    byId("drop-history").hidden = !this.token;
    byId("show-report").hidden = !byId("report-page").firstChild;
  }
}
