// A list of the presets, and the editor of the one that is picked.

import { presets } from "../answers.js";
import { selectField } from "./fields.js";
import { PresetEditor } from "./preset-editor.js";

export class PresetPicker {
  #form = { preset: "" };
  /** @type {PresetEditor | undefined} */
  #editor;

  /** There is none until the presets have come. */
  editor() {
    const all = presets();
    const preset = all.find(({ name }) => name === this.#form.preset) ?? all[0];
    if (preset && this.#editor?.preset.name !== preset.name) {
      this.#form.preset = preset.name;
      this.#editor = new PresetEditor(preset);
    }
    return this.#editor;
  }

  field() {
    /** @type {import("./fields.js").Option[]} */
    const options = presets().map(({ name, title }) => [name, title]);
    return selectField("Game", this.#form, "preset", options);
  }
}
