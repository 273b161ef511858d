// The server's puzzles, harder with each right answer.

import { presets } from "../answers.js";
import { ask } from "../connection.js";
import { h } from "../dom.js";
import { board } from "../parts/board.js";
import { button, card, liveStatus, placeholder, twoColumns } from "../parts/controls.js";
import { numberOptions, selectField, variantField } from "../parts/fields.js";
import { reasoning } from "../parts/figures.js";
import { Picker } from "../parts/picker.js";
import { savedLevels } from "../saved.js";
import { capitalised, endingText } from "../words.js";

class Quiz {
  #picker = new Picker();
  #form = { variant: "nim", level: "" };
  /** The puzzle on show, once the first has come. @type {Wire.Posed | undefined} */
  #posed;
  /** Its solution, once it has been answered. @type {Wire.Solution | undefined} */
  #solution;
  #streak = 0;

  async nextPuzzle() {
    const { variant } = this.#form;
    const level = savedLevels.get()?.[variant];
    this.#posed = await ask({ type: "puzzle", variant, level }, ["puzzle"]);
    this.#solution = undefined;
    this.#form.level = `${this.#posed.puzzle.level}`;
  }

  /** @param {number} level */
  #saveLevel(level) {
    savedLevels.set({ ...savedLevels.get(), [this.#form.variant]: level });
  }

  /** @param {Wire.Guess} guess */
  async #sendGuess(guess) {
    const solution = await ask({ type: "guess", ...guess }, ["solution"]);
    const isOutdated = this.#solution || guess.puzzle !== this.#posed?.puzzle;
    if (isOutdated) return;

    this.#solution = solution;
    this.#streak = solution.correct ? this.#streak + 1 : 0;
    this.#saveLevel(solution.next_level);
  }

  draw() {
    const posed = this.#posed;
    if (!posed) return placeholder();
    this.#picker.setTurn(posed.puzzle);

    const { ending } = posed.position;
    const goal = h("p.goal", { class: ending }, capitalised(endingText(ending)));
    const main = [
      h("header.heading", h("h1", "Quiz"), goal),
      this.#solution ? this.#answered(posed, this.#solution) : this.#question(posed),
    ];
    const aside = [
      this.#solution && card("Why", reasoning(this.#solution.explanation)),
      this.#settings(posed),
    ];
    return twoColumns(main, aside);
  }

  /** @param {Wire.Posed} posed */
  #question({ puzzle, position, legal, question, rules, ask: kind }) {
    /** @param {string} label @param {boolean} mover_wins */
    const verdictButton = (label, mover_wins) =>
      button(label, () => this.#sendGuess({ puzzle, mover_wins }), { primary: true });
    const sendMove = (/** @type {Wire.Move} */ move) => this.#sendGuess({ puzzle, move });

    const wantsMove = kind === "winning_move";
    return [
      liveStatus({ title: question, detail: rules }),
      wantsMove ? this.#picker.draw({ position }, legal, sendMove) : board({ position }),
      h(
        "div.confirm",
        !wantsMove && [
          verdictButton("Yes, I can win", true),
          verdictButton("No, it is lost", false),
        ],
        button("Show the answer", () => this.#sendGuess({ puzzle })),
      ),
    ];
  }

  /** @param {Wire.Posed} posed @param {Wire.Solution} solution */
  #answered({ position }, { correct, text, explanation }) {
    const { winning, figures, summary } = explanation;
    const nextButton = h(
      "button.button.primary",
      { key: "next", "data-cursor": true, onclick: () => this.nextPuzzle() },
      "Next puzzle",
    );
    const look = correct ? "kept" : "mistake";
    return [
      liveStatus({ title: text, detail: winning?.text ?? summary, look }),
      board({ position, figures, chosen: winning?.move ?? this.#picker.chosen }),
      h("div.confirm", nextButton),
    ];
  }

  /** @param {Wire.Posed} posed */
  #settings({ puzzle, top_level }) {
    const form = this.#form;
    const onchange = () => {
      // Another variant starts at its own saved level.
      if (form.variant === puzzle.variant) this.#saveLevel(Number(form.level));
      return this.nextPuzzle();
    };
    const levelField = selectField("Level", form, "level", numberOptions(1, top_level));
    const fields = h("div.fields", { onchange }, variantField(form, presets()), levelField);
    return card(`Right in a row: ${this.#streak}`, fields);
  }
}

export function quizView() {
  const quiz = new Quiz();
  quiz.nextPuzzle();
  return () => quiz.draw();
}
