// How a class has done over all its tasks, by pupil and by task, on screen and as files.

import { forgetAnswers, lookUp } from "../../answers.js";
import { h } from "../../dom.js";
import { saveFile } from "../../export.js";
import { button, card, cells, errorMessage, table } from "../../parts/controls.js";
import { timeText } from "../../words.js";
import { askText } from "./builder.js";
import { MISTAKES } from "./grid.js";
import { allResults, allTasks, wholeExport } from "./requests.js";

/** @import { Child } from "../../dom.js" */

/** @type {{ heading: string, cell: (totals: Wire.Totals) => Child }[]} */
const COLUMNS = [
  { heading: "Answered", cell: (totals) => totals.answered },
  { heading: "Right first time", cell: (totals) => h("b", totals.right_first) },
  { heading: "Solved", cell: (totals) => totals.solved },
  { heading: "Tries", cell: (totals) => totals.tries },
  { heading: "Time", cell: (totals) => timeText(totals.time_ms) },
  { heading: MISTAKES.other_ending, cell: (totals) => totals.other_ending },
  { heading: MISTAKES.wrong_row, cell: (totals) => totals.wrong_row },
  { heading: MISTAKES.wrong_count, cell: (totals) => totals.wrong_count },
];

/** @param {Child} subject @param {Wire.Totals} totals */
const row = (subject, totals) =>
  h("tr", h("th", { scope: "row" }, subject), cells(COLUMNS.map(({ cell }) => cell(totals))));

/** @typedef {{ rows?: Child[], next?: number | null, error?: string }} Page */

/** @param {string} code @param {number | undefined} from @returns {Page} */
function pupilsPage(code, from) {
  const { answer, error } = lookUp({ type: "results", class: code, from }, "results");
  const rows = answer?.pupils.map(({ name, totals }) => row(h("bdi", name), totals));
  return { rows, next: answer?.next, error };
}

/** @param {string} code @param {number | undefined} from @returns {Page} */
function tasksPage(code, from) {
  const { answer, error } = lookUp({ type: "tasks", class: code, from }, "tasks");
  const rows = answer?.tasks.map((task) =>
    row([`${task.task + 1}. ${task.title}`, h("small", askText(task))], task.totals),
  );
  return { rows, next: answer?.next, error };
}

/**
 * Makes the function that draws a table, a page at a time.
 * @param {string} subject
 * @param {(code: string, from: number | undefined) => Page} readPage
 */
function pagedTable(subject, readPage) {
  /** Where each page up to the one on show begins. @type {(number | undefined)[]} */
  const starts = [undefined];
  const title = `By ${subject.toLowerCase()}`;

  return (/** @type {string} */ code) => {
    const { rows = [], next, error } = readPage(code, starts.at(-1));
    return card(
      title,
      errorMessage(error),
      table(title, [subject, ...COLUMNS.map(({ heading }) => heading)], rows, "totals"),
      h(
        "div.buttons",
        starts.length > 1 && button("← Earlier", () => starts.pop()),
        next != null && button("Later →", () => starts.push(next)),
      ),
    );
  };
}

/** @param {Wire.Class} known */
function exportButtons({ class: code, name }) {
  /** @param {Wire.ExportBy} by */
  const csvButton = (by) =>
    button(`CSV by ${by}`, async () =>
      saveFile(`${name} by ${by}`, "csv", await wholeExport(code, by)),
    );
  const saveJson = async () => {
    const all = { class: code, pupils: await allResults(code), tasks: await allTasks(code) };
    saveFile(name, "json", JSON.stringify(all, null, 2));
  };
  return [csvButton("pupil"), csvButton("task"), csvButton("answer"), button("JSON", saveJson)];
}

/** @returns {import("./class.js").Tab} */
export function resultsView() {
  const drawPupils = pagedTable("Pupil", pupilsPage);
  const drawTasks = pagedTable("Task", tasksPage);
  return (known) =>
    h(
      "div.stack",
      h("div.buttons", exportButtons(known), button("Bring up to date", forgetAnswers)),
      drawPupils(known.class),
      drawTasks(known.class),
    );
}
