// A preset with the player's changes to it. The server builds the position, and judges it.

import { lookUp } from "../answers.js";
import { ask } from "../connection.js";
import { h } from "../dom.js";
import { board } from "./board.js";
import { ENDINGS, radioField, textField } from "./fields.js";

/** The label of each field of a position that can be typed in. */
const NUMBER_FIELDS = {
  heaps: "Rows",
  takes: "Allowed takes",
  limit: "Most to take at first",
  k: "Most rows in a move",
  target: "Count to",
  step: "Largest step",
};

/**
 * The numbers in a field. Anything else, such as `-3` or the `000` of `1,000`, stays as it was
 * typed, for the server to refuse. So does a number too large to keep its digits.
 * @param {string} text
 */
function readNumbers(text) {
  const words = text
    .replace(/(\d)-(?=\d)/g, "$1 ")
    .split(/[\s,;]+/)
    .filter(Boolean);
  const isNumber = (/** @type {string} */ word) =>
    /^(0|[1-9]\d*)$/.test(word) && Number.isSafeInteger(Number(word));
  return words.map((word) => (isNumber(word) ? Number(word) : word));
}

export class PresetEditor {
  /** The ending, and the fields that the player has typed in. @type {import("./fields.js").Form} */
  #edits;
  /**
   * The latest game that the server has built. It stays up until another is accepted.
   * @type {{ position: Wire.Position, rules: string }}
   */
  #shown;

  /** @param {Wire.Preset} preset */
  constructor(preset) {
    this.preset = preset;
    this.#edits = { ending: preset.position.ending };
    this.#shown = preset;
  }

  /** @returns {Wire.ClientMessage} */
  #request() {
    const { name, position } = this.preset;
    /** @type {Record<string, unknown>} */
    const changes = { ending: this.#edits.ending };

    for (const [field, value] of Object.entries(position)) {
      if (!(field in NUMBER_FIELDS && field in this.#edits)) continue;
      const text = this.#edits[field];
      const numbers = readNumbers(text);
      if (Array.isArray(value)) changes[field] = numbers;
      else changes[field] = numbers.length === 1 ? numbers[0] : text;
    }
    return { type: "build", preset: name, position, changes };
  }

  /** The game as the fields have it at this moment, whether or not the preview has caught up. */
  build() {
    return ask(this.#request(), ["built"]);
  }

  /** The pieces for a form to lay out. */
  draw() {
    const { answer, error } = lookUp(this.#request(), "built");
    if (answer) this.#shown = answer;

    const { position, rules } = this.#shown;
    return {
      preview: h("div.preview", board({ position }), h("p", rules)),
      endingField: radioField("The last move", this.#edits, "ending", ENDINGS),
      numberFields: this.#numberFields(),
      error,
    };
  }

  /** A field that has not been typed in shows what the server has made of it. */
  #numberFields() {
    /** @type {Record<string, unknown>} */
    const built = this.#shown.position;
    return Object.entries(NUMBER_FIELDS).map(([name, label]) => {
      if (!(name in built)) return null;
      const value = this.#edits[name] ?? [built[name]].flat().join(" ");
      return textField(label, this.#edits, name, { value });
    });
  }
}
