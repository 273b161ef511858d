// Pictures of a whole game: the value of each single row, and who wins each pair of rows.

import { lookUp } from "../answers.js";
import { h } from "../dom.js";
import { card } from "./controls.js";
import { plainOptions, selectField } from "./fields.js";

/** @import { Child } from "../dom.js" */

/**
 * @typedef {object} Picture
 * @property {"plot" | "grid"} name
 * @property {string} title
 * @property {number} rows How many rows its positions have.
 * @property {number[]} sizes The choices for the longest of them.
 */

/** @type {Picture} */
const PLOT = { name: "plot", title: "Values of one row", rows: 1, sizes: [30, 60, 150, 400, 1000] };
/** @type {Picture} */
const GRID = {
  name: "grid",
  title: "Who wins with two rows",
  rows: 2,
  sizes: [10, 20, 30, 60, 100],
};

/** An axis has a number at each of this many steps. */
const AXIS_STEPS = 5;
const MOST_READ_OUT = 20;

export class Tabulations {
  #form = { plot: "150", grid: "30" };

  /** @param {Wire.Position} start It gives the rules. @param {Wire.Position} now It is marked. */
  draw(start, now) {
    if ("parts" in start) return null;
    const heaps = "heaps" in now ? now.heaps : [];
    return [
      this.#card(PLOT, { ...start, ending: "normal" }, valuePlot),
      this.#card(GRID, start, (tabulation) => winnerGrid(tabulation, heaps)),
    ];
  }

  /**
   * @param {Picture} picture
   * @param {Wire.Position} position
   * @param {(tabulation: Wire.Tabulation) => Child} draw
   */
  #card({ name, title, rows, sizes }, position, draw) {
    const largest = Number(this.#form[name]);
    const { answer, error } = lookUp({ type: "tabulate", position, rows, largest }, "tabulation");
    if (error) return card(title, h("p.quiet", error));

    return card(
      title,
      selectField(`Longest row in the ${name}`, this.#form, name, plainOptions(sizes)),
      answer ? draw(answer) : h("p.quiet", "Working it out…"),
    );
  }
}

/** The numbers along one side of a picture. @param {string} side @param {number} largest */
function axis(side, largest) {
  const numbers = Array.from({ length: AXIS_STEPS + 1 }, (_, step) => {
    const at = Math.round((largest * step) / AXIS_STEPS);
    return h("span", { vars: { at } }, at);
  });
  return h("div.axis", { class: side }, numbers);
}

/** @param {string[]} items */
const readOut = (items) =>
  items.slice(0, MOST_READ_OUT).join("; ") + (items.length > MOST_READ_OUT ? "; and more" : "");

/** The periods are shaded in turn. @param {number} size @param {Wire.Tabulation["period"]} period */
function stripeOf(size, period) {
  if (!period || size < period.start) return null;
  const periodsBefore = Math.floor((size - period.start) / period.length);
  return periodsBefore % 2 === 0 ? "even" : "odd";
}

/** @param {Wire.Tabulation} tabulation */
function valuePlot({ values, period, largest, values_unknown_from, notes = [] }) {
  const known = values ?? [];
  const tallest = Math.max(1, ...known);
  const bars = known.map((value, size) => {
    const props = {
      class: [stripeOf(size, period), value === 0 && "zero"],
      title: `A row of ${size} has the value ${value}`,
      vars: { value },
    };
    return h("span", props, h("i"));
  });

  const label = `The values from a row of 0 up: ${readOut(known.map(String))}`;
  const repeats =
    period && `From a row of ${period.start} on, the values repeat every ${period.length}.`;
  return h(
    "figure",
    h(
      "div.plot",
      { role: "img", "aria-label": label, vars: { tallest, count: largest + 1 } },
      h("div.scale", h("span", tallest), h("span", 0)),
      h("div.plotted", bars, values_unknown_from != null && h("span.unknown")),
      axis("across", largest),
    ),
    h(
      "figcaption",
      h("p", "Each bar is the value of a row of that size, when the last move wins. A dot is a 0."),
      period && h("p", repeats, period.start <= largest && " Each stripe is one period."),
      notes.map((note) => h("p", note)),
    ),
  );
}

/** @param {Wire.Tabulation} tabulation @param {number[]} heaps The rows on the board. */
function winnerGrid({ losing, largest, winners_unknown_from }, heaps) {
  /** @param {string} kind @param {number[]} pair @param {string} [title] */
  const cell = (kind, [across, up], title) => h("i", { class: kind, title, vars: { across, up } });
  // The tabulation has each pair once, with the shorter row first.
  const swapped = losing
    .filter(([one, other]) => one !== other)
    .map(([one, other]) => [other, one]);
  const lost = [...losing, ...swapped].map((pair) =>
    cell("lost", pair, `Rows of ${pair.join(" and ")} are lost`),
  );
  const isOnGrid = heaps.length === 2 && heaps.every((size) => size <= largest);

  const count = largest + 1;
  const known = winners_unknown_from ?? count;
  const label = `The lost pairs of rows: ${readOut(losing.map((pair) => pair.join(" and ")))}`;
  return h(
    "figure",
    h(
      "div.winners",
      { role: "img", "aria-label": label, vars: { count, known } },
      axis("up", largest),
      h("div.squares.unknown", h("div.known"), lost, isOnGrid && cell("here", heaps)),
      axis("across", largest),
    ),
    h(
      "figcaption",
      h(
        "p",
        "Row 1 goes across, and row 2 goes up. The player to move loses on a filled square, and wins on an empty one.",
        isOnGrid && " The ring is the position on the board.",
      ),
      known < count &&
        h("p", `The hatched part, with a row of ${known} or more, takes too long to work out.`),
    ),
  );
}
