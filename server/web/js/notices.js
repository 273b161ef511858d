// Passing messages: those that are shown for a while, and those only for screen readers.

import { h, redraw } from "./dom.js";

const TOAST_MS = 6000;
const MOST_ANNOUNCEMENTS = 5;

let shown = "";
let timer = 0;

/** Shows a message for a few seconds, in place of any other. @param {string} text */
export function toast(text) {
  shown = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), TOAST_MS);
  redraw();
}

export const toasts = () => h("div.toasts", { role: "status" }, shown && h("p", shown));

/** Has a screen reader say something. @param {string} text */
export function announce(text) {
  const region = /** @type {HTMLElement} */ (document.getElementById("spoken"));
  const paragraph = document.createElement("p");
  paragraph.textContent = text;
  region.append(paragraph);
  if (region.children.length > MOST_ANNOUNCEMENTS) region.firstChild?.remove();
}
