// A step of the lesson. The server judges each move, and says which replies are legal.

import { analysisOf, legalIn } from "../answers.js";
import { ask } from "../connection.js";
import { h } from "../dom.js";
import { board } from "../parts/board.js";
import {
  button,
  card,
  errorMessage,
  linkButton,
  liveStatus,
  twoColumns,
} from "../parts/controls.js";
import { figure } from "../parts/figures.js";
import { Picker } from "../parts/picker.js";
import { ownGames } from "../store.js";
import { moveText } from "../words.js";
import { STEPS } from "./lesson-steps.js";

/**
 * @typedef {object} Progress How far the player has come in a step.
 * @property {Wire.Position} position
 * @property {Wire.Move} [last]
 * @property {number} ply
 * @property {string} note What the lesson said last.
 * @property {"playing" | "mistake" | "done"} status
 */

/** The class of the status line at each stage. */
const LOOKS = { playing: "", mistake: "mistake", done: "kept" };

/**
 * What a move leaves.
 * @param {Wire.Position} before
 * @param {Wire.Move} move
 */
async function after(before, move) {
  const analysis = await ask({ type: "analyse", position: before, move }, ["analysis"]);
  const position = analysis.position ?? before;
  const { legal } = await ask({ type: "legal", position }, ["legal"]);
  return { position, legal, moverWins: analysis.mover_wins };
}

/**
 * The lesson's own move, if it has one: a third of the last heap.
 * @param {Wire.MoveRange[]} legal
 */
function chooseReply(legal) {
  const range = legal.at(-1);
  if (!range || !("heap" in range)) return undefined;
  return { heap: range.heap, take: Math.ceil(range.take[1] / 3) };
}

/**
 * The progress after the player's move, and any reply to it.
 * @param {import("./lesson-steps.js").Step} step
 * @param {Progress} progress
 * @param {Wire.Move} move
 * @returns {Promise<Progress>}
 */
async function advance(step, progress, move) {
  const left = await after(progress.position, move);
  if (left.moverWins) {
    const note = `Not quite. ${step.onMistake} Try another move.`;
    return { ...progress, note, status: "mistake" };
  }

  const ply = progress.ply + 1;
  const reply = step.toTheEnd ? chooseReply(left.legal) : undefined;
  if (!reply) {
    return { position: left.position, last: move, ply, note: step.conclusion, status: "done" };
  }

  const { position, legal } = await after(left.position, reply);
  const note = `Good. I ${moveText(reply, "past")}.`;
  if (legal.length > 0) return { position, last: reply, ply, note, status: "playing" };
  return { position, last: reply, ply, note: `${note} ${step.conclusion}`, status: "done" };
}

/** @param {string} title @param {Wire.Ending} ending */
function lessonHeading(title, ending) {
  const goal = `Taking the last stone ${ending === "misere" ? "loses" : "wins"}`;
  return h("header.heading", h("h1", title), h("p.goal", { class: ending }, goal));
}

function helpWarning() {
  const running = ownGames().find(({ status }) => status === "playing");
  if (!running) return null;
  return h(
    "p.quiet",
    "You have a game going, and the lesson counts as help in it. ",
    h("a", { href: `#${running.game}` }, "Go there"),
  );
}

/** @param {number} index @param {() => void} restart */
function doneButtons(index, restart) {
  const onward = STEPS[index + 1]
    ? linkButton("Next step", `learn/${index + 2}`, { primary: true })
    : linkButton("Try the quiz", "quiz", { primary: true });
  return h("div.confirm", onward, button("Once more", restart));
}

/** @param {number} current */
function stepsCard(current) {
  const items = STEPS.map(({ title }, index) => {
    const props = {
      href: `#learn/${index + 1}`,
      "aria-current": index === current ? "step" : null,
    };
    return h("li", h("a", props, title));
  });
  return card(`Step ${current + 1} of ${STEPS.length}`, h("ol.steps", items));
}

class Lesson {
  #index;
  #step;
  /** @type {Wire.Position} */
  #start;
  #progress;
  #picker = new Picker();
  /** The latest figures, which stay up while the next are on their way. @type {Wire.Figure[]} */
  #latestFigures = [];

  /** @param {number} index Which step. */
  constructor(index) {
    this.#index = index;
    this.#step = STEPS[index];
    this.#start = {
      variant: "nim",
      ending: this.#step.ending ?? "normal",
      heaps: this.#step.heaps,
    };
    this.#progress = this.#noProgress();
  }

  /** @returns {Progress} */
  #noProgress() {
    return { position: this.#start, ply: 0, note: "", status: "playing" };
  }

  draw() {
    const step = this.#step;
    const { position, ply, note, status } = this.#progress;
    this.#picker.setTurn(ply);

    const analysis = step.shows ? analysisOf(position, this.#picker.chosen) : {};
    const figures = analysis.answer?.explanation?.figures;
    if (figures) this.#latestFigures = figures;

    const title = status === "done" ? "Well played" : step.task;
    const main = [
      lessonHeading(step.title, this.#start.ending),
      h("p.lead", step.idea),
      helpWarning(),
      liveStatus({ title, detail: note, look: LOOKS[status] }),
      this.#boardAndButtons(figures),
      errorMessage(analysis.error),
    ];
    const aside = [
      step.shows === "columns" && card("In binary", this.#latestFigures.map(figure)),
      stepsCard(this.#index),
    ];
    return twoColumns(main, aside);
  }

  /** @param {Wire.Figure[] | undefined} figures */
  #boardAndButtons(figures) {
    const { position, last, ply, status } = this.#progress;
    const scene = { position, start: this.#start, last, ply, figures };
    const restart = () => {
      this.#progress = this.#noProgress();
    };
    const play = async (/** @type {Wire.Move} */ move) => {
      this.#progress = await advance(this.#step, this.#progress, move);
    };

    if (status === "done") return [board(scene), doneButtons(this.#index, restart)];
    return this.#picker.draw(scene, legalIn(position).answer?.legal ?? [], play);
  }
}

/** @param {string} number The step, counting from 1. Anything else means the first. */
export function lessonView(number) {
  const index = Number(number) - 1;
  const lesson = new Lesson(STEPS[index] ? index : 0);
  return () => lesson.draw();
}
