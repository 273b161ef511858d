// From stones to moves and back. What is legal comes only from the server's ranges.

/** @typedef {{ heap: number, index: number, size: number }} Spot A stone, and its row's size. */

/** @param {number[]} span @param {number} number */
const spans = ([least, most], number) => least <= number && number <= most;

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Wire.MoveRange} range @param {Wire.Move} move */
function holds(range, move) {
  if ("say" in range) return "say" in move && spans(range.say, move.say);
  if ("both" in range) return "both" in move && spans(range.take, move.take);
  if ("takes" in range) {
    if (!("takes" in move) || !spans([1, range.k], move.takes.filter(Boolean).length)) return false;
    return move.takes.every((take, heap) => spans(range.takes[heap], take));
  }
  if (!("heap" in range && "heap" in move) || range.heap !== move.heap) return false;
  return (
    spans(range.take, move.take) && (!("at" in range) || ("at" in move && spans(range.at, move.at)))
  );
}

/** @param {Wire.MoveRange[]} ranges @param {Wire.Move} move */
const allows = (ranges, move) => ranges.some((range) => holds(range, move));

/** A move as one part of a sum sees it. @param {Wire.Move | undefined} move @param {number} part */
export const moveIn = (move, part) =>
  move && "part" in move && move.part === part ? move.move : undefined;

/** @param {Wire.MoveRange[]} ranges @param {number} part */
export const rangesIn = (ranges, part) =>
  ranges.flatMap((range) => ("part" in range && range.part === part ? [range.move] : []));

/** How many stones a move takes from a row. @param {Wire.Move | undefined} move @param {number} heap */
export function takenFrom(move, heap) {
  if (move && "takes" in move) return move.takes[heap] ?? 0;
  return move && ("both" in move || ("heap" in move && move.heap === heap)) ? move.take : 0;
}

/** Whether a move takes this stone. @param {Wire.Move | undefined} move @param {Spot} spot */
export function covers(move, { heap, index, size }) {
  if (move && "say" in move) return index < move.say;
  const count = takenFrom(move, heap);
  const from = move && "at" in move ? move.at : size - count;
  return spans([from, from + count - 1], index);
}

/**
 * The legal move that a stone stands for, given what is chosen so far.
 * @param {Wire.MoveRange[]} ranges @param {Spot} spot @param {Wire.Move | undefined} chosen
 * @param {boolean} twofold Both rows, or two pins.
 */
export function moveAt(ranges, spot, chosen, twofold) {
  const [shape = {}] = ranges;
  const { heap, index } = spot;
  const take = spot.size - index;
  /** @type {Wire.Move[]} */
  let tries = [twofold ? { both: true, take } : { heap, take }, { heap, take }];
  if ("say" in shape) tries = [{ say: index + 1 }];
  else if ("takes" in shape && Array.isArray(shape.takes)) {
    const none = shape.takes.map(() => 0);
    tries = [chosen && "takes" in chosen ? chosen.takes : none, none].map((takes) => ({
      takes: takes.map((count, row) => (row === heap ? take : count)),
    }));
  } else if ("at" in shape) {
    if (covers(chosen, spot)) return chosen;
    const beside = [index - 1, index + 1].find((at) => same(chosen, { heap, take: 1, at }));
    const pairs =
      beside !== undefined ? [Math.min(beside, index)] : twofold ? [index, index - 1] : [];
    tries = [...pairs.map((at) => ({ heap, take: 2, at })), { heap, take: 1, at: index }];
  }
  return tries.find((move) => allows(ranges, move));
}

/** What is left of a choice when one row is put back.
 * @param {Wire.Move | undefined} chosen @param {number} heap */
export function without(chosen, heap) {
  const takes =
    chosen && "takes" in chosen ? chosen.takes.map((n, row) => (row === heap ? 0 : n)) : [];
  return takes.some(Boolean) ? { takes } : undefined;
}
