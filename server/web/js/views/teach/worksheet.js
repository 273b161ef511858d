// The set on paper: a sheet for the pupils, and its key on a page of its own.

import { lookUp } from "../../answers.js";
import { h } from "../../dom.js";
import { board } from "../../parts/board.js";
import { button, placeholder } from "../../parts/controls.js";
import { counted } from "../../words.js";
import { draft } from "./draft.js";

const NOTHING_TO_PRINT = "The set has no position to print. A lesson's steps need a screen.";

/** Paper has no computer, so such a task asks for the first move. @returns {Wire.NewTask[]} */
const paperTasks = () =>
  draft.tasks
    .filter(({ position }) => position)
    .map(({ ask, position }) => ({ ask: ask === "who_wins" ? ask : "winning_move", position }));

/** @param {Wire.DraftTask} task @param {number} index */
const problem = ({ ask, title, rules, question, position }, index) =>
  h(
    "li",
    h("h2", `${index + 1}. ${title}`),
    h("p", rules),
    position && board({ position }),
    h("p", h("b", question)),
    ask === "who_wins" ? h("p", "☐ Yes\u2003☐ No") : h("p.blank", "My move:"),
  );

export const worksheetView = () => () => {
  const tasks = paperTasks();
  if (tasks.length === 0) return placeholder(NOTHING_TO_PRINT);
  const { answer, error } = lookUp({ type: "draft", source: "tasks", tasks }, "draft");
  if (!answer) return placeholder(error);

  const title = draft.title.trim() || "Nim";
  const leftOut = draft.tasks.length - tasks.length;
  const key = answer.tasks.map(({ title, solution }, index) =>
    h("li", h("b", `${index + 1}. ${title}. `), solution),
  );
  return h(
    "div.stack",
    h(
      "div.confirm.on-screen",
      button("Print", () => print(), { primary: true }),
      button("Back to the set", () => history.back()),
      leftOut > 0 &&
        h("p.quiet", `It leaves out ${counted(leftOut, "step")} of a lesson, which need a screen.`),
    ),
    h(
      "section.sheet",
      h("header", h("h1", h("bdi", title)), h("p.blank", "Name:")),
      h("ol.problems", answer.tasks.map(problem)),
    ),
    h("section.sheet.key", h("h2", "Answers to ", h("bdi", title)), h("ol.stack", key)),
  );
};
