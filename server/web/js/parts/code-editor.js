// The rules of a take-and-break game, as boxes to tick and as the code that they make.

import { h } from "../dom.js";
import { counted } from "../words.js";
import { cells, table } from "./controls.js";
import { textField } from "./fields.js";

const MOST_TAKES = 16;
const FEWEST_SHOWN = 3;

/** What a move may leave of its row, and the bit of a code's digit that allows it. */
const LEAVES = [
  { bit: 1, name: "Nothing", picture: "○○" },
  { bit: 2, name: "One row", picture: "○○●●" },
  { bit: 4, name: "Two rows", picture: "●○○●" },
];

/** The digits after the point, without any 0 at the end. @param {string} code */
const digitsOf = (code) => [...code.slice(2).replace(/0+$/, "")].map(Number);

/** @param {string} code @param {number} take @param {number} bit */
function toggled(code, take, bit) {
  const digits = digitsOf(code);
  while (digits.length < take) digits.push(0);
  digits[take - 1] ^= bit;
  return `0.${digits.join("").replace(/0+$/, "") || 0}`;
}

/**
 * @param {import("./fields.js").Form} edits Its `code` is what has been ticked or typed, if anything.
 * @param {string} builtCode The latest code that the server has accepted.
 * @param {string} rules That game's rules in words.
 */
export function codeEditor(edits, builtCode, rules) {
  const typed = edits.code ?? builtCode;
  const code = /^0\.[0-7]{1,16}$/.test(typed) ? typed : builtCode;
  const digits = digitsOf(code);

  const tickRow = (/** @type {number} */ take) => {
    const pins = counted(take, "pin");
    const boxes = LEAVES.map(({ bit, name }) => {
      const box = h("input", {
        type: "checkbox",
        "aria-label": `Taking ${pins} may leave ${name.toLowerCase()}`,
        checked: Boolean(digits[take - 1] & bit),
        onchange: () => {
          edits.code = toggled(code, take, bit);
        },
      });
      return h("label.toggle", box);
    });
    return h("tr", h("th", { scope: "row" }, pins), cells(boxes));
  };

  // There is always an empty line, in which to allow a larger take.
  const length = Math.min(Math.max(digits.length + 1, FEWEST_SHOWN), MOST_TAKES);
  const rows = Array.from({ length }, (_, index) => tickRow(index + 1));
  const headings = LEAVES.map(({ name, picture }) => [
    name,
    h("small", { "aria-hidden": true }, picture),
  ]);
  return h(
    "div.field.code-editor",
    { key: "code" },
    h("span", "Make your own rules: tick what each take may leave of its row"),
    table("What each take may leave", ["Take", ...headings], rows, "ticks"),
    h("p.quiet", { "aria-live": "polite" }, rules),
    textField("Or type its code", edits, "code", { value: typed, inputmode: "decimal" }),
  );
}
