// Choosing a move on a board, seeing it, and then confirming it.

import { h } from "../dom.js";
import { isWithin } from "../ranges.js";
import { capitalised, moveText } from "../words.js";
import { board } from "./board.js";
import { button } from "./controls.js";
import { checkbox } from "./fields.js";

/** @typedef {(move: Wire.Move) => Promise<unknown>} Send */

/**
 * The label of the checkbox for double moves, which is empty if none is legal.
 * @param {Wire.MoveRange[]} ranges
 */
function doubleLabel(ranges) {
  const shapes = ranges.map((range) => ("part" in range ? range.move : range));
  const labels = [
    shapes.some((range) => "both" in range) && "Both rows",
    shapes.some((range) => "at" in range && range.take[1] > 1) && "Two pins",
  ];
  return labels.filter(Boolean).join(" / ");
}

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
  /** Whether the player wants both heaps, or two pins. */
  #isDouble = false;
  #isSending = false;
  #turn = "";

  /** Forgets the choice whenever the turn changes. @param {unknown} turn Anything that names it. */
  setTurn(turn) {
    const name = JSON.stringify(turn);
    if (name === this.#turn) return;
    this.#turn = name;
    this.chosen = undefined;
    this.#isDouble = false;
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
      isDouble: this.#isDouble,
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
        this.#doubleCheckbox(ranges),
        button(label, selector.play, { primary: true, disabled }),
      ),
    );
  }

  /** @param {Wire.MoveRange[]} ranges */
  #doubleCheckbox(ranges) {
    const label = doubleLabel(ranges);
    if (!label) return null;
    return checkbox(label, this.#isDouble, (isDouble) => {
      this.#isDouble = isDouble;
      this.#choose(isDouble ? fromBothHeaps(this.chosen, ranges) : undefined);
    });
  }
}
