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
 * @param {{ wantsBoth: boolean, pinCount: number }} options As a `Selector` has them.
 */
export function moveAt(ranges, stone, chosen, { wantsBoth, pinCount }) {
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
  if ("at" in shape) return knockAt(ranges, stone, chosen, pinCount);

  const fromBoth = wantsBoth ? firstLegal([{ both: true, take }]) : undefined;
  return fromBoth ?? firstLegal([{ heap, take }]);
}

/**
 * The move that a pin stands for. One beside the chosen pins adds to them, if that is legal.
 * @param {Wire.MoveRange[]} ranges
 * @param {Stone} pin
 * @param {Wire.Move | undefined} chosen
 * @param {number} pinCount
 */
function knockAt(ranges, pin, chosen, pinCount) {
  if (takesStone(chosen, pin)) return chosen;
  const { heap, index } = pin;
  /** Of the moves that take all these pins, the one that starts latest and then takes fewest. */
  const covering = (/** @type {number} */ first, /** @type {number} */ last) =>
    knocksNear(ranges, heap, first)
      .filter(({ take }) => pinCount === 0 || take === pinCount)
      .filter(({ take, at }) => at <= first && last < at + take)
      .sort((one, other) => other.at - one.at)
      .at(0);

  if (chosen && "at" in chosen && chosen.heap === heap) {
    const { take, at } = chosen;
    if (index === at - 1) return covering(index, at + take - 1) ?? covering(index, index);
    if (index === at + take) return covering(at, index) ?? covering(index, index);
  }
  return covering(index, index);
}

/**
 * Of each range of pins in a heap, the move that starts nearest to one of them.
 * @param {Wire.MoveRange[]} ranges
 * @param {number} heap
 * @param {number} index
 */
const knocksNear = (ranges, heap, index) =>
  ranges.flatMap((range) => {
    if (!("at" in range) || range.heap !== heap) return [];
    const [earliest, latest] = range.at;
    return { heap, take: range.take[0], at: Math.min(Math.max(index, earliest), latest) };
  });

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
