// Choosing a move on a board, seeing it, and then confirming it.

import { h } from "../dom.js";
import { isWithin } from "../ranges.js";
import { capitalised, moveText } from "../words.js";
import { board } from "./board.js";
import { button } from "./controls.js";
import { checkbox, plainOptions, selectField } from "./fields.js";

/** @typedef {(move: Wire.Move) => Promise<unknown>} Send */

/** The ranges as each game of a sum has them. @param {Wire.MoveRange[]} ranges */
const shapesOf = (ranges) => ranges.map((range) => ("part" in range ? range.move : range));

/**
 * The chosen take from both heaps, if that is legal.
 * @param {Wire.Move | undefined} chosen
 * @param {Wire.MoveRange[]} ranges
 */
function fromBothHeaps(chosen, ranges) {
  if (!chosen || !("take" in chosen)) return undefined;
  const { take } = chosen;
  const isLegal = ranges.some((range) => "both" in range && isWithin(range.take, take));
  return isLegal ? { both: true, take } : undefined;
}

export class Picker {
  /** @type {Wire.Move | undefined} */
  chosen;
  #wantsBoth = false;
  /** How many pins the player wants to knock down, or nothing for any number. */
  #form = { pins: "" };
  #isSending = false;
  #turn = "";

  /** Forgets the choice whenever the turn changes. @param {unknown} turn Anything that names it. */
  setTurn(turn) {
    const name = JSON.stringify(turn);
    if (name === this.#turn) return;
    this.#turn = name;
    this.chosen = undefined;
    this.#wantsBoth = false;
    this.#form.pins = "";
  }

  /** @param {Wire.Move} [move] */
  #choose(move) {
    if (!this.#isSending) this.chosen = move;
  }

  /** @param {Send} send */
  async #play(send) {
    if (!this.chosen || this.#isSending) return;
    this.#isSending = true;
    try {
      await send(this.chosen);
    } finally {
      this.#isSending = false;
    }
  }

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {Wire.MoveRange[]} ranges The legal moves, which are none off turn.
   * @param {Send} send
   */
  draw(scene, ranges, send) {
    /** @type {import("./scene.js").Selector} */
    const selector = {
      ranges,
      wantsBoth: this.#wantsBoth,
      pinCount: Number(this.#form.pins),
      choose: (move) => this.#choose(move),
      play: () => this.#play(send),
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key === "Escape") this.#choose(undefined);
    };

    const prompt = ranges.length > 0 ? "Tap the board to choose a move" : "Wait…";
    const label = this.chosen ? capitalised(moveText(this.chosen)) : prompt;
    const disabled = !this.chosen || this.#isSending;
    return h(
      "div.picker",
      { onkeydown },
      board({ ...scene, chosen: this.chosen, selector }),
      h(
        "div.confirm",
        { class: disabled && "unready" },
        this.#bothCheckbox(ranges),
        this.#pinCountField(ranges),
        button(label, selector.play, { primary: true, disabled }),
      ),
    );
  }

  /** @param {Wire.MoveRange[]} ranges */
  #bothCheckbox(ranges) {
    if (!shapesOf(ranges).some((range) => "both" in range)) return null;
    return checkbox("Both rows", this.#wantsBoth, (wantsBoth) => {
      this.#wantsBoth = wantsBoth;
      this.#choose(wantsBoth ? fromBothHeaps(this.chosen, ranges) : undefined);
    });
  }

  /** @param {Wire.MoveRange[]} ranges */
  #pinCountField(ranges) {
    const counts = new Set(shapesOf(ranges).flatMap((range) => ("at" in range ? range.take : [])));
    if (counts.size < 2) return null;

    const options = plainOptions([...counts].sort((one, other) => one - other));
    const field = selectField("Pins", this.#form, "pins", [["", "Any"], ...options]);
    return h("div.pin-count", { onchange: () => this.#choose(undefined) }, field);
  }
}
