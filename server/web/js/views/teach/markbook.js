// A class's tasks and marks, which are read once and then kept current by one message a try.

import { redraw } from "../../dom.js";
import { allResults, allTasks } from "./requests.js";

/** How the pupils have done at one set. */
export class Marks {
  /** By task, and then by pupil. @type {Map<number, Map<number, Wire.TaskResult>>} */
  #results = new Map();
  /** How many results have each kind of mistake. @type {Map<Wire.Mistake, number>} */
  mistakes = new Map();
  /** The tasks at which each pupil is stuck. @type {Map<number, Set<number>>} */
  stuck = new Map();

  /** The results at a task, by pupil. @param {number} task */
  at(task) {
    const results = this.#results.get(task) ?? new Map();
    this.#results.set(task, results);
    return /** @type {Map<number, Wire.TaskResult>} */ (results);
  }

  /** A page may bring an older result than a message has. @param {number} pupil @param {Wire.TaskResult} result */
  add(pupil, result) {
    const results = this.at(result.task);
    const before = results.get(pupil);
    if (before && before.tries > result.tries) return;
    results.set(pupil, result);

    for (const kind of result.mistakes ?? []) {
      const isCounted = before?.mistakes?.includes(kind);
      if (!isCounted) this.mistakes.set(kind, (this.mistakes.get(kind) ?? 0) + 1);
    }
    const stuckAt = this.stuck.get(pupil) ?? new Set();
    this.stuck.set(pupil, stuckAt);
    if (result.stuck) stuckAt.add(result.task);
    else stuckAt.delete(result.task);
  }
}

export class Markbook {
  #code;
  /** By number. There are gaps until it is loaded. @type {Wire.ClassTask[]} */
  #tasks = [];
  /** The marks of each set that has been looked at. @type {Map<number, Marks>} */
  #marks = new Map();
  isLoaded = false;
  /** How many lines of chat have come. */
  chatLineCount = 0;

  /** The markbook of a class that the player teaches. @param {import("../../store.js").Class} known */
  static of(known) {
    known.markbook ??= new Markbook(known.class);
    return known.markbook;
  }

  /** @param {string} code */
  constructor(code) {
    this.#code = code;
    this.#load();
  }

  async #load() {
    for (const task of await allTasks(this.#code)) this.#tasks[task.task] ??= task;
    this.isLoaded = true;
    redraw();
  }

  /** @param {import("../../connection.js").Message} message */
  apply(message) {
    if (message.type === "said") this.chatLineCount += 1;
    if (!("class" in message) || message.class !== this.#code) return;

    if (message.type === "task") {
      this.#tasks[message.task] = message;
    } else if (message.type === "tasks_closed") {
      for (const number of message.tasks) {
        if (this.#tasks[number]) this.#tasks[number].closed = true;
      }
    } else if (message.type === "marked") {
      const set = this.#tasks[message.progress.task]?.set;
      this.#marks.get(set)?.add(message.pupil, message.progress);
    }
  }

  /** There are none until all have come. `flat` leaves out any gaps. @returns {Wire.ClassTask[]} */
  get tasks() {
    return this.isLoaded ? this.#tasks.flat() : [];
  }

  /** @param {number} set */
  marksOf(set) {
    const known = this.#marks.get(set);
    if (known) return known;

    const marks = new Marks();
    this.#marks.set(set, marks);
    allResults(this.#code, set).then((pupils) => {
      for (const { pupil, answers } of pupils) {
        for (const result of answers) marks.add(pupil, result);
      }
      redraw();
    });
    return marks;
  }
}
