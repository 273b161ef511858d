// The coach's panel. It asks the server nothing until it is opened, since that counts as a hint.

import { analysisOf } from "../answers.js";
import { h } from "../dom.js";
import { capitalised, moveText } from "../words.js";
import { errorMessage } from "./controls.js";
import { checkbox } from "./fields.js";
import { finding, reasoning } from "./figures.js";

/** @import { Child } from "../dom.js" */
/**
 * @typedef {object} Subject What the coach is asked about.
 * @property {Wire.Position | null} position It is null while there is nothing to ask about.
 * @property {Wire.Move | undefined} move With a move, the coach explains what that leaves.
 * @property {number} players
 */

/** @param {Wire.Explanation} explanation @param {Subject} subject */
function verdict({ summary, mover_wins }, { move, players }) {
  if (!move) return summary;
  if (players > 2) return `After that move: ${summary}`;
  const outcome = mover_wins ? "the next player can force a win" : "that wins, with best play";
  return `${capitalised(moveText(move))}: ${outcome}.`;
}

/** @param {Wire.Explanation} explanation @param {Subject} subject */
function explained(explanation, subject) {
  const winning = subject.move ? null : explanation.winning;
  // The key closes it again for each new position.
  const key = JSON.stringify(subject.position);
  return [
    h("p.verdict", verdict(explanation, subject)),
    subject.move && h("p.quiet", "This is about the position that the move leaves."),
    reasoning(explanation),
    winning && h("details", { key }, h("summary", "How to find a winning move"), finding(winning)),
  ];
}

export class Coach {
  #isOpen = false;
  /**
   * The latest explanation. It stays up while another is on its way for the same board.
   * @type {Child}
   */
  #shown;
  #shownPosition = "";

  /**
   * The panel, and the figures that it shows, for a board to colour its stones by.
   * @param {Subject} subject
   * @param {Child} [hints] Goes under the panel's heading.
   */
  draw(subject, hints) {
    const { position, move, players } = subject;
    const { answer, error } = this.#isOpen && position ? analysisOf(position, move, players) : {};
    const explanation = answer?.explanation;
    if (JSON.stringify(position) !== this.#shownPosition) this.#shown = null;
    this.#shownPosition = JSON.stringify(position);
    if (!position) this.#shown = h("p.quiet", "The coach goes on when it is your turn.");
    else if (error) this.#shown = errorMessage(error);
    else if (explanation) this.#shown = explained(explanation, subject);

    const toggle = checkbox("Show why", this.#isOpen, (isOpen) => {
      this.#isOpen = isOpen;
    });
    const panel = h(
      "section.card.coach",
      h("header", h("h2", "Coach"), toggle),
      hints,
      this.#isOpen &&
        h("div", { "aria-busy": Boolean(position) && !explanation && !error }, this.#shown),
    );
    return { panel, figures: explanation?.figures };
  }
}
