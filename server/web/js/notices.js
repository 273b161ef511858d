// Passing messages: those that are shown for a while, and those only for screen readers.

import { h, redraw } from "./dom.js";

let [shown, timer] = ["", 0];

/** @param {string} text */
export function toast(text) {
  shown = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), 6000);
  redraw();
}

export const toasts = () => h("div.toasts", { role: "status" }, shown && h("p", shown));

/** @param {string} text */
export function announce(text) {
  const region = document.getElementById("spoken");
  region?.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (region && region.children.length > 5) region.firstChild?.remove();
}
