// Views that most players never open, and that a first visit therefore does not fetch.

import { redraw } from "./dom.js";
import { placeholder } from "./parts/controls.js";

/** @import { View } from "./routes.js" */

const FAILURE = "This part of the page did not load. Reload it when the server is back.";

/** @type {Promise<unknown> | undefined} */
let styles;

function loadStyles() {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  link.href = "css/class.css";
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

/**
 * A view that shows a placeholder until its code and its styles have come.
 * @template Module
 * @param {Promise<Module>} loading
 * @param {(module: Module) => View} make
 * @returns {View}
 */
export function lazyView(loading, make) {
  /** @type {View} */
  let view = () => placeholder();
  styles ??= loadStyles();
  Promise.all([loading, styles])
    .then(
      ([module]) => {
        view = make(module);
      },
      () => {
        view = () => placeholder(FAILURE);
      },
    )
    .then(redraw);
  return () => view();
}
