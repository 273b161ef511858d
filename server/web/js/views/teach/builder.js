// Making a set of tasks, and then sending, saving or printing it.

import { forgetAnswers } from "../../answers.js";
import { classHash } from "../../codes.js";
import { ask, Refused } from "../../connection.js";
import { h } from "../../dom.js";
import { toast } from "../../notices.js";
import { button, Confirmation, card, linkButton, twoColumns } from "../../parts/controls.js";
import { checkbox, textField } from "../../parts/fields.js";
import { counted, endingText } from "../../words.js";
import { asNewTask, clearDraft, draft } from "./draft.js";
import { ASKS, Sources } from "./sources.js";

/** What a task asks, and under which ending, in a few words. @param {Wire.DraftTask | Wire.ClassTask} task */
export function askText({ ask: asked, position }) {
  const label = ASKS.find(([value]) => value === asked)?.[1];
  return position ? `${label} · ${endingText(position.ending)}` : "A step of the course";
}

/** @param {string} code @param {boolean} homework */
async function assign(code, homework) {
  const set = {
    tasks: draft.tasks.map(asNewTask),
    title: draft.title.trim() || undefined,
    homework,
  };
  await ask({ type: "assign", class: code, ...set }, ["class"]);
  clearDraft();
  location.hash = `${classHash(code)}/live`;
}

async function save() {
  const title = draft.title.trim();
  if (!title) throw new Refused("Give the set a title, to save it under.");
  await ask({ type: "save_set", title, tasks: draft.tasks.map(asNewTask) }, ["saved_sets"]);
  forgetAnswers();
  toast(`“${title}” is saved. You will find it under Saved.`);
}

/** The game and its ending stay as they were chosen, from one set to the next. */
const sources = new Sources();

class Builder {
  #confirmation = new Confirmation();
  /** They are hidden at first, since the screen may be on the projector. */
  #showsAnswers = false;

  /** @param {string | undefined} code The class that the set is for, if any. */
  draw(code) {
    return twoColumns(sources.draw(), this.#setCard(code));
  }

  /** @param {string | undefined} code */
  #setCard(code) {
    if (draft.tasks.length === 0) {
      return card("The set", h("p.quiet", "It has no task yet. Add one or more."));
    }

    const sendButtons = code && [
      button("Send to the class", () => assign(code, false), { primary: true }),
      button("Set as homework", () => assign(code, true)),
    ];
    const titleForm = /** @type {{ title: string }} */ (draft);
    return card(
      `The set: ${counted(draft.tasks.length, "task")}`,
      h("div.buttons", sendButtons),
      textField("Title, if you like", titleForm, "title"),
      h(
        "div.buttons",
        button("Save", save),
        linkButton("Worksheet", "teach/worksheet", { primary: !code }),
        this.#confirmation.button("Empty it", clearDraft),
      ),
      checkbox("Show the answers", this.#showsAnswers, (shows) => {
        this.#showsAnswers = shows;
      }),
      h(
        "ol.entries",
        draft.tasks.map((task, index) => this.#item(task, index)),
      ),
    );
  }

  /** @param {Wire.DraftTask} task @param {number} index */
  #item(task, index) {
    const props = {
      "aria-label": `Take out task ${index + 1}`,
      onclick: () => draft.tasks.splice(index, 1),
    };
    const text = h(
      "span",
      h("b", `${index + 1}. ${task.title}`),
      h("small", askText(task)),
      this.#showsAnswers && h("small", task.solution),
    );
    return h("li.entry", text, h("button.button", props, "✕"));
  }
}

export function builderView() {
  const builder = new Builder();
  return (/** @type {Wire.Class | undefined} */ known = undefined) => builder.draw(known?.class);
}
