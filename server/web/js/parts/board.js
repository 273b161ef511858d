// A position as stones in raked sand.

import { h } from "../dom.js";
import { covers, moveAt, moveIn, rangesIn, same, takenFrom, without } from "../ranges.js";
import { boardText, capital, counted, moveText, reachText, variantName } from "../words.js";
import { typed } from "./controls.js";

/** @typedef {Wire.Board} Board */
/**
 * @typedef {object} Hand What it takes to choose a move.
 * @property {Wire.MoveRange[]} ranges
 * @property {boolean} twofold
 * @property {(move?: Wire.Move) => void} choose
 * @property {() => unknown} play
 *
 * @typedef {object} Scene
 * @property {Board} position
 * @property {Board | null} [start] Stones that have gone since then leave hollows.
 * @property {Wire.Move} [last] The move that led here.
 * @property {number} [ply]
 * @property {Wire.Move} [chosen]
 * @property {Wire.Figure[]} [figures] Their groups colour the stones.
 * @property {Hand} [hand]
 */

/** Past these, a row is a number to type into. */
const [MOST_IN_ROW, MOST_COUNTED, MOST_IN_ALL] = [64, 120, 500];

/** @param {Board} board @returns {number[]} */
const sizes = (board) =>
  "parts" in board
    ? board.parts.flatMap(sizes)
    : "target" in board
      ? [board.target]
      : (board.heaps ?? []);

/** @param {Board} board */
const crowds = (board) =>
  sizes(board).reduce((sum, size) => sum + Math.min(size, MOST_IN_ROW), 0) > MOST_IN_ALL;

/** @param {Scene} whole */
export function board(whole) {
  const { position, start, hand } = whole;
  const isVast = start && (crowds(start) || sizes(start).some((size) => size > MOST_IN_ROW));
  const scene = { ...whole, start: isVast ? null : start };
  const all = sizes(scene.start ?? position).filter(
    (size) => size <= ("target" in position ? MOST_COUNTED : MOST_IN_ROW),
  );
  const longest = Math.max(5, ...all);
  const across =
    "target" in position ? (longest > 28 ? 10 : 7) : Math.ceil(longest / Math.ceil(longest / 15));
  const down = Math.max(
    sizes(position).length,
    all.reduce((sum, size) => sum + Math.ceil(size / across), 0),
  );
  const reach = reachText(position);
  const captions = "parts" in position ? position.parts.length : reach ? 1 : 0;
  const cursor = { isPlaced: false };
  const drawn = "parts" in position ? parts(scene, position.parts, cursor) : rows(scene, cursor);
  return h(
    "div.board",
    {
      class: [position.variant, across > 11 && "long"],
      role: hand ? "group" : "img",
      "aria-label": boardText(position),
      vars: { across, down: Math.max(down + captions * 0.9, 3) },
      onkeydown: hand && steer,
    },
    h("div.rows", reach && h("p.caption", reach), drawn),
  );
}

/** @param {Scene} scene @param {Board[]} boards @param {{ isPlaced: boolean }} cursor */
function parts({ start, last, ply, chosen, hand }, boards, cursor) {
  return boards.map((position, part) => {
    const within = {
      position,
      ply,
      start: start && "parts" in start ? start.parts[part] : null,
      last: moveIn(last, part),
      chosen: moveIn(chosen, part),
      hand: hand && {
        ...hand,
        ranges: rangesIn(hand.ranges, part),
        choose: (/** @type {Wire.Move=} */ move) => hand.choose(move && { part, move }),
      },
    };
    const name = `Game ${part + 1}`;
    return h(
      "div.part",
      { class: position.variant, role: "group", "aria-label": name },
      h(
        "p.caption",
        h("b", name),
        ` ${[variantName(position.variant), reachText(position)].filter(Boolean).join(" · ")}`,
      ),
      rows(within, cursor, ` in game ${part + 1}`),
    );
  });
}

/** @param {Scene} scene @param {{ isPlaced: boolean }} cursor Whether a stone is the tab stop yet. */
function rows(scene, cursor, where = "") {
  const { position, start, last, ply, chosen, hand } = scene;
  const said = "said" in position ? (position.said ?? 0) : null;
  const before = start && position.variant !== "kayles" ? sizes(start) : [];
  const isCrowded = crowds(position);
  const columns = scene.figures?.find((figure) => figure.kind === "columns");

  /** @param {import("../ranges.js").Spot} spot @param {{ class?: unknown[], text?: number, group?: number }} look */
  const stone = (spot, look) => {
    const isChosen = covers(chosen, spot);
    const classes = [...(look.class ?? []), isChosen && "chosen"];
    const face = h("i", { "data-group": look.group }, look.text);
    if (!hand) return h("span.stone", { class: classes }, face);
    const move = moveAt(hand.ranges, spot, chosen, hand.twofold);
    const isSet = move && same(move, chosen);
    const isCursor = !cursor.isPlaced && Boolean(move || !hand.ranges.length);
    cursor.isPlaced ||= isCursor;
    const props = {
      type: "button",
      class: [...classes, !move && hand.ranges.length > 0 && "barred"],
      tabindex: isCursor ? 0 : -1,
      "data-cursor": isCursor,
      "aria-label":
        capital(move ? moveText(move) : `row ${spot.heap + 1}, stone ${spot.index + 1}`) + where,
      "aria-pressed": isChosen,
      "aria-disabled": !move,
      onclick: () => move && hand.choose(isSet ? without(chosen, spot.heap) : move),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || !isSet) return;
        event.preventDefault();
        return event.repeat || hand.play();
      },
    };
    return h("button.stone", props, face);
  };

  /** @param {number} size @param {number} heap */
  const stones = (size, heap) => {
    if (said !== null) {
      return times(size, (index) => {
        if (index >= said) return stone({ heap, index, size }, { text: index + 1 });
        const isLast = last && index + 1 === said;
        return h(
          "span.stone",
          { class: isLast ? "gone" : "hollow", key: isLast && ply },
          h("i", index + 1),
        );
      });
    }
    const looks = bands(columns?.stones ? columns.rows[heap]?.groups : []);
    const live = times(size, (index) => stone({ heap, index, size }, looks[index] ?? {}));
    const taken = takenFrom(last, heap);
    const gone = times(size + taken > MOST_IN_ROW ? 0 : taken, () =>
      h("span.stone.gone", { key: ply }, h("i")),
    );
    const hollows = times((before[heap] ?? 0) - size - gone.length, () =>
      h("span.stone.hollow", h("i")),
    );
    return last && "at" in last && last.at === 0 ? [gone, live] : [live, gone, hollows];
  };

  if (!sizes(position).length) return h("p", "This page cannot draw this game. Try a reload.");
  return sizes(position).map((size, heap) => {
    const isPile = isCrowded || size > (said === null ? MOST_IN_ROW : MOST_COUNTED);
    const left = size - takenFrom(chosen, heap);
    return h(
      "div.row",
      {
        role: "group",
        "aria-label": said === null ? `Row ${heap + 1}: ${counted(size, "stone")}` : "Numbers",
      },
      said === null && h("span.label", heap + 1),
      isPile ? pile(scene, heap, size, said) : h("div.stones", stones(size, heap)),
      said === null && !isPile && h("span.tally", { class: left < size && "changed" }, left),
    );
  });
}

/** @template T @param {number} count @param {(index: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The look of each stone in a row's groups. @param {Wire.Group[]} groups */
const bands = (groups = []) =>
  groups.flatMap(({ size, spare }) =>
    times(size, (at) => ({
      class: [
        `band g${Math.log2(size) % 6}`,
        spare && "spare",
        at === 0 && "first",
        at === size - 1 && "final",
      ],
      group: at === 0 ? size : undefined,
    })),
  );

/** A row too long to draw. @param {Scene} scene @param {number} heap @param {number} size @param {number | null} said */
function pile({ position, chosen, hand }, heap, size, said) {
  const isPins = position.variant === "kayles";
  const verb = said !== null ? "Say" : isPins ? "Pin" : "Take";
  const count = takenFrom(chosen, heap);
  const value =
    chosen && "say" in chosen
      ? chosen.say
      : count && chosen && "at" in chosen
        ? chosen.at + 1
        : count;
  /** @param {Event} event */
  const oninput = (event) => {
    const number = /^\d+$/.test(typed(event)) ? Number(typed(event)) : 0;
    const spot = { heap, size, index: verb === "Take" ? size - number : number - 1 };
    const rest = without(chosen, heap);
    hand?.choose((number > 0 && moveAt(hand.ranges, spot, rest, hand.twofold)) || rest);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && hand?.play();
  const input = {
    inputmode: "numeric",
    "aria-label": `${verb}, row ${heap + 1}`,
    placeholder: verb,
  };
  return h(
    "div.pile",
    h("b", said === null ? size.toLocaleString("en") : `${said} of ${size}`),
    hand
      ? size > 0 && h("input", { ...input, value: value || "", oninput, onkeydown })
      : count > 0 && h("span.tally.changed", `−${count}`),
  );
}

/** Arrow keys go from stone to stone, and Home and End to a row's ends. @param {KeyboardEvent} event */
function steer(event) {
  const from = event.target;
  if (!(from instanceof HTMLButtonElement)) return;
  const lines = [...(from.closest(".board")?.querySelectorAll(".row") ?? [])]
    .map((row) =>
      [...row.querySelectorAll("button")].filter(
        (stone) => stone === from || !stone.matches(".barred"),
      ),
    )
    .filter((line) => line.length);
  const row = lines.findIndex((line) => line.includes(from));
  const at = lines[row].indexOf(from);
  /** @type {Record<string, number[] | undefined>} */
  const steps = {
    ArrowLeft: [row, at - 1],
    ArrowRight: [row, at + 1],
    ArrowUp: [row - 1, at],
    ArrowDown: [row + 1, at],
    Home: [row, 0],
    End: [row, Infinity],
  };
  const step = steps[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  const line = lines[step[0]];
  line?.[Math.min(step[1], line.length - 1)]?.focus();
}
