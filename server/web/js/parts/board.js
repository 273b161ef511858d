// A position drawn as rows of stones.

import { h } from "../dom.js";
import { moveIn, rangesIn, takenFrom } from "../ranges.js";
import { boardText, counted, rulesCaption, variantName } from "../words.js";
import { largeHeap } from "./large-heap.js";
import { hasPins, heapSizes, isCrowded, largestDrawnHeap, MOST_STONES_IN_HEAP } from "./scene.js";
import { heapStones, moveFocus } from "./stones.js";

/** @import { Scene } from "./scene.js" */
/** @import { Context } from "./stones.js" */

/** A longer heap wraps onto further lines. */
const MOST_ACROSS = 15;
/** The height of a caption, in lines of stones. */
const CAPTION_LINES = 0.9;

/** @param {Scene} given */
export function board(given) {
  const scene = { ...given, start: drawableStart(given.start) };
  const { position, selector } = scene;
  const { across, down } = gridSize(scene);
  const caption = rulesCaption(position);

  const context = { tabStop: { isPlaced: false }, labelSuffix: "" };
  const content =
    "parts" in position
      ? position.parts.map((part, index) => sumPart(scene, part, index, context))
      : rows(scene, context);

  const props = {
    class: [position.variant, hasPins(position) && "pins", across > 11 && "long"],
    role: selector ? "group" : "img",
    "aria-label": boardText(position),
    vars: { across, down },
    onkeydown: selector && moveFocus,
  };
  return h("div.board", props, h("div.rows", caption && h("p.caption", caption), content));
}

/**
 * The start of the game, unless it had too many stones to leave a hollow for each.
 * @param {Scene["start"]} start
 */
function drawableStart(start) {
  if (!start || isCrowded(start)) return null;
  return heapSizes(start).some((size) => size > MOST_STONES_IN_HEAP) ? null : start;
}

/**
 * How many stones the board has room for, across and down. The styles size them by this.
 * @param {Scene} scene
 */
function gridSize({ position, start }) {
  const sizes = heapSizes(start ?? position).filter((size) => size <= largestDrawnHeap(position));
  const longest = Math.max(5, ...sizes);
  const across = stonesAcross(position, longest);

  const wrappedLines = sizes.reduce((sum, size) => sum + Math.ceil(size / across), 0);
  const lines = Math.max(heapSizes(position).length, wrappedLines);
  return { across, down: Math.max(lines + captionCount(position) * CAPTION_LINES, 3) };
}

/** @param {Wire.Board} position @param {number} longest */
function stonesAcross(position, longest) {
  if ("target" in position) return longest > 28 ? 10 : 7;
  const lines = Math.ceil(longest / MOST_ACROSS);
  return Math.ceil(longest / lines);
}

/** @param {Wire.Board} position */
function captionCount(position) {
  if ("parts" in position) return position.parts.length;
  return rulesCaption(position) ? 1 : 0;
}

/**
 * One of the games in a sum.
 * @param {Scene} whole
 * @param {Wire.Board} position
 * @param {number} part
 * @param {Context} context
 */
function sumPart({ start, last, ply, chosen, selector }, position, part, context) {
  /** @type {Scene} */
  const scene = {
    position,
    ply,
    start: start && "parts" in start ? start.parts[part] : null,
    last: moveIn(last, part),
    chosen: moveIn(chosen, part),
    selector: selector && {
      ...selector,
      ranges: rangesIn(selector.ranges, part),
      choose: (move) => selector.choose(move && { part, move }),
    },
  };

  const name = `Game ${part + 1}`;
  const rules = [variantName(position.variant), rulesCaption(position)].filter(Boolean).join(" · ");
  return h(
    "div.part",
    { class: [position.variant, hasPins(position) && "pins"], role: "group", "aria-label": name },
    h("p.caption", h("b", name), ` ${rules}`),
    rows(scene, { ...context, labelSuffix: ` in game ${part + 1}` }),
  );
}

/**
 * A row for each heap of a board that is not a sum.
 * @param {Scene} scene
 * @param {Context} context
 */
function rows(scene, context) {
  const { position, chosen } = scene;
  const sizes = heapSizes(position);
  if (sizes.length === 0) return h("p", "This page cannot draw this game. Try a reload.");
  const hasRoom = !isCrowded(position);

  return sizes.map((size, heap) => {
    const showsStones = hasRoom && size <= largestDrawnHeap(position);
    const content = showsStones
      ? h("div.stones", heapStones(scene, heap, size, context))
      : largeHeap(scene, heap, size);
    if ("said" in position) {
      return h("div.row", { role: "group", "aria-label": "Numbers" }, content);
    }

    const left = size - takenFrom(chosen, heap);
    // A move that is only pictured has not been made, so both counts are given.
    const tally = left < size && !scene.selector ? [h("small", `${size}→`), left] : left;
    const label = `Row ${heap + 1}: ${counted(size, "stone")}`;
    return h(
      "div.row",
      { class: !showsStones && "large", role: "group", "aria-label": label },
      h("span.label", heap + 1),
      content,
      showsStones && h("span.tally", { class: left < size && "changed" }, tally),
    );
  });
}
