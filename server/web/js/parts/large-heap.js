// A heap that is too large to draw: its size, and a field in which to type a move.

import { h } from "../dom.js";
import { toast } from "../notices.js";
import { moveAt, takenFrom, withoutHeap } from "../ranges.js";
import { typedText } from "./fields.js";
import { hasPins } from "./scene.js";

/** @import { Scene, Selector } from "./scene.js" */

/** @param {Scene} scene @param {number} heap @param {number} size */
export function largeHeap(scene, heap, size) {
  const { position, chosen, selector } = scene;
  const sizeText = "said" in position ? `${position.said} of ${size}` : size.toLocaleString("en");
  const taken = takenFrom(chosen, heap);
  return h(
    "div.large-heap",
    h("b", sizeText),
    selector
      ? size > 0 && moveInput(scene, selector, heap, size)
      : taken > 0 && h("span.tally.changed", `−${taken}`),
  );
}

/** What the typed number means. @param {Wire.Board} position */
function prompt(position) {
  if ("said" in position) return "Say";
  return hasPins(position) ? "Pin" : "Take";
}

/**
 * The number that stands for the chosen move in a heap's field, or 0.
 * @param {Wire.Move | undefined} chosen
 * @param {number} heap
 */
function chosenNumber(chosen, heap) {
  if (!chosen) return 0;
  if ("say" in chosen) return chosen.say;
  const taken = takenFrom(chosen, heap);
  return taken > 0 && "at" in chosen ? chosen.at + 1 : taken;
}

/** @param {Scene} scene @param {Selector} selector @param {number} heap @param {number} size */
function moveInput({ position, chosen }, selector, heap, size) {
  const placeholder = prompt(position);

  /** Typing a number chooses the stone that it stands for. @param {Event} event */
  const oninput = (event) => {
    const text = typedText(event);
    const number = /^\d+$/.test(text) ? Number(text) : 0;
    const index = placeholder === "Take" ? size - number : number - 1;

    const rest = withoutHeap(chosen, heap);
    const move = number > 0 && moveAt(selector.ranges, { heap, index, size }, rest, selector);
    selector.choose(move || rest);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = async (event) => {
    if (event.key !== "Enter") return;
    if (!chosen && selector.ranges.length > 0) toast("That number is no move in this row.");
    await selector.play();
  };

  return h("input", {
    subject: JSON.stringify(position),
    inputmode: "numeric",
    "aria-label": `${placeholder}, row ${heap + 1}`,
    placeholder,
    value: chosenNumber(chosen, heap) || "",
    oninput,
    onkeydown,
  });
}
