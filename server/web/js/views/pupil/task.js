// One task, as a pupil works at it.

import { legalIn } from "../../answers.js";
import { ask } from "../../connection.js";
import { h } from "../../dom.js";
import { board } from "../../parts/board.js";
import { button, errorMessage, goalLabel, liveStatus, nextButton } from "../../parts/controls.js";
import { Picker } from "../../parts/picker.js";
import { oneAtATime } from "../../taps.js";
import { Lesson } from "../lesson.js";

/** A task's number and title, and its ending in plain words. @param {Wire.ClassTask} task */
export const taskHeading = ({ task, title, position }) =>
  h(
    "header.heading",
    h("h1", `Task ${task + 1}: ${title}`),
    position && goalLabel(position.ending),
  );

export class TaskSheet {
  #picker = new Picker();
  /** @type {Lesson | undefined} */
  #lesson;
  /** What came of the latest try here. @type {Wire.Answered | undefined} */
  #answered;
  #goOn;

  /** @param {Wire.ClassTask} task @param {() => void} goOn Turns to the next task. */
  constructor({ task, step, progress }, goOn) {
    this.number = task;
    this.#goOn = goOn;
    if (!step) return;

    this.#lesson = new Lesson(() => this.#onward());
    this.#lesson.openAsTask(step, Boolean(progress?.solved));
  }

  /** @param {Wire.ClassTask} task */
  draw(task) {
    const { position, progress } = task;
    if (!position) return [taskHeading(task), this.#lesson?.draw()];

    return [
      taskHeading(task),
      liveStatus(this.#status(task)),
      progress?.solved
        ? [board({ position, chosen: this.#picker.chosen }), this.#onward()]
        : this.#controls(task, position),
      // What is said of a wrong answer takes the place of the rules.
      this.#answered && !progress?.solved && h("p.quiet", task.rules),
    ];
  }

  #onward() {
    return h("div.confirm", nextButton("Next", this.#goOn));
  }

  /** @param {Wire.ClassTask} task */
  #status({ question, rules, progress }) {
    const text = this.#answered?.text;
    if (progress?.solved) {
      return { title: "Well done", detail: text ?? "You have solved this one.", look: "kept tall" };
    }
    if (!progress || !text) return { title: question, detail: rules, look: "tall" };

    return {
      title: `Not quite. Now for try ${progress.tries + 1}.`,
      detail: `${text} ${question}`,
      look: "mistake tall",
    };
  }

  #answer = oneAtATime(async (/** @type {Wire.TaskAnswer} */ answer) => {
    this.#answered = await ask({ type: "answer", ...answer }, ["answered"]);
    if (!this.#answered.correct || !answer.move) this.#picker.chosen = undefined;
    // On a phone, what is said of the answer may be above the screen.
    document.querySelector(".status")?.scrollIntoView({ block: "nearest" });
  });

  /** @param {Wire.ClassTask} task @param {Wire.Position} position */
  #controls(task, position) {
    const named = { class: task.class, task: task.task };
    /** @param {string} label @param {boolean} mover_wins @param {boolean} primary */
    const verdictButton = (label, mover_wins, primary) =>
      button(label, () => this.#answer({ ...named, mover_wins }), { primary });

    if (task.ask === "winning_move") {
      const { answer, error } = legalIn(position);
      return [
        this.#picker.draw({ position }, answer?.legal ?? [], (move) =>
          this.#answer({ ...named, move }),
        ),
        errorMessage(error),
        h("div.confirm", verdictButton("No move wins", false, false)),
      ];
    }

    const play = async () => {
      location.hash = (await ask({ type: "play_task", ...named }, ["state"])).game;
    };
    const buttons =
      task.ask === "who_wins"
        ? [verdictButton("Yes, I can win", true, true), verdictButton("No, I cannot", false, true)]
        : button(task.progress ? "Play again" : "Play", play, { primary: true });
    return [board({ position }), h("div.confirm", buttons)];
  }
}
