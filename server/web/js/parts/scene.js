// What a board is drawn from, and how much of it fits as stones.

/**
 * @typedef {object} Selector What it takes to choose a move on a board.
 * @property {Wire.MoveRange[]} ranges The legal moves, which are none off turn.
 * @property {boolean} wantsBoth Whether the player wants to take from both heaps.
 * @property {number} pinCount How many pins they want to knock down, or 0 for any number.
 * @property {(move?: Wire.Move) => void} choose
 * @property {() => unknown} play Plays the chosen move.
 */
/**
 * @typedef {object} Scene A position, and all that is shown on it.
 * @property {Wire.Board} position
 * @property {Wire.Board | null} [start] Stones that have gone since then leave hollows.
 * @property {Wire.Move} [last] The move that led here.
 * @property {number} [ply]
 * @property {Wire.Move} [chosen]
 * @property {Wire.Figure[]} [figures] Their groups colour the stones.
 * @property {Selector} [selector] Without one, the board is only a picture.
 */

/** A larger heap is shown as a number. */
export const MOST_STONES_IN_HEAP = 64;
/** A count to a higher target is shown as a number. */
const MOST_COUNTED = 120;
/** On a board of more stones, every heap is shown as a number. */
const MOST_STONES_IN_ALL = 500;

/**
 * The scene of a game as it stands.
 * @param {Wire.State} game
 * @returns {Scene}
 */
export const sceneOf = ({ position, start, last, ply }) => ({
  position,
  start,
  ply,
  last: last?.move,
});

/**
 * The size of each heap. A count is drawn as one heap of all its numbers.
 * @param {Wire.Board} board
 * @returns {number[]}
 */
export function heapSizes(board) {
  if ("parts" in board) return board.parts.flatMap(heapSizes);
  if ("target" in board) return [board.target];
  return board.heaps ?? [];
}

/** Whether a move may knock down any part of a row. @param {Wire.Board} board */
export const hasPins = (board) => board.variant === "kayles" || "code" in board;

/** The largest heap of this board that is drawn stone by stone. @param {Wire.Board} board */
export const largestDrawnHeap = (board) => ("target" in board ? MOST_COUNTED : MOST_STONES_IN_HEAP);

/** Whether a board has too many stones to draw any. @param {Wire.Board} board */
export function isCrowded(board) {
  const drawnSizes = heapSizes(board).map((size) => Math.min(size, MOST_STONES_IN_HEAP));
  return drawnSizes.reduce((sum, size) => sum + size, 0) > MOST_STONES_IN_ALL;
}
