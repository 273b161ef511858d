// Views that most players never open, and that a first visit therefore does not fetch.

import { redraw } from "./dom.js";
import { placeholder } from "./parts/controls.js";

/** @import { View } from "./routes.js" */

const FAILURE = "This part of the page did not load. Reload it when the server is back.";

/** The style sheets that have been asked for, by name. @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name */
function loadSheet(name) {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = `css/${name}.css`;
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = reject;
  });
}

/**
 * A view's code, once the style sheets that it needs have come too.
 * @template Module
 * @param {Promise<Module>} loading
 * @param {string[]} names
 */
export function styled(loading, ...names) {
  for (const name of names) {
    if (!sheets.has(name)) sheets.set(name, loadSheet(name));
  }
  return Promise.all(names.map((name) => sheets.get(name))).then(() => loading);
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
