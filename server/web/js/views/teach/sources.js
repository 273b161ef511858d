// The ways to add tasks to a set: a board, pasted text, a deal, a lesson, or a saved set.

import { forgetAnswers, lookUp, presets } from "../../answers.js";
import { ask, Refused } from "../../connection.js";
import { h } from "../../dom.js";
import { Confirmation, errorMessage, submitButton } from "../../parts/controls.js";
import {
  plainOptions,
  radioField,
  selectField,
  textField,
  variantField,
} from "../../parts/fields.js";
import { addSetToDraft, addToDraft } from "./draft.js";
import { GameChooser } from "./game-chooser.js";
import { textSource } from "./text-source.js";

/** @import { Option } from "../../parts/fields.js" */

/** @type {Option[]} */
const SOURCES = [
  ["board", "Board"],
  ["paste", "Paste"],
  ["deal", "Deal"],
  ["lesson", "Lesson"],
  ["saved", "Saved"],
];

/** @type {Option[]} */
export const ASKS = [
  ["winning_move", "Find a winning move"],
  ["who_wins", "Say who wins"],
  ["beat_computer", "Beat the computer"],
];

const lessons = () => lookUp({ type: "course" }, "course").answer?.lessons ?? [];

export class Sources {
  #form = {
    source: "board",
    ask: "winning_move",
    text: "",
    variant: "nim",
    level: "1",
    count: "5",
    lesson: "0",
    saved: "",
  };
  #chooser = new GameChooser();
  #confirmation = new Confirmation();
  /** Why the latest tasks could not be added. It stays up while they are mended. */
  #error = "";

  draw() {
    const onchange = () => {
      this.#error = "";
    };
    return h(
      "form.card.sources",
      { onsubmit: () => this.#submit(), onchange },
      radioField("Take tasks from", this.#form, "source", SOURCES),
      h("div.stack", { key: this.#form.source }, this.#fields()),
      h(
        "div.submit",
        errorMessage(this.#error),
        submitButton("Add to the set", { primary: false }),
      ),
    );
  }

  #fields() {
    const form = this.#form;
    const askField = radioField("The task", form, "ask", ASKS);
    const numbers = { type: "number", min: 1, required: true };

    switch (form.source) {
      case "board":
        return [this.#chooser.draw({ hasBoard: true }), askField];
      case "paste":
        return [
          textSource("Positions, one a line", form, "3 5 7\n1 2 3"),
          this.#chooser.draw({ hasBoard: false }),
          askField,
        ];
      case "deal": {
        const level = textField("Level, where 1 is the easiest", form, "level", numbers);
        const count = textField("How many", form, "count", numbers);
        return [h("div.fields", variantField(form, presets()), level, count), askField];
      }
      case "lesson": {
        /** @type {Option[]} */
        const options = lessons().map(({ title }, index) => [`${index}`, `${index + 1}. ${title}`]);
        return selectField("A lesson of the course", form, "lesson", options);
      }
      default:
        return this.#savedFields();
    }
  }

  #savedFields() {
    const form = this.#form;
    const titles = lookUp({ type: "saved_sets" }, "saved_sets").answer?.titles ?? [];
    if (!titles.includes(form.saved)) form.saved = titles[0] ?? "";
    if (titles.length === 0) return h("p.quiet", "You have saved no set yet.");

    const remove = () =>
      ask({ type: "delete_set", title: form.saved }, ["saved_sets"]).then(forgetAnswers);
    return [
      selectField("A set that you have saved", form, "saved", plainOptions(titles)),
      this.#confirmation.button("Delete this saved set", remove),
    ];
  }

  async #submit() {
    try {
      await this.#add();
      this.#error = "";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#error = error.message;
    }
  }

  async #add() {
    const form = this.#form;
    const asked = /** @type {Wire.TaskAsk} */ (form.ask);

    switch (form.source) {
      case "board":
        return addToDraft({
          source: "tasks",
          tasks: [{ ask: asked, position: await this.#chooser.position() }],
        });
      case "paste":
        await addToDraft({
          source: "text",
          text: form.text,
          position: await this.#chooser.position(),
          ask: asked,
        });
        form.text = "";
        return;
      case "deal": {
        const deal = {
          variant: form.variant,
          level: Number(form.level),
          count: Number(form.count),
        };
        return addToDraft({ source: "deal", ...deal, ask: asked });
      }
      case "lesson": {
        const lesson = lessons().at(Number(form.lesson));
        if (!lesson) throw new Refused("The lessons have not come yet. Try again.");
        return addSetToDraft(
          lesson.title,
          lesson.steps.map(({ step }) => ({ ask: "lesson", step })),
        );
      }
      default: {
        if (!form.saved) return;
        const { title, tasks } = await ask({ type: "saved_set", title: form.saved }, ["saved_set"]);
        return addSetToDraft(title, tasks);
      }
    }
  }
}
