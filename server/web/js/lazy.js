// Views that most players never open, and that a first visit therefore does not fetch.

import { redraw } from "./dom.js";
import { placeholder } from "./parts/controls.js";

/** @import { View } from "./routes.js" */

const FAILURE = "This part of the page did not load. Reload it when the server is back.";

/** @type {Promise<unknown> | undefined} */
let classStyles;

function loadClassStyles() {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  link.href = "css/class.css";
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

/**
 * A view that shows a placeholder until its code has come.
 * @template Module
 * @param {Promise<Module>} loading
 * @param {(module: Module) => View} make
 * @returns {View}
 */
export function lazyView(loading, make) {
  /** @type {View} */
  let view = () => placeholder();
  loading
    .then(
      (module) => {
        view = make(module);
      },
      () => {
        view = () => placeholder(FAILURE);
      },
    )
    .then(redraw);
  return () => view();
}

/** The same for a view of a class, which waits for its styles too. @type {typeof lazyView} */
export function lazyClassView(loading, make) {
  classStyles ??= loadClassStyles();
  return lazyView(
    classStyles.then(() => loading),
    make,
  );
}
