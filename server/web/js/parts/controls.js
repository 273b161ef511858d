// Buttons, cards, lists and tables.

import { h } from "../dom.js";
import { capitalised, endingText } from "../words.js";

/** @import { Child } from "../dom.js" */

/**
 * A button. A disabled one can still have the keyboard's focus. Only one that `repeats` acts twice
 * on a double tap.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {{ primary?: boolean, disabled?: boolean, repeats?: boolean }} [options]
 */
export function button(
  label,
  onclick,
  { primary = false, disabled = false, repeats = false } = {},
) {
  const props = {
    type: "button",
    class: primary && "primary",
    "aria-disabled": disabled || null,
    "data-repeats": repeats,
    onclick: !disabled && onclick,
  };
  return h("button.button", props, label);
}

/**
 * The button that goes on. It takes the focus from a control that has just gone.
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const nextButton = (label, onclick) =>
  h("button.button.primary", { key: label, "data-cursor": true, onclick }, label);

/** @param {Child} label */
export const submitButton = (label, { primary = true } = {}) =>
  h("button.button", { class: primary && "primary" }, label);

/**
 * A link to another view that looks like a button.
 * @param {Child} label
 * @param {string} hash
 */
export const linkButton = (label, hash, { primary = false } = {}) =>
  h("a.button", { href: `#${hash}`, class: primary && "primary" }, label);

/** The wall gets a tab of its own, so that this one can go on playing. */
export const wallLink = (hash = "wall") =>
  h("a.button", { href: `#${hash}`, target: "_blank", rel: "noopener" }, "Wall view");

/** Draws a view's buttons that ask before they act. One of them asks at a time. */
export class Confirmation {
  /** The label of the button that is asking. */
  #asking = "";

  /** @param {string} label @param {() => unknown} act */
  button(label, act) {
    const open = () => {
      this.#asking = label;
    };
    const close = () => {
      this.#asking = "";
    };
    const confirm = () => {
      close();
      return act();
    };

    if (this.#asking !== label) return h("span.buttons", button(label, open));
    return h(
      "span.buttons",
      button("No", close),
      button(`Yes, ${label.toLowerCase()}`, confirm, { primary: true }),
    );
  }
}

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => h("section.card", h("h2", title), children);

/**
 * The ending in plain words, to go beside a view's title.
 * @param {Wire.Ending} ending
 * @param {string} [goal] The server's words for it, if it has sent any.
 */
export const goalLabel = (ending, goal) =>
  h("p.goal", { class: ending }, capitalised(goal || endingText(ending)));

/**
 * What is going on, as a heading and a sentence that a screen reader says when they change.
 * @param {{ title: Child, detail: Child, look?: unknown }} status `look` is its classes.
 */
export const liveStatus = ({ title, detail, look }) =>
  h("div.status", { class: look, "aria-live": "polite" }, h("h2", title), h("p", detail));

/**
 * A view in two columns, which a phone stacks.
 * @param {Child} main
 * @param {Child} aside
 */
export const twoColumns = (main, aside) =>
  h("div.split", h("div.stack", main), h("div.stack.aside", aside));

/** An error in words, or nothing if there is none. @param {string | undefined} text */
export const errorMessage = (text) => text && h("p.error", { role: "alert" }, text);

/** Stands in for a view that is loading, or that failed with an error. @param {string} [error] */
export function placeholder(error) {
  if (!error) return h("h1.waiting", "Loading…");
  return h(
    "div.narrow",
    h("h1", "Nothing to show"),
    errorMessage(error),
    linkButton("Back to the lobby", ""),
  );
}

/**
 * A table that can be scrolled sideways by keyboard too.
 * @param {string} label
 * @param {Child[]} headings
 * @param {Child[]} rows
 * @param {string} className
 */
export function table(label, headings, rows, className) {
  const headingCells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": label },
    h("table", { class: className }, h("thead", h("tr", headingCells)), h("tbody", rows)),
  );
}

/** @param {Child[]} values */
export const cells = (values) => values.map((value) => h("td", value));

/**
 * A line of a list that leads to another view.
 * @param {{ hash: string, title: Child, detail: Child, action: Child }} line
 */
export function entry({ hash, title, detail, action }) {
  const text = h("span", h("b", title), h("small", detail));
  return h("li", { key: hash }, h("a.entry", { href: `#${hash}` }, text, h("em", action)));
}

/** A list of entries, or a sentence if there are none. @param {Child[]} entries */
export const entryList = (entries, whenEmpty = "") =>
  entries.length > 0 ? h("ul.entries", entries) : h("p.quiet", whenEmpty);
