// Questions that a view asks as it draws. Each is sent once, and the view is drawn again.

import { redraw } from "./dom.js";
import { ask } from "./connection.js";

/** @import { Message, Of } from "./connection.js" */

const KEPT = 200;

/** @type {Map<string, { answer?: Message, fault?: string }>} */
const answers = new Map();

export const forgetAnswers = () => answers.clear();

/**
 * @template {Message["type"]} T @param {Wire.ClientMessage} request @param {T} type
 * @returns {{ answer?: Of<T>, fault?: string }} Neither, while it is on its way.
 */
export function lookUp(request, type) {
  const key = JSON.stringify(request);
  const entry = answers.get(key) ?? {};
  if (!answers.delete(key)) {
    ask(request, [type])
      .then(
        (answer) => Object.assign(entry, { answer }),
        (error) => Object.assign(entry, { fault: error.message }),
      )
      .then(redraw);
  }
  answers.set(key, entry);
  if (answers.size > KEPT) answers.delete([...answers.keys()][0]);
  return /** @type {{ answer?: Of<T> }} */ (entry);
}

/** @param {Wire.Position} position */
export const legalIn = (position) => lookUp({ type: "legal", position }, "legal");

/** Explains a position, or what a move leaves of it. In one's own game this counts as a hint.
 * @param {Wire.Position} position @param {Wire.Move} [move] */
export const analysisOf = (position, move, players = 2) =>
  lookUp({ type: "analyse", position, move, explain: true, players }, "analysis");

export const presets = () => lookUp({ type: "presets" }, "presets").answer?.presets ?? [];
