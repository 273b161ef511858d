// From stones to moves and back. What is legal comes only from the server's ranges.

/**
 * @typedef {object} Stone A stone, a pin, or a number in the counting game.
 * @property {number} heap
 * @property {number} index Where it is in its heap, from 0.
 * @property {number} size Its heap's size.
 */

/** @param {number[]} span @param {number} number */
export const isWithin = ([least, most], number) => least <= number && number <= most;

/** @param {Wire.Move | undefined} one @param {Wire.Move | undefined} other */
export const isSameMove = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Wire.MoveRange} range @param {Wire.Move} move */
function contains(range, move) {
  if ("say" in range) return "say" in move && isWithin(range.say, move.say);
  if ("both" in range) return "both" in move && isWithin(range.take, move.take);
  if ("takes" in range) {
    if (!("takes" in move)) return false;
    const heapCount = move.takes.filter(Boolean).length;
    const takesFit = move.takes.every((take, heap) => isWithin(range.takes[heap], take));
    return isWithin([1, range.k], heapCount) && takesFit;
  }

  if (!("heap" in range && "heap" in move)) return false;
  if (range.heap !== move.heap || !isWithin(range.take, move.take)) return false;
  if ("at" in range) return "at" in move && isWithin(range.at, move.at);
  return true;
}

/**
 * A move as one part of a sum sees it.
 * @param {Wire.Move | undefined} move
 * @param {number} part
 */
export const moveIn = (move, part) =>
  move && "part" in move && move.part === part ? move.move : undefined;

/**
 * The ranges of one part of a sum.
 * @param {Wire.MoveRange[]} ranges
 * @param {number} part
 */
export const rangesIn = (ranges, part) =>
  ranges.flatMap((range) => ("part" in range && range.part === part ? [range.move] : []));

/**
 * How many stones a move takes from a heap.
 * @param {Wire.Move | undefined} move
 * @param {number} heap
 */
export function takenFrom(move, heap) {
  if (!move) return 0;
  if ("takes" in move) return move.takes[heap] ?? 0;
  if ("both" in move) return move.take;
  return "heap" in move && move.heap === heap ? move.take : 0;
}

/**
 * Whether a move takes this stone.
 * @param {Wire.Move | undefined} move
 * @param {Stone} stone
 */
export function takesStone(move, { heap, index, size }) {
  if (!move) return false;
  if ("say" in move) return index < move.say;

  const count = takenFrom(move, heap);
  const first = "at" in move ? move.at : size - count;
  return isWithin([first, first + count - 1], index);
}

/**
 * The legal move that a stone stands for, given what is chosen so far.
 * @param {Wire.MoveRange[]} ranges
 * @param {Stone} stone
 * @param {Wire.Move | undefined} chosen
 * @param {{ isDouble: boolean }} options Whether the player wants both heaps, or two pins.
 */
export function moveAt(ranges, stone, chosen, { isDouble }) {
  const [shape = {}] = ranges;
  const { heap, index, size } = stone;
  const take = size - index;
  /** @param {Wire.Move[]} candidates */
  const firstLegal = (candidates) =>
    candidates.find((move) => ranges.some((range) => contains(range, move)));

  if ("say" in shape) return firstLegal([{ say: index + 1 }]);
  if ("takes" in shape && Array.isArray(shape.takes)) {
    // It adds to the choice if it can, and otherwise starts a new one.
    const none = shape.takes.map(() => 0);
    const soFar = chosen && "takes" in chosen ? chosen.takes : none;
    return firstLegal([withTake(soFar, heap, take), withTake(none, heap, take)]);
  }
  if ("at" in shape) {
    if (takesStone(chosen, stone)) return chosen;
    return firstLegal([...pairsOfPins(stone, chosen, { isDouble }), { heap, take: 1, at: index }]);
  }
  return firstLegal(
    isDouble
      ? [
          { both: true, take },
          { heap, take },
        ]
      : [{ heap, take }],
  );
}

/**
 * The pairs that a pin may stand for: with a chosen neighbour, or else with either neighbour if the
 * player wants two.
 * @param {Stone} pin
 * @param {Wire.Move | undefined} chosen
 * @param {{ isDouble: boolean }} options
 */
function pairsOfPins({ heap, index }, chosen, { isDouble }) {
  const isChosen = (/** @type {number} */ at) => isSameMove(chosen, { heap, take: 1, at });
  const withLeft = { heap, take: 2, at: index - 1 };
  const withRight = { heap, take: 2, at: index };

  if (isChosen(index - 1)) return [withLeft];
  if (isChosen(index + 1)) return [withRight];
  return isDouble ? [withRight, withLeft] : [];
}

/**
 * A move on several heaps, with one count replaced.
 * @param {number[]} takes
 * @param {number} heap
 * @param {number} take
 */
const withTake = (takes, heap, take) => ({
  takes: takes.map((count, index) => (index === heap ? take : count)),
});

/**
 * What is left of a choice when one heap is put back.
 * @param {Wire.Move | undefined} chosen
 * @param {number} heap
 */
export function withoutHeap(chosen, heap) {
  if (!chosen || !("takes" in chosen)) return undefined;
  const rest = withTake(chosen.takes, heap, 0);
  return rest.takes.some(Boolean) ? rest : undefined;
}
