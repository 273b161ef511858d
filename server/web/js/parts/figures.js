// The server's explanations, as sentences and pictures.

import { h } from "../dom.js";
import { cells, table } from "./controls.js";

/** @import { Kid } from "../dom.js" */

/** @param {Wire.Explanation} explanation */
export function reasoning({ figures, reasons, twist }) {
  return h(
    "div.reasoning",
    figures.map(figure),
    reasons.map((reason) => h("p", reason)),
    twist && h("p", { class: twist.now ? "twist" : "quiet" }, twist.text),
  );
}

/** @param {string} caption @param {Kid[]} items */
const strip = (caption, items) => h("figure", h("figcaption", caption), h("div.chips", items));

/** @param {Kid} value @param {Kid} [under] */
const chip = (value, under, marked = false) =>
  h("span.chip", { class: marked && "marked" }, h("b", value), under != null && h("small", under));

/** @param {Wire.Figure} shown */
export function figure(shown) {
  switch (shown.kind) {
    case "columns":
      return columns(shown);
    case "remainders":
      return strip(
        `What each leaves when divided by ${shown.modulus}`,
        shown.remainders.map((left, at) => chip(left, `of ${shown.sizes[at]}`, left > 0)),
      );
    case "values": {
      const { period } = shown;
      const repeats = period ? `. From ${period.start} on, they repeat every ${period.length}` : "";
      return strip(
        `The value of a row, above its size${repeats}`,
        shown.values.map((value, size) => chip(value, size, value === 0)),
      );
    }
    case "mex":
      return strip(
        `${shown.label}: the values that its moves reach, and the least that they miss`,
        [shown.options.map((option) => chip(option)), chip(shown.value, "value", true)],
      );
    case "zeckendorf":
      return strip(
        `${shown.number} as Fibonacci numbers; at most ${shown.limit} may be taken`,
        shown.terms.map((term, at) => chip(term, null, at === shown.terms.length - 1)),
      );
    case "pairs":
      return strip(
        "Losing pairs nearby",
        shown.pairs.map((pair) => chip(pair.join(", "))),
      );
    default:
      return null;
  }
}

/** @param {Wire.Columns} shown */
function columns({ rows, columns: places, modulus, sum, stones }) {
  const [even, odd] = modulus === 2 ? ["even", "odd"] : ["level", "over"];
  const body = rows.map(({ label, value, groups }) => {
    const digits = places.map(({ size }) => {
      const group = groups.find((group) => group.size === size);
      return group
        ? h("span.bit", { class: [`g${Math.log2(size) % 6}`, group.spare && "spare"] }, 1)
        : "0";
    });
    return h("tr", h("th", { scope: "row" }, label), cells([digits, value].flat()));
  });
  const totals = places.map(({ balanced }) =>
    h("td", { class: !balanced && "odd" }, balanced ? even : odd),
  );
  const foot = h(
    "tr.total",
    h("th", { scope: "row" }, modulus === 2 ? "Nim-sum" : "Left over"),
    totals,
    h("td", h("b", sum)),
  );
  const heads = ["Groups of", ...places.map(({ size }) => size), stones ? "Stones" : "Value"];
  return table("Binary columns", heads, [body, foot], "columns");
}
