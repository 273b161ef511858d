// For the projector: the way in, a task, the tally of its answers, and at last its explanation.
// It never shows a pupil's name.

import { analysisOf } from "../../answers.js";
import { classHash } from "../../codes.js";
import { h } from "../../dom.js";
import { useKeys } from "../../keys.js";
import { board } from "../../parts/board.js";
import { button, errorMessage, linkButton, placeholder } from "../../parts/controls.js";
import { checkbox } from "../../parts/fields.js";
import { reasoning } from "../../parts/figures.js";
import { shortUrl } from "../../parts/invite.js";
import { store, teaches } from "../../store.js";
import { follow } from "../../subscriptions.js";
import { capitalised, counted, moveText } from "../../words.js";
import { taskHeading } from "../pupil/task.js";
import { Markbook } from "./markbook.js";
import { wayIn } from "./pupils.js";
import { manage } from "./requests.js";

/** @import { Class } from "../../store.js" */

const MOST_BARS = 6;
const NOT_THE_TEACHER = "Only the teacher of a class can show it on the projector.";

/** A first answer in words. A game or a lesson has none. @param {Wire.ClassTask} task @param {Wire.TaskResult} result */
function answerText({ ask }, { first, solved }) {
  if (first?.move) return capitalised(moveText(first.move));
  if (!first) return solved ? "Done" : "Still trying";
  if (ask === "winning_move") return "No move wins";
  return first.mover_wins ? "Yes" : "No";
}

/** @param {Wire.ClassTask} task @param {Wire.TaskResult[]} results @param {boolean} isRevealed */
function tally(task, results, isRevealed) {
  /** @type {Map<string, { count: number, isRight: boolean }>} */
  const answers = new Map();
  for (const result of results) {
    const text = answerText(task, result);
    const isRight = result.first ? result.correct : result.solved;
    answers.set(text, { count: (answers.get(text)?.count ?? 0) + 1, isRight });
  }

  const ranked = [...answers].sort(([, one], [, other]) => other.count - one.count);
  const bars = ranked.slice(0, MOST_BARS).map(([text, { count, isRight }]) => {
    const look = isRevealed && (isRight ? "right" : "wrong");
    const mark = isRevealed && (isRight ? "✓ " : "✗ ");
    return h(
      "li",
      { class: look, vars: { share: count / results.length } },
      h("span", mark, text),
      h("b", count),
    );
  });
  const others = ranked.slice(MOST_BARS).reduce((sum, [, { count }]) => sum + count, 0);
  return h(
    "ol.bars",
    { "aria-label": "Answers" },
    bars,
    others > 0 && h("li", h("span", "Other answers"), h("b", others)),
  );
}

/** @param {Class} known */
function sidePanel({ class: code, name, pupils, applicants = [], settings: { paused } }) {
  const here = pupils.filter(({ connected }) => connected).length;
  return h(
    "div.stack.join",
    h("h2", h("bdi", name)),
    wayIn(code),
    h(
      "p.quiet",
      `${counted(here, "pupil")} here`,
      applicants.length > 0 && `, ${applicants.length} waiting`,
    ),
    h(
      "div.confirm",
      button(
        paused ? "Go on" : "Pause",
        () => manage(code, { kind: "settings", paused: !paused }),
        { primary: paused },
      ),
      linkButton("Back to the class", classHash(code)),
    ),
  );
}

class Projector {
  /** The number of the task on show. */
  #shown = -1;
  #latestSet = -1;
  /** The numbers of the tasks that have been revealed here. @type {Set<number>} */
  #revealed = new Set();
  #showsTally = true;

  /** @param {Class} known */
  draw(known) {
    const markbook = Markbook.of(known);
    const tasks = markbook.tasks;
    const latestTask = tasks.filter(({ homework }) => !homework).at(-1) ?? tasks.at(-1);
    const latestSet = latestTask?.set ?? -1;
    // A set has the number of its first task.
    if (latestSet !== this.#latestSet) this.#shown = latestSet;
    this.#latestSet = latestSet;

    const task = tasks[this.#shown];
    const idle = h(
      "div.stage.idle",
      h("h1", `Open ${shortUrl("")} and type this code`),
      h("p.code", known.class),
    );
    return [sidePanel(known), task ? this.#stage(known, task, tasks.length) : idle];
  }

  /** @param {Class} known @param {Wire.ClassTask} task @param {number} taskCount */
  #stage(known, task, taskCount) {
    const { position } = task;
    const results = [...Markbook.of(known).marksOf(task.set).at(task.task).values()];
    const isRevealed = this.#revealed.has(task.task);
    const { answer, error } = isRevealed && position ? analysisOf(position) : {};
    const explanation = answer?.explanation;

    const scene = position && {
      position,
      figures: explanation?.figures,
      chosen: explanation?.winning?.move,
    };
    const question = h(
      "div.question",
      h("h2", explanation ? explanation.summary : task.question),
      scene && board(scene),
      h("p", explanation?.winning?.text ?? task.rules),
    );
    const answers = h(
      "div.stack.answers",
      { tabindex: 0, role: "group", "aria-label": "Answers and reasons" },
      h("h2", `${results.length} of ${known.pupils.length} have answered`),
      (this.#showsTally || isRevealed) && tally(task, results, isRevealed),
      errorMessage(error),
      explanation && reasoning(explanation),
    );
    return h("div.stage", taskHeading(task), question, answers, this.#controls(task, taskCount));
  }

  /** @param {Wire.ClassTask} task @param {number} taskCount */
  #controls({ class: code, task }, taskCount) {
    const turnBy = (/** @type {number} */ step) => () => {
      this.#shown = Math.min(Math.max(task + step, 0), taskCount - 1);
    };
    // Nobody may answer once the answer is up.
    const reveal = async () => {
      await manage(code, { kind: "close", tasks: [task] });
      this.#revealed.add(task);
    };
    useKeys({ ArrowLeft: turnBy(-1), ArrowRight: turnBy(1) });

    return h(
      "div.confirm",
      button("← Earlier task", turnBy(-1), { disabled: task === 0 }),
      button("Close and reveal", reveal, { primary: true, disabled: this.#revealed.has(task) }),
      button("Next task →", turnBy(1), { disabled: task === taskCount - 1 }),
      checkbox("Show the tally", this.#showsTally, (shows) => {
        this.#showsTally = shows;
      }),
    );
  }
}

/** @param {string} code */
export function view(code) {
  const projector = new Projector();
  return () => {
    if (!teaches(code)) return placeholder(store.whyLeft.get(code) ?? NOT_THE_TEACHER);
    const { error } = follow(code);
    const known = store.classes.get(code);
    return known ? projector.draw(known) : placeholder(error);
  };
}
