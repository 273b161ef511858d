// A losing move being beaten.

import { h } from "../dom.js";
import { moveText } from "../words.js";
import { board } from "./board.js";

/**
 * The board that the move leaves, with the reply marked on it.
 * @param {Wire.Refutation} refutation
 * @param {Wire.Position} start Stones that have gone since then leave hollows.
 */
export function refutationBoard({ move, position, reply }, start) {
  const marked = reply ? ` The winning reply is marked: ${moveText(reply)}.` : "";
  return [
    board({ position, start, last: move, chosen: reply ?? undefined }),
    h("p.quiet", `This is the board after you ${moveText(move)}.${marked}`),
  ];
}
