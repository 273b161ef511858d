// The form that sets up any position on the analysis board.

import { presets } from "../answers.js";
import { Refused } from "../connection.js";
import { h } from "../dom.js";
import { errorMessage, submitButton } from "./controls.js";
import { selectField, textField } from "./fields.js";
import { PresetEditor } from "./preset-editor.js";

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
  #form = { preset: "", json: "" };
  /** @type {PresetEditor | undefined} */
  #editor;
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
    const all = presets();
    const preset = all.find(({ name }) => name === this.#form.preset) ?? all[0];
    if (!preset) return null;
    this.#form.preset = preset.name;
    if (this.#editor?.preset.name !== preset.name) this.#editor = new PresetEditor(preset);

    const editor = this.#editor;
    const { endingField, numberFields, understood, error } = editor.draw();
    /** @type {import("./fields.js").Option[]} */
    const options = all.map(({ name, title }) => [name, title]);
    return h(
      "form.stack",
      { onsubmit: async () => setUp((await editor.build()).position) },
      h("div.fields", selectField("Game", this.#form, "preset", options), numberFields),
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
