// A list of the presets, and the editor of the one that is picked.

import { presets } from "../answers.js";
import { Refused } from "../connection.js";
import { selectField } from "./fields.js";
import { PresetEditor } from "./preset-editor.js";

export class PresetPicker {
  #form;
  /** @type {PresetEditor | undefined} */
  #editor;

  /** @param {import("./fields.js").Form} [form] Its `preset` is the name of the one that is picked. */
  constructor(form = { preset: "" }) {
    this.#form = form;
  }

  /** There is none until the presets have come. Edits are forgotten when another is picked. */
  editor() {
    const all = presets();
    const preset = all.find(({ name }) => name === this.#form.preset) ?? all[0];
    if (preset && this.#editor?.preset.name !== preset.name) {
      this.#form.preset = preset.name;
      this.#editor = new PresetEditor(preset);
    }
    return this.#editor;
  }

  /** The position as the fields have it at this moment. */
  async position() {
    const editor = this.editor();
    if (!editor) throw new Refused("The games have not come yet. Try again.");
    return (await editor.build()).position;
  }

  field() {
    /** @type {import("./fields.js").Option[]} */
    const options = presets().map(({ name, title }) => [name, title]);
    return selectField("Game", this.#form, "preset", options);
  }
}
