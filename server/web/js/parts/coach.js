// The coach's panel. It asks the server nothing until it is opened, since that counts as a hint.

import { analysisOf } from "../answers.js";
import { h } from "../dom.js";
import { capital, moveText } from "../words.js";
import { fault, toggle } from "./controls.js";
import { reasoning } from "./figures.js";

export class Coach {
  #isOpen = false;
  /** Stays up while the next is on its way. @type {import("../dom.js").Kid} */
  #shown;

  /**
   * @param {Wire.Position | null} position Null while there is nothing to ask about.
   * @param {Wire.Move | undefined} move @param {number} players
   * @param {import("../dom.js").Kid} [more]
   */
  draw(position, move, players, more) {
    const asked = this.#isOpen && position ? analysisOf(position, move, players) : {};
    const explanation = asked.answer?.explanation;
    if (asked.fault) this.#shown = fault(asked.fault);
    else if (explanation) {
      const { summary, winning, mover_wins } = explanation;
      const verdict = mover_wins ? "the next player can force a win" : "that wins, with best play";
      this.#shown = [
        h(
          "p.verdict",
          move && players === 2
            ? `${capital(moveText(move))}: ${verdict}.`
            : [move && "After that move: ", summary],
        ),
        reasoning(explanation),
        !move &&
          winning &&
          h(
            "details",
            { key: JSON.stringify(position) },
            h("summary", "A winning move"),
            h("p", winning.text),
          ),
      ];
    }
    const open = (/** @type {boolean} */ on) => {
      this.#isOpen = on;
    };
    const panel = h(
      "section.card.coach",
      h("header", h("h2", "Coach"), toggle("Show why", this.#isOpen, open)),
      more,
      this.#isOpen && h("div", { "aria-busy": !explanation && !asked.fault }, this.#shown),
    );
    return { panel, figures: explanation?.figures };
  }
}
