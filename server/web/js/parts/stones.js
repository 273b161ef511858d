// The stones of one heap, and the keys that go from stone to stone.

import { h } from "../dom.js";
import { isSameMove, moveAt, takenFrom, takesStone, withoutHeap } from "../ranges.js";
import { capitalised, moveText } from "../words.js";
import { groupColour } from "./figures.js";
import { hasPins, heapSizes, MOST_STONES_IN_HEAP } from "./scene.js";

/** @import { Stone } from "../ranges.js" */
/** @import { Scene } from "./scene.js" */
/**
 * @typedef {object} Context What the stones of one board share as it is drawn.
 * @property {{ isPlaced: boolean }} tabStop Tab reaches one stone: the first that can be chosen.
 * @property {string} labelSuffix Says which game of a sum the stones are in.
 */
/**
 * @typedef {object} Look
 * @property {unknown[]} [classes]
 * @property {number} [text] The number on a pin, or on a stone of the counting game.
 * @property {number} [group] The size of the group that begins at this stone.
 */

/** @template T @param {number} count @param {(index: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * A heap's stones, those that the last move took, and a hollow for each that went before.
 * @param {Scene} scene
 * @param {number} heap
 * @param {number} size
 * @param {Context} context
 */
export function heapStones(scene, heap, size, context) {
  const { position, start, last, ply } = scene;
  if ("said" in position) return countNumbers(scene, position.said ?? 0, size, context);

  // A long row wraps, so pins have numbers that show which are neighbours.
  const numbered = (/** @type {number} */ index) => ({ text: index + 1 });
  const looks = hasPins(position) ? times(size, numbered) : groupLooks(scene, heap);
  const present = times(size, (index) =>
    drawStone(scene, { heap, index, size }, looks[index] ?? {}, context),
  );

  const taken = takenFrom(last, heap);
  const goneCount = size + taken > MOST_STONES_IN_HEAP ? 0 : taken;
  const gone = times(goneCount, () => h("span.stone.gone", { key: ply }, h("i")));
  const tookFirstPin = last && "at" in last && last.at === 0;
  if (tookFirstPin) return [gone, present];

  // Rows of pins split, so they cannot be matched with those of the start.
  const startSize = start && !hasPins(position) ? (heapSizes(start)[heap] ?? 0) : 0;
  const hollows = times(startSize - size - goneCount, () => h("span.stone.hollow", h("i")));
  return [present, gone, hollows];
}

/**
 * The numbers of the counting game, as stones.
 * @param {Scene} scene
 * @param {number} said
 * @param {number} target
 * @param {Context} context
 */
function countNumbers(scene, said, target, context) {
  return times(target, (index) => {
    const number = index + 1;
    if (number > said) {
      return drawStone(scene, { heap: 0, index, size: target }, { text: number }, context);
    }
    const isLatest = scene.last && number === said;
    return isLatest
      ? h("span.stone.gone", { key: scene.ply }, h("i", number))
      : h("span.stone.hollow", h("i", number));
  });
}

/**
 * The look of each stone in a heap's binary groups, if the coach shows them.
 * @param {Scene} scene
 * @param {number} heap
 * @returns {Look[]}
 */
function groupLooks({ figures }, heap) {
  const columns = figures?.find((figure) => figure.kind === "columns");
  if (!columns?.stones) return [];

  const groups = columns.rows[heap]?.groups ?? [];
  return groups.flatMap(({ size, spare }) =>
    times(size, (index) => ({
      classes: [
        "band",
        groupColour(size),
        spare && "spare",
        index === 0 && "first",
        index === size - 1 && "final",
      ],
      group: index === 0 ? size : undefined,
    })),
  );
}

/** @param {Scene} scene @param {Stone} stone @param {Look} look @param {Context} context */
function drawStone({ chosen, selector }, stone, look, { tabStop, labelSuffix }) {
  const isTaken = takesStone(chosen, stone);
  const classes = [...(look.classes ?? []), isTaken && "chosen"];
  const face = h("i", { "data-group": look.group }, look.text);
  if (!selector) return h("span.stone", { class: classes }, face);

  const move = moveAt(selector.ranges, stone, chosen, selector);
  const isChosenMove = Boolean(move) && isSameMove(move, chosen);
  const isIllegal = !move && selector.ranges.length > 0;
  const isTabStop = !tabStop.isPlaced && !isIllegal;
  if (isTabStop) tabStop.isPlaced = true;

  const onclick = () => {
    if (move) selector.choose(isChosenMove ? withoutHeap(chosen, stone.heap) : move);
  };
  /** Enter chooses like a click, and a second Enter plays. @param {KeyboardEvent} event */
  const onkeydown = async (event) => {
    if (event.key !== "Enter" || !isChosenMove) return;
    event.preventDefault();
    if (!event.repeat) await selector.play();
  };

  const label = move ? moveText(move) : `row ${stone.heap + 1}, stone ${stone.index + 1}`;
  const props = {
    type: "button",
    class: [...classes, isIllegal && "illegal"],
    tabindex: isTabStop ? 0 : -1,
    "data-cursor": isTabStop,
    "aria-label": capitalised(label) + labelSuffix,
    "aria-pressed": isTaken,
    "aria-disabled": !move,
    onclick,
    onkeydown,
  };
  return h("button.stone", props, face);
}

/**
 * Arrow keys go from stone to stone, and Home and End to a row's ends.
 * @param {KeyboardEvent} event
 */
export function moveFocus(event) {
  const from = event.target;
  if (!(from instanceof HTMLButtonElement) || event.altKey) return;

  const canFocus = (/** @type {Element} */ stone) => stone === from || !stone.matches(".illegal");
  const rows = [...(from.closest(".board")?.querySelectorAll(".row") ?? [])]
    .map((row) => [...row.querySelectorAll("button")].filter(canFocus))
    .filter((stones) => stones.length > 0);
  const row = rows.findIndex((stones) => stones.includes(from));
  const index = rows[row].indexOf(from);

  /** @type {Record<string, { row: number, index: number } | undefined>} */
  const targets = {
    ArrowLeft: { row, index: index - 1 },
    ArrowRight: { row, index: index + 1 },
    ArrowUp: { row: row - 1, index },
    ArrowDown: { row: row + 1, index },
    Home: { row, index: 0 },
    End: { row, index: Infinity },
  };
  const target = targets[event.key];
  if (!target) return;

  event.preventDefault();
  const stones = rows[target.row] ?? [];
  stones[Math.min(target.index, stones.length - 1)]?.focus();
}
