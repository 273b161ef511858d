// The live grid: each pupil against each task of a set, who is stuck, and the commonest mistakes.

import { classHash } from "../../codes.js";
import { h } from "../../dom.js";
import { button, card, linkButton, placeholder, table } from "../../parts/controls.js";
import { selectField } from "../../parts/fields.js";
import { Pager } from "../../parts/pager.js";
import { counted, listed, timeText } from "../../words.js";
import { askText } from "./builder.js";
import { addSetToDraft } from "./draft.js";
import { Markbook } from "./markbook.js";
import { manage } from "./requests.js";

/** @import { Marks } from "./markbook.js" */

const MOST_STUCK_NAMED = 12;
const KEY = "✓ right at the first try · ✓3 right at the third · ✗2 wrong twice · ! stuck";

/** What a pupil has done who makes each kind of mistake. @type {Record<string, string>} */
export const MISTAKES = {
  other_ending: "Played for the other ending",
  wrong_row: "Took from the wrong row",
  wrong_count: "Right row, wrong number",
};

/** @param {Wire.TaskResult | undefined} result */
function cell(result) {
  if (!result) return h("td", h("span.visually-hidden", "no answer"));

  const { correct, solved, stuck, tries, time_ms, mistakes = [] } = result;
  const details = [
    counted(tries, "try", "tries"),
    timeText(time_ms),
    ...mistakes.map((kind) => MISTAKES[kind]),
  ];
  const title = details.join(" · ");
  if (correct) return h("td.first", { title }, "✓");
  if (solved) return h("td.later", { title }, `✓${tries}`);
  return h("td.wrong", { title, class: stuck && "stuck" }, `✗${tries}${stuck ? "!" : ""}`);
}

/** @param {Wire.Pupil[]} pupils @param {Wire.ClassTask[]} tasks @param {Marks} marks */
function gridTable(pupils, tasks, marks) {
  const headings = tasks.map((task) =>
    h("span", { title: `${task.title}: ${askText(task)}` }, task.task + 1),
  );
  const solvedCounts = tasks.map(
    ({ task }) => [...marks.at(task).values()].filter(({ solved }) => solved).length,
  );
  const totals = h(
    "tr.total",
    h("th", { scope: "row" }, "Solved by"),
    solvedCounts.map((count) => h("td", count)),
  );
  const rows = pupils.map(({ pupil, name, connected }) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("bdi", name), !connected && h("small", " away")),
      tasks.map(({ task }) => cell(marks.at(task).get(pupil))),
    ),
  );
  return table("Pupils and tasks", ["Task", ...headings], [totals, rows], "grid");
}

/** @param {Wire.Pupil[]} pupils @param {Marks} marks */
function stuckCard(pupils, marks) {
  const stuck = pupils.filter(({ pupil }) => marks.stuck.get(pupil)?.size);
  const items = stuck.slice(0, MOST_STUCK_NAMED).map(({ pupil, name }) => {
    const numbers = [...(marks.stuck.get(pupil) ?? [])].map((task) => `${task + 1}`);
    return h("li", h("b", h("bdi", name)), ` at task ${listed(numbers)}`);
  });
  return card(
    "Stuck",
    items.length > 0 ? h("ul", items) : h("p.quiet", "Nobody is."),
    stuck.length > items.length && h("p.quiet", `So are ${stuck.length - items.length} more.`),
  );
}

/** @param {Marks} marks */
function mistakesCard(marks) {
  const commonest = [...marks.mistakes].sort(([, one], [, other]) => other - one);
  const items = commonest.map(([kind, count]) =>
    h("li", `${MISTAKES[kind] ?? kind}: `, h("b", count)),
  );
  return card(
    "Commonest mistakes",
    items.length > 0 ? h("ol", items) : h("p.quiet", "None of a known kind."),
  );
}

/** @param {string} code @param {Wire.ClassTask[]} tasks The tasks of one set. */
function setButtons(code, tasks) {
  const open = tasks.filter(({ closed }) => !closed).map(({ task }) => task);
  const reuse = async () => {
    await addSetToDraft(tasks[0].set_title ?? "", tasks);
    location.hash = `${classHash(code)}/set`;
  };
  const close = () => manage(code, { kind: "close", tasks: open });
  const isClosed = open.length === 0;
  return h(
    "div.buttons",
    button(isClosed ? "Closed" : "Close the set", close, { disabled: isClosed }),
    button("Use it again", reuse),
  );
}

/** @param {Wire.ClassTask} first @returns {import("../../parts/fields.js").Option} */
function setOption({ task, set_title, title, homework }) {
  const name = `${set_title ?? title}${homework ? " (homework)" : ""}`;
  return [`${task}`, `From task ${task + 1}: ${name}`];
}

/** @returns {import("./class.js").Tab} */
export function gridView() {
  const form = { set: "" };
  const pupilPager = new Pager("Pupils", 50);
  const taskPager = new Pager("Tasks", 20);
  let setCount = 0;

  return (known) => {
    const code = known.class;
    const markbook = Markbook.of(known);
    if (!markbook.isLoaded) return placeholder();

    const firsts = markbook.tasks.filter(({ task, set }) => task === set).reverse();
    if (firsts.length === 0) {
      return h(
        "div.narrow",
        h("p", "The class has had no task yet."),
        linkButton("Make a set", `${classHash(code)}/set`),
      );
    }
    // A new set is shown at once.
    if (firsts.length !== setCount) form.set = `${firsts[0].set}`;
    setCount = firsts.length;

    const tasks = markbook.tasks.filter(({ set }) => set === Number(form.set));
    const marks = markbook.marksOf(Number(form.set));
    const pupilPage = pupilPager.draw(known.pupils);
    const taskPage = taskPager.draw(tasks);
    const main = [
      taskPage.controls,
      gridTable(pupilPage.shown, taskPage.shown, marks),
      pupilPage.controls,
      h("p.quiet", KEY),
    ];
    const aside = [
      h(
        "div.card",
        selectField("Set", form, "set", firsts.map(setOption)),
        setButtons(code, tasks),
      ),
      stuckCard(known.pupils, marks),
      mistakesCard(marks),
    ];
    return h("div.split.aside-first", h("div.stack", main), h("div.stack.aside", aside));
  };
}
