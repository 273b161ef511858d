// From two equal rows to the misère twist. The server judges each move, and says which replies are legal.

import { analysisOf, legalIn } from "../answers.js";
import { h } from "../dom.js";
import { ask } from "../connection.js";
import { board } from "../parts/board.js";
import { button, card, fault, goTo } from "../parts/controls.js";
import { figure } from "../parts/figures.js";
import { Picker } from "../parts/picker.js";
import { ownGames } from "../store.js";
import { moveText } from "../words.js";

/** @typedef {{ title: string, heaps: number[], ending?: Wire.Ending, teach: string, task: string,
 *   slip: string, moral: string, toTheEnd?: boolean, shows?: "groups" | "columns" }} Step */

/** @type {Step[]} */
const STEPS = [
  {
    title: "Two equal rows",
    heaps: [3, 5],
    teach: "A move takes any number of stones from one row. Whoever takes the last stone wins.",
    task: "Make the two rows equal.",
    slip: "The rows are not equal yet.",
    moral: "Whatever I take now, I must make them unequal again.",
  },
  {
    title: "The mirror",
    heaps: [4, 6],
    toTheEnd: true,
    teach:
      "Hand me equal rows, then copy each of my moves in the other row. You will always have a reply.",
    task: "Keep the rows equal, to the last stone.",
    slip: "Now I could make them equal, and copy you.",
    moral: "Two empty rows are equal too, so the last stone had to be yours.",
  },
  {
    title: "Groups and partners",
    heaps: [1, 2, 5],
    shows: "groups",
    teach:
      "With more rows, split each into groups of 1, 2, 4, 8…, the largest first. A group's partner is one of its size in another row. A dashed outline marks a group with none.",
    task: "Leave every group a partner. The groups change as you choose.",
    slip: "Some group still has no partner.",
    moral: "This is the mirror again: any move breaks a pair, and a reply can mend it.",
  },
  {
    title: "The nim-sum",
    heaps: [3, 4, 5],
    shows: "columns",
    toTheEnd: true,
    teach:
      "Those groups are each row's number in binary. Add up the sizes of the odd columns, and you have the nim-sum. It is 0 when every group has a partner.",
    task: "Leave a nim-sum of 0 each turn, and win.",
    slip: "The nim-sum is not 0.",
    moral: "That is the whole secret of Nim, for any number of rows.",
  },
  {
    title: "The misère twist",
    heaps: [1, 2, 4],
    ending: "misere",
    shows: "columns",
    toTheEnd: true,
    teach:
      "Now whoever takes the last stone loses. Play just as before, until your move would leave only single stones. Then leave an odd number of them.",
    task: "Make me take the last stone.",
    slip: "Leave a nim-sum of 0 or, if only single stones remain, an odd number of them.",
    moral: "You can now win every game of Nim that can be won.",
  },
];

/** @param {Wire.Position} position @param {Wire.Move} move */
async function after(position, move) {
  const answer = await ask({ type: "analyse", position, move }, ["analysis"]);
  const next = answer.position ?? position;
  const { legal } = await ask({ type: "legal", position: next }, ["legal"]);
  return { position: next, legal, isLost: !answer.mover_wins };
}

/** @param {string} number */
export function lessonView(number) {
  const at = STEPS[Number(number) - 1] ? Number(number) - 1 : 0;
  const [step, picker] = [STEPS[at], new Picker()];
  /** @type {Wire.Position} */
  const start = { variant: "nim", ending: step.ending ?? "normal", heaps: step.heaps };
  /** @type {{ position: Wire.Position, last?: Wire.Move, ply: number, note: string, mark: string }} */
  let now = { position: start, ply: 0, note: "", mark: "" };
  /** @type {Wire.Figure[]} */
  let table = [];

  /** @param {Wire.Move} move */
  const play = async (move) => {
    const left = await after(now.position, move);
    if (!left.isLost) {
      now = { ...now, note: `Not quite. ${step.slip} Try another move.`, mark: "mistake" };
      return;
    }
    const range = left.legal.at(-1);
    const reply = step.toTheEnd &&
      range &&
      "heap" in range && { heap: range.heap, take: Math.ceil(range.take[1] / 3) };
    const { position, legal } = reply ? await after(left.position, reply) : { ...left, legal: [] };
    const note = `${reply ? `Good. I ${moveText(reply, true)}. ` : ""}${legal.length ? "" : step.moral}`;
    now = {
      position,
      last: reply || move,
      ply: now.ply + 1,
      note,
      mark: legal.length ? "" : "kept",
    };
  };

  return () => {
    const { position, last, ply, note, mark } = now;
    picker.at(ply);
    const analysis = step.shows ? analysisOf(position, picker.chosen) : {};
    const figures = analysis.answer?.explanation?.figures;
    table = figures ?? table;
    const scene = { position, start, last, ply, figures };
    const isDone = mark === "kept";
    const going = ownGames().find(({ status }) => status === "playing");
    const again = () => {
      now = { position: start, ply: 0, note: "", mark: "" };
    };
    const steps = STEPS.map(({ title }, index) =>
      h(
        "li",
        h(
          "a",
          { href: `#learn/${index + 1}`, "aria-current": index === at ? "step" : null },
          title,
        ),
      ),
    );
    const [onward, hash] = STEPS[at + 1]
      ? ["Next step", `learn/${at + 2}`]
      : ["Try the quiz", "quiz"];
    return h(
      "div.split",
      h(
        "div.stack",
        h(
          "header.heading",
          h("h1", step.title),
          h(
            "p.goal",
            { class: start.ending },
            `Taking the last stone ${step.ending ? "loses" : "wins"}`,
          ),
        ),
        h("p.lead", step.teach),
        going &&
          h(
            "p.quiet",
            "You have a game going, and the lesson counts as help in it. ",
            h("a", { href: `#${going.game}` }, "Go there"),
          ),
        h(
          "div.status",
          { class: mark, "aria-live": "polite" },
          h("h2", isDone ? "Well played" : step.task),
          h("p", note),
        ),
        isDone ? board(scene) : picker.draw(scene, legalIn(position).answer?.legal ?? [], play),
        isDone && h("div.confirm", goTo(onward, hash, "primary"), button("Once more", again)),
        fault(analysis.fault),
      ),
      h(
        "div.stack.aside",
        step.shows === "columns" && card("In binary", table.map(figure)),
        card(`Step ${at + 1} of ${STEPS.length}`, h("ol.steps", steps)),
      ),
    );
  };
}
