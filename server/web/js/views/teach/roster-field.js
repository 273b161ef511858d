// The field for a list of pupils. The server finds the names in it.

import { lookUp } from "../../answers.js";
import { ask } from "../../connection.js";
import { h } from "../../dom.js";
import { errorMessage } from "../../parts/controls.js";
import { counted } from "../../words.js";
import { textSource } from "./text-source.js";

export class RosterField {
  #form = { text: "" };
  /** The names that were last found. They stay up while the next are on their way. @type {string[]} */
  #shown = [];

  /** The names in the field at this moment. */
  async names() {
    const { text } = this.#form;
    return text.trim() ? (await ask({ type: "read_roster", text }, ["names"])).names : [];
  }

  clear() {
    this.#form.text = "";
  }

  /** @param {string} label */
  draw(label) {
    const { text } = this.#form;
    const { answer, error } = text.trim() ? lookUp({ type: "read_roster", text }, "names") : {};
    if (answer || error || !text.trim()) this.#shown = answer?.names ?? [];

    const found = this.#shown.map((name) => h("li.chip", h("bdi", name)));
    return h(
      "div.stack",
      textSource(label, this.#form, "One name a line, or rows from a spreadsheet"),
      errorMessage(error),
      found.length > 0 &&
        h(
          "div",
          h("p.quiet", { role: "status" }, `${counted(found.length, "name")}:`),
          h("ul.chips", found),
        ),
    );
  }
}
