// Shows a long list a page at a time.

import { h } from "../../dom.js";
import { button } from "../../parts/controls.js";

export class Pager {
  #noun;
  #size;
  #page = 0;

  /** @param {string} noun What is listed, such as "Pupils". @param {number} size */
  constructor(noun, size) {
    this.#noun = noun;
    this.#size = size;
  }

  /**
   * The items on this page, and the buttons that turn it if there are others.
   * @template T
   * @param {T[]} items
   */
  draw(items) {
    const lastPage = Math.max(Math.ceil(items.length / this.#size) - 1, 0);
    this.#page = Math.min(this.#page, lastPage);
    const start = this.#page * this.#size;
    const shown = items.slice(start, start + this.#size);

    /** @param {string} label @param {number} page */
    const turnButton = (label, page) => {
      const turn = () => {
        this.#page = page;
      };
      return button(label, turn, { repeats: true, disabled: page < 0 || page > lastPage });
    };
    const controls =
      lastPage > 0 &&
      h(
        "div.confirm",
        turnButton("← Earlier", this.#page - 1),
        h("span", `${this.#noun} ${start + 1} to ${start + shown.length} of ${items.length}`),
        turnButton("Later →", this.#page + 1),
      );
    return { shown, controls };
  }
}
