// Chooses a game, and sets its rows out on a board.

import { h } from "../../dom.js";
import { errorMessage } from "../../parts/controls.js";
import { PresetPicker } from "../../parts/preset-picker.js";

/** A position with longer rows or more of them is only typed in. */
const PLACES_A_ROW = 12;
const MOST_ROWS = 6;

/**
 * A board with a place for each stone that a row could have. A tap makes the row end there.
 * @param {number[]} heaps
 * @param {(heaps: number[]) => void} setHeaps
 */
function placingBoard(heaps, setHeaps) {
  const sizes = heaps.length < MOST_ROWS ? [...heaps, 0] : heaps;

  /** @param {number} heap @param {number} count */
  const place = (heap, count) => {
    const wanted = count === sizes[heap] ? count - 1 : count;
    const changed = sizes.map((size, index) => (index === heap ? wanted : size)).filter(Boolean);
    const props = {
      type: "button",
      class: count > sizes[heap] && "hollow",
      // The keyboard has the field for the rows.
      tabindex: -1,
      "aria-label": `Make row ${heap + 1} have ${wanted}`,
      "aria-disabled": changed.length === 0,
      onclick: () => changed.length > 0 && setHeaps(changed),
    };
    return h("button.stone", props, h("i"));
  };

  const rows = sizes.map((size, heap) => {
    const places = Array.from({ length: PLACES_A_ROW }, (_, index) => place(heap, index + 1));
    return h("div.row", h("span.label", heap + 1), h("div.stones", places), h("span.tally", size));
  });
  const vars = { across: PLACES_A_ROW, down: MOST_ROWS };
  return h(
    "div.board.placing",
    { vars, role: "group", "aria-label": "Rows to set out" },
    h("div.rows", rows),
  );
}

export class GameChooser {
  #picker = new PresetPicker();

  position() {
    return this.#picker.position();
  }

  /** @param {{ hasBoard: boolean }} options Without a board, only the rules are chosen. */
  draw({ hasBoard }) {
    const editor = this.#picker.editor();
    if (!editor) return null;

    const { position, preview, endingField, ruleFields, error } = editor.draw();
    const heaps = "heaps" in position ? position.heaps : [Infinity];
    const canPlace = heaps.length <= MOST_ROWS && Math.max(...heaps) <= PLACES_A_ROW;
    const fields = ruleFields.filter((field) => hasBoard || field?.props.key !== "heaps");

    return h(
      "div.stack",
      hasBoard && (canPlace ? placingBoard(heaps, (changed) => editor.setHeaps(changed)) : preview),
      h("div.fields", this.#picker.field(), endingField, fields),
      errorMessage(error),
    );
  }
}
