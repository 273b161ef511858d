// A preset with the player's changes to it. The server builds the position, and judges it.

import { lookUp } from "../answers.js";
import { ask, Refused } from "../connection.js";
import { h } from "../dom.js";
import { rowsText } from "../words.js";
import { board } from "./board.js";
import { codeEditor } from "./code-editor.js";
import { ENDINGS, radioField, textField } from "./fields.js";

/** The label of each field of a position that can be typed in. @type {Record<string, string>} */
const NUMBER_FIELDS = {
  heaps: "Rows",
  takes: "Allowed takes",
  limit: "Most to take at first",
  k: "Most rows in a move",
  target: "Count to",
  step: "Largest step",
};

/**
 * The numbers in a field, or a sentence on why it has none.
 * @param {string} text
 * @param {string} label
 * @returns {{ numbers: number[], error?: string }}
 */
function readNumbers(text, label) {
  const words = text
    .replace(/(\d)-(?=\d)/g, "$1 ")
    .split(/[\s,;]+/)
    .filter(Boolean);
  const wrong = words.find((word) => !/^(0|[1-9]\d*)$/.test(word) || !Number.isSafeInteger(+word));

  const numbers = words.map(Number);
  if (words.length === 0) return { numbers, error: `Type a number under “${label}”.` };
  if (wrong === undefined) return { numbers };
  if (/^0\d\d$/.test(wrong)) return { numbers, error: "Write a large number as 1000, not 1,000." };
  const problem = /^[1-9]\d*$/.test(wrong) ? "is too large" : "is not a whole number, such as 7";
  return { numbers, error: `Under “${label}”, ${wrong} ${problem}.` };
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

  /**
   * The request that builds the game, or why the fields make none.
   * @returns {{ request: Wire.ClientMessage, error?: string }}
   */
  #read() {
    const { name, position } = this.preset;
    /** @type {Record<string, unknown>} */
    const changes = { ending: this.#edits.ending };
    /** @type {Wire.ClientMessage} */
    const request = { type: "build", preset: name, position, changes };

    if ("code" in this.#edits) changes.code = this.#edits.code;
    for (const [field, value] of Object.entries(position)) {
      if (!(field in NUMBER_FIELDS && field in this.#edits)) continue;
      const label = NUMBER_FIELDS[field];
      const { numbers, error } = readNumbers(this.#edits[field], label);
      if (error) return { request, error };

      const isList = Array.isArray(value);
      if (!isList && numbers.length > 1) return { request, error: `“${label}” is one number.` };
      changes[field] = isList ? numbers : numbers[0];
    }
    return { request };
  }

  /** The game as the fields have it at this moment, whether or not the preview has caught up. */
  async build() {
    const { request, error } = this.#read();
    if (error) throw new Refused(error);
    return ask(request, ["built"]);
  }

  /** Fills in the field for the rows. @param {number[]} heaps */
  setHeaps(heaps) {
    this.#edits.heaps = heaps.join(" ");
  }

  /** The pieces for a form to lay out. */
  draw() {
    const read = this.#read();
    const { answer, error } = read.error ? { error: read.error } : lookUp(read.request, "built");
    if (answer) this.#shown = answer;

    const { position, rules } = this.#shown;
    const hasOwnRows = answer && "heaps" in this.#edits && "heaps" in position;
    return {
      position,
      preview: h("div.preview", board({ position }), h("p", rules)),
      endingField: radioField("The last move", this.#edits, "ending", ENDINGS),
      ruleFields: [
        ...this.#numberFields(),
        "code" in position ? codeEditor(this.#edits, position.code, rules) : null,
      ],
      understood: hasOwnRows && `That is ${rowsText(position.heaps)}.`,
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
