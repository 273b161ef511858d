// The server's explanations, as sentences and pictures.

import { h } from "../dom.js";
import { cells, table } from "./controls.js";

/** @import { Child } from "../dom.js" */

/** How many colours the styles have for groups. */
const COLOURS = 6;

/** The class that colours a binary group, in a table and on the stones. @param {number} size */
export const groupColour = (size) => `g${Math.log2(size) % COLOURS}`;

/** @param {Wire.Explanation} explanation */
export function reasoning({ figures, reasons, twist }) {
  return h(
    "div.reasoning",
    twist?.now && h("p.twist", twist.text),
    figures.map(figure),
    reasons.map((reason) => h("p", reason)),
    twist && !twist.now && h("p", twist.text),
  );
}

/** How to find a winning move, and the move. @param {Wire.WinningMove} winning */
export const finding = ({ finding = [], text }) =>
  h(
    "div.reasoning",
    finding.map((step) => h("p", step)),
    h("p.verdict", text),
  );

/** @param {string} caption @param {Child[]} items */
const chipList = (caption, items) => h("figure", h("figcaption", caption), h("div.chips", items));

/**
 * A value in a box, with any note under it.
 * @param {Child} value
 * @param {{ note?: Child, isMarked?: boolean }} [options]
 */
const chip = (value, { note, isMarked } = {}) =>
  h("span.chip", { class: isMarked && "marked" }, h("b", value), note != null && h("small", note));

/** @param {Wire.Figure} shown */
function figure(shown) {
  switch (shown.kind) {
    case "columns":
      return columnsTable(shown);
    case "remainders":
      return chipList(
        `What each leaves when divided by ${shown.modulus}`,
        shown.remainders.map((left, heap) =>
          chip(left, { note: `of ${shown.sizes[heap]}`, isMarked: left > 0 }),
        ),
      );
    case "values": {
      const { period } = shown;
      const repeats = period ? `. From ${period.start} on, they repeat every ${period.length}` : "";
      return chipList(
        `The value of a row, above its size${repeats}`,
        shown.values.map((value, size) => chip(value, { note: size, isMarked: value === 0 })),
      );
    }
    case "mex":
      return chipList(
        `${shown.label}: the values that its moves reach, and the least that they miss`,
        [
          shown.options.map((option) => chip(option)),
          chip(shown.value, { note: "value", isMarked: true }),
        ],
      );
    case "zeckendorf":
      return chipList(
        `${shown.number} as Fibonacci numbers; at most ${shown.limit} may be taken`,
        shown.terms.map((term) => chip(term, { isMarked: term === shown.terms.at(-1) })),
      );
    case "pairs":
      return chipList(
        "Some losing pairs",
        shown.pairs.map((pair) => chip(pair.join(", "))),
      );
    default:
      return null;
  }
}

/** @param {Wire.Columns} shown */
function columnsTable(shown) {
  const { rows, columns, stones } = shown;
  const headings = ["Groups of", ...columns.map(({ size }) => size), stones ? "Stones" : "Value"];
  const body = rows.map((row) => binaryRow(row, columns));
  return table("Binary columns", headings, [body, totalRow(shown)], "columns");
}

/** @param {Wire.Row} row @param {Wire.Column[]} columns */
function binaryRow({ label, value, groups }, columns) {
  const digits = columns.map(({ size }) => {
    const group = groups.find((group) => group.size === size);
    if (!group) return "0";
    return h("span.bit", { class: [groupColour(size), group.spare && "spare"] }, 1);
  });
  return h("tr", h("th", { scope: "row" }, label), cells([...digits, value]));
}

/** @param {Wire.Columns} shown */
function totalRow({ columns, modulus, sum }) {
  if (modulus !== 2) {
    const counts = columns.map(({ balanced, count }) =>
      h("td", { class: !balanced && "odd" }, count),
    );
    return h("tr.total", h("th", { scope: "row" }, "Count"), counts, h("td"));
  }
  const parities = columns.map(({ balanced }) => (balanced ? h("td", "even") : h("td.odd", "odd")));
  return h("tr.total", h("th", { scope: "row" }, "Nim-sum"), parities, h("td", h("b", sum)));
}
