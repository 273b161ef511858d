// Choosing a move on a board, seeing it, and then confirming it.

import { h } from "../dom.js";
import { capital, moveText } from "../words.js";
import { board } from "./board.js";
import { button, toggle } from "./controls.js";

export class Picker {
  /** @type {Wire.Move | undefined} */
  chosen;
  #twofold = false;
  #isSending = false;
  #turn = "";

  /** A choice lasts for one turn. @param {unknown} turn Anything that names it. */
  at(turn) {
    if (this.#turn === JSON.stringify(turn)) return;
    this.#turn = JSON.stringify(turn);
    this.chosen = undefined;
    this.#twofold = false;
  }

  /**
   * @param {import("./board.js").Scene} scene @param {Wire.MoveRange[]} ranges None, off turn.
   * @param {(move: Wire.Move) => Promise<unknown>} send
   */
  draw(scene, ranges, send) {
    const { chosen } = this;
    const choose = (/** @type {Wire.Move=} */ move) => {
      if (!this.#isSending) this.chosen = move;
    };
    const play = async () => {
      if (!chosen || this.#isSending) return;
      this.#isSending = true;
      await send(chosen).finally(() => {
        this.#isSending = false;
      });
    };
    const shapes = ranges.map((range) => ("part" in range ? range.move : range));
    const twofold = [
      shapes.some((range) => "both" in range) && "Both rows",
      shapes.some((range) => "at" in range && range.take[1] > 1) && "Two pins",
    ].filter(Boolean);
    const setTwofold = (/** @type {boolean} */ on) => {
      this.#twofold = on;
      const take = on && chosen && "take" in chosen ? chosen.take : 0;
      const fits = ranges.some(
        (range) => "both" in range && range.take[0] <= take && take <= range.take[1],
      );
      choose(fits ? { both: true, take } : undefined);
    };
    const label = chosen
      ? capital(moveText(chosen))
      : ranges.length
        ? "Choose on the board"
        : "Wait…";
    return h(
      "div.picker",
      {
        onkeydown: (/** @type {KeyboardEvent} */ event) =>
          event.key === "Escape" && choose(undefined),
      },
      board({ ...scene, chosen, hand: { ranges, twofold: this.#twofold, choose, play } }),
      h(
        "div.confirm",
        twofold.length > 0 && toggle(twofold.join(" / "), this.#twofold, setTwofold),
        button(label, play, "primary", !chosen || this.#isSending),
      ),
    );
  }
}
