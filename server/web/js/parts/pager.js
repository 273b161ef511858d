// Shows a long list a page at a time.

import { h } from "../dom.js";
import { button } from "./controls.js";

export class Pager {
  #noun;
  #size;
  #labels;
  #page = 0;

  /** @param {string} noun What is listed, such as "Pupils". @param {number} size */
  constructor(noun, size, labels = { back: "Earlier", on: "Later" }) {
    this.#noun = noun;
    this.#size = size;
    this.#labels = labels;
  }

  /**
   * The items on this page, and the buttons that turn it if there are others.
   * @template T
   * @param {T[]} items
   */
  draw(items) {
    const { start, end, controls } = this.range(items.length);
    return { shown: items.slice(start, end), controls };
  }

  /** The same for items that are not at hand: which of them are on this page. @param {number} count */
  range(count) {
    const lastPage = Math.max(Math.ceil(count / this.#size) - 1, 0);
    this.#page = Math.min(this.#page, lastPage);
    const start = this.#page * this.#size;
    const end = Math.min(start + this.#size, count);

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
        turnButton(`← ${this.#labels.back}`, this.#page - 1),
        h("span", `${this.#noun} ${start + 1} to ${end} of ${count}`),
        turnButton(`${this.#labels.on} →`, this.#page + 1),
      );
    return { start, end, controls };
  }
}
