// Requests that a view makes as it draws. Each is sent once, and the view is drawn again.

import { ask } from "./connection.js";
import { redraw } from "./dom.js";

/** @import { Message, Of } from "./connection.js" */
/**
 * The answer to a request, or the server's reason for refusing it. It has neither while it is on
 * its way.
 * @template T
 * @typedef {object} Lookup
 * @property {T} [answer]
 * @property {string} [error]
 * @property {unknown} [version] The one that `keepCurrent` last asked for.
 * @property {boolean} [isResting] It has just been asked again, so a newer version must wait.
 */

const MOST_KEPT = 200;
const REFRESH_MS = 1000;

/**
 * Each request's lookup by its JSON, the least recently used first.
 * @type {Map<string, Lookup<Message>>}
 */
const lookups = new Map();

export const forgetAnswers = () => lookups.clear();

/**
 * @template {Message["type"]} T
 * @param {Wire.ClientMessage} request
 * @param {T} type The type of its answer.
 * @returns {Lookup<Of<T>>}
 */
export function lookUp(request, type) {
  const key = JSON.stringify(request);
  const lookup = lookups.get(key) ?? startLookup(request, type);

  // Setting it afresh makes it the most recently used.
  lookups.delete(key);
  lookups.set(key, lookup);
  if (lookups.size > MOST_KEPT) {
    const [oldest] = lookups.keys();
    lookups.delete(oldest);
  }
  return /** @type {Lookup<Of<T>>} */ (lookup);
}

/**
 * The same, but asked again whenever `version` is another. The old answer stands until then.
 * @template {Message["type"]} T
 * @param {Wire.ClientMessage} request
 * @param {T} type
 * @param {unknown} version
 */
export function keepCurrent(request, type, version) {
  const lookup = lookUp(request, type);
  lookup.version ??= version;
  if (lookup.version !== version && !lookup.isResting) {
    lookup.version = version;
    lookup.isResting = true;
    const wake = () => {
      lookup.isResting = false;
      redraw();
    };
    fill(lookup, request, type).then(() => setTimeout(wake, REFRESH_MS));
  }
  return lookup;
}

/** @param {Wire.ClientMessage} request @param {Message["type"]} type */
function startLookup(request, type) {
  /** @type {Lookup<Message>} */
  const lookup = {};
  fill(lookup, request, type);
  return lookup;
}

/** @param {Lookup<Message>} lookup @param {Wire.ClientMessage} request @param {Message["type"]} type */
function fill(lookup, request, type) {
  return ask(request, [type])
    .then((answer) => {
      lookup.answer = answer;
    })
    .catch((refused) => {
      lookup.error = refused.message;
    })
    .then(redraw);
}

/** @param {Wire.Position} position */
export const legalIn = (position) => lookUp({ type: "legal", position }, "legal");

/**
 * Explains a position, or what a move leaves of it. In one's own game this counts as a hint.
 * @param {Wire.Position} position
 * @param {Wire.Move} [move]
 */
export const analysisOf = (position, move, players = 2) =>
  lookUp({ type: "analyse", position, move, explain: true, players }, "analysis");

/** The server's presets, which are none until they have come. */
export const presets = () => lookUp({ type: "presets" }, "presets").answer?.presets ?? [];
