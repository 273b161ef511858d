// The form that sets up any position on the analysis board.

import { Refused } from "../connection.js";
import { h } from "../dom.js";
import { errorMessage, submitButton } from "./controls.js";
import { textField } from "./fields.js";
import { PresetPicker } from "./preset-picker.js";

/** @typedef {(position: Wire.Position) => unknown} SetUp */

/** @param {string} text @returns {Wire.Position} */
function readJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused("That is not JSON. Check its brackets, commas and quotation marks.");
  }
}

export class PositionForm {
  #picker = new PresetPicker();
  #form = { json: "" };
  /** The position that the field for JSON was last filled from. */
  #shownJson = "";

  /** @param {Wire.Position} start The position that is set up now. @param {SetUp} setUp */
  draw(start, setUp) {
    return h(
      "details.card",
      h("summary", "Set up another position"),
      this.#fromPreset(setUp),
      this.#fromJson(start, setUp),
    );
  }

  /** @param {SetUp} setUp */
  #fromPreset(setUp) {
    const editor = this.#picker.editor();
    if (!editor) return null;

    const { endingField, ruleFields, understood, error } = editor.draw();
    return h(
      "form.stack",
      { onsubmit: async () => setUp(await this.#picker.position()) },
      h("div.fields", this.#picker.field(), ruleFields),
      endingField,
      understood && h("p.quiet", understood),
      errorMessage(error),
      submitButton("Set up"),
    );
  }

  /** Only this can change the games of a sum. @param {Wire.Position} start @param {SetUp} setUp */
  #fromJson(start, setUp) {
    const json = JSON.stringify(start);
    if (json !== this.#shownJson) this.#form.json = json;
    this.#shownJson = json;
    return h(
      "form.stack",
      { onsubmit: () => setUp(readJson(this.#form.json)) },
      textField("Or edit the position as JSON", this.#form, "json", { spellcheck: "false" }),
      submitButton("Set up from JSON", { primary: false }),
    );
  }
}
