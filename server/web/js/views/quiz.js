// The server's puzzles, harder with each right answer.

import { presets } from "../answers.js";
import { ask } from "../connection.js";
import { h, redraw } from "../dom.js";
import { board } from "../parts/board.js";
import {
  button,
  card,
  goalLabel,
  liveStatus,
  nextButton,
  placeholder,
  twoColumns,
} from "../parts/controls.js";
import { numberOptions, selectField, variantField } from "../parts/fields.js";
import { finding, reasoning } from "../parts/figures.js";
import { Picker } from "../parts/picker.js";
import { refutationBoard } from "../parts/refutation.js";
import { savedLevels } from "../saved.js";
import { oneAtATime } from "../taps.js";

/**
 * A level that the first release kept in this browser, until the player has earned one on the
 * server.
 * @param {string} variant
 */
async function levelFromBrowser(variant) {
  const level = savedLevels.get()?.[variant];
  if (!level) return undefined;
  const { levels } = await ask({ type: "progress" }, ["progress"]);
  return levels[variant] > 1 ? undefined : level;
}

class Quiz {
  #picker = new Picker();
  #form = { variant: "nim", level: "" };
  /** The puzzle on show, once the first has come. @type {Wire.Posed | undefined} */
  #posed;
  /** Its solution, once it has been answered. @type {Wire.Solution | undefined} */
  #solution;
  #streak = 0;

  /** Shows the unanswered puzzle that fits, or else a new one. @param {Wire.PuzzleQuery} [query] */
  async pose(query = {}) {
    let posed = await ask({ type: "puzzle", resume: true, ...query }, ["puzzle"]);
    const variant = posed.puzzle.variant ?? "";
    const level = query.level ? undefined : await levelFromBrowser(variant);
    if (level && posed.puzzle.level === 1) {
      posed = await ask({ type: "puzzle", variant, level }, ["puzzle"]);
    }

    this.#posed = posed;
    this.#solution = undefined;
    Object.assign(this.#form, { variant, level: `${posed.puzzle.level}` });
    redraw();
  }

  /** Only the first answer to a puzzle is sent. */
  #sendGuess = oneAtATime(async (/** @type {Wire.Guess} */ guess) => {
    if (this.#solution) return;
    const solution = await ask({ type: "guess", ...guess }, ["solution"]);
    if (guess.puzzle !== this.#posed?.puzzle) return;
    this.#solution = solution;
    this.#streak = solution.correct ? this.#streak + 1 : 0;
  });

  draw() {
    const posed = this.#posed;
    if (!posed) return placeholder();
    this.#picker.setTurn(posed.puzzle);

    const main = [
      h("header.heading", h("h1", "Quiz"), goalLabel(posed.position.ending)),
      this.#solution ? this.#answered(posed, this.#solution) : this.#question(posed),
    ];
    const aside = [this.#solution && this.#why(this.#solution), this.#settings(posed)];
    return twoColumns(main, aside);
  }

  /** @param {Wire.Posed} posed */
  #question({ puzzle, position, legal, question, rules, practice, ask: kind }) {
    /** @param {string} label @param {boolean} mover_wins */
    const verdictButton = (label, mover_wins) =>
      button(label, () => this.#sendGuess({ puzzle, mover_wins }), { primary: true });
    const sendMove = (/** @type {Wire.Move} */ move) => this.#sendGuess({ puzzle, move });

    const wantsMove = kind === "winning_move";
    return [
      liveStatus({ title: question, detail: [rules, practice && ` ${practice}`] }),
      wantsMove ? this.#picker.draw({ position }, legal, sendMove) : board({ position }),
      h(
        "div.confirm",
        !wantsMove && [verdictButton("Yes, I can win", true), verdictButton("No, I cannot", false)],
        button("Show the answer", () => this.#sendGuess({ puzzle })),
      ),
    ];
  }

  /** @param {Wire.Posed} posed @param {Wire.Solution} solution */
  #answered({ position, puzzle }, { correct, text, explanation, refutation, next_level }) {
    const { winning, figures, summary } = explanation;
    const look = correct ? "kept" : "mistake";
    const status = refutation
      ? { title: "Not this time", detail: text, look }
      : { title: text, detail: winning?.text ?? summary, look };
    return [
      liveStatus(status),
      refutation
        ? refutationBoard(refutation, position)
        : board({ position, figures, chosen: winning?.move ?? this.#picker.chosen }),
      h(
        "div.confirm",
        nextButton("Next puzzle", () => this.pose({ variant: puzzle.variant, level: next_level })),
      ),
    ];
  }

  /** @param {Wire.Solution} solution */
  #why({ explanation, refutation }) {
    const { winning } = explanation;
    const title = refutation ? "Why, from the puzzle's own position" : "Why";
    return card(title, reasoning(explanation), winning && finding(winning));
  }

  /** @param {Wire.Posed} posed */
  #settings({ puzzle, top_level }) {
    const form = this.#form;
    const onchange = () => {
      // Another variant starts at its own level.
      const level = form.variant === puzzle.variant ? Number(form.level) : undefined;
      return this.pose({ variant: form.variant, level });
    };
    const levelField = selectField("Level", form, "level", numberOptions(1, top_level));
    const fields = h("div.fields", { onchange }, variantField(form, presets()), levelField);
    return card(`Right in a row: ${this.#streak}`, fields);
  }
}

export function quizView() {
  const quiz = new Quiz();
  quiz.pose();
  return () => quiz.draw();
}
