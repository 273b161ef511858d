// Keys that act on a whole view, wherever the focus is, unless that is in a field or on a board.

import { redraw } from "./dom.js";

/** What each key does in the view on show. @type {Record<string, () => unknown>} */
let actions = {};

/** Call this as a view draws. It holds until the next draw. @param {typeof actions} given */
export function useKeys(given) {
  actions = given;
}

export const forgetKeys = () => useKeys({});

addEventListener("keydown", async (event) => {
  const hasOwnUse =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox]), select, textarea, .board, .scroll");
  const isModified = event.altKey || event.ctrlKey || event.metaKey;
  if (hasOwnUse || isModified || !Object.hasOwn(actions, event.key)) return;

  event.preventDefault();
  await actions[event.key]();
  redraw();
});
