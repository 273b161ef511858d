// A class, for a pupil: their games, their tasks, and what they are waiting for.

import { h } from "../../dom.js";
import {
  button,
  Confirmation,
  card,
  entry,
  entryList,
  linkButton,
  placeholder,
} from "../../parts/controls.js";
import { joinTournament, outlook } from "../../parts/match.js";
import { progressText, standingsTable, takesEntries } from "../../parts/standings.js";
import { ownGames, store } from "../../store.js";
import { follow } from "../../subscriptions.js";
import { headline, versus } from "../../words.js";
import { JoinScreen, leaveClass, waitingScreen } from "./join.js";
import { TaskSheet } from "./task.js";

/** @import { Class } from "../../store.js" */

/** @param {Wire.ClassTask} task */
const isUnsolved = ({ progress }) => !progress?.solved;

/** The latest set that is for now, and not homework. @param {Wire.ClassTask[]} tasks */
const latestSet = (tasks) =>
  Math.max(-1, ...tasks.filter((task) => !task.homework).map(({ set }) => set));

/**
 * The task that the pupil is at in each class. It stands through a game, until there is newer work.
 * @type {Map<string, { task: number, latestSet: number }>}
 */
const turnedTo = new Map();

/** A class's open tasks, and which of them the pupil is at. */
class OpenTasks {
  #code;

  /** @param {Class} known */
  constructor(known) {
    this.#code = known.class;
    this.tasks = [...known.tasks.values()];
  }

  /** The task that they have turned to, or else the first unsolved one of the latest set, or any. */
  current() {
    const earlier = turnedTo.get(this.#code);
    const latest = latestSet(this.tasks);
    const stillStands = earlier && earlier.latestSet >= latest;
    const chosen = stillStands && this.tasks.find(({ task }) => task === earlier.task);
    const unsolved = this.tasks.filter((task) => isUnsolved(task) && !task.homework);
    const task = chosen || unsolved.find(({ set }) => set === latest) || unsolved.at(0);

    this.turnTo(task);
    return task;
  }

  /** @param {Wire.ClassTask | undefined} task */
  turnTo(task) {
    if (task) turnedTo.set(this.#code, { task: task.task, latestSet: latestSet(this.tasks) });
    else turnedTo.delete(this.#code);
  }

  /** @param {Wire.ClassTask} done */
  goOnFrom(done) {
    const left = this.tasks.filter((task) => task.set === done.set && isUnsolved(task));
    this.turnTo(left.find(({ task }) => task > done.task) ?? left.at(0));
  }
}

/** @param {Wire.ClassTask} task */
function taskState({ progress }) {
  if (!progress) return { state: "new", mark: "" };
  return progress.solved ? { state: "solved", mark: "✓" } : { state: "tried", mark: "✗" };
}

/** @param {OpenTasks} openTasks @param {Wire.ClassTask} task @param {Wire.ClassTask} [current] */
function taskButton(openTasks, task, current) {
  const { state, mark } = taskState(task);
  const props = {
    class: state,
    "aria-label": `Task ${task.task + 1}, ${state}`,
    "aria-current": task === current,
    onclick: () => openTasks.turnTo(task),
  };
  return h("li", h("button.button", props, `${task.task + 1} ${mark}`));
}

/** A set's own title, or else the numbers of its open tasks. @param {Wire.ClassTask[]} tasks */
function setTitle(tasks) {
  const { task, set_title, homework } = tasks[0];
  const last = tasks[tasks.length - 1].task;
  const numbers = last === task ? `Task ${task + 1}` : `Tasks ${task + 1} to ${last + 1}`;
  const name = set_title ?? numbers;
  return homework ? `Homework: ${name}` : name;
}

/**
 * A card for each open set, the latest first.
 * @param {OpenTasks} openTasks
 * @param {Wire.ClassTask} [current]
 */
function setCards(openTasks, current) {
  const sets = new Set(openTasks.tasks.map(({ set }) => set));
  return [...sets].reverse().map((set) => {
    const tasks = openTasks.tasks.filter((task) => task.set === set);
    return card(
      setTitle(tasks),
      h(
        "ol.task-numbers",
        tasks.map((task) => taskButton(openTasks, task, current)),
      ),
    );
  });
}

/** @param {OpenTasks} openTasks */
function idleScreen({ tasks }) {
  const hasHomework = tasks.some(isUnsolved);
  const isAllSolved = tasks.some((task) => !task.homework);
  const title = isAllSolved ? "You have solved every task" : "You are in";
  const next = hasHomework
    ? "You have homework. Tap a number to begin it."
    : "Wait for your teacher.";
  return h("div.paused", { role: "status" }, h("h1", title), h("p.lead", next));
}

/** The pupil's games in a class, but for those of its tasks. @param {string} code */
const roundGames = (code) => ownGames().filter((game) => game.class === code && game.task == null);

/** @param {string} code */
function gamesCard(code) {
  const entries = roundGames(code).map((game) =>
    entry({
      hash: game.game,
      title: versus(game.seats),
      detail: game.title,
      action: headline(game),
    }),
  );
  return entries.length > 0 && card("Your game", entryList(entries));
}

/**
 * The class's latest tournament. Once it is over, it is left out while a task is on show.
 * @param {Class} known
 * @param {boolean} hasTask
 */
function tournamentCard(known, hasTask) {
  // A pupil who came late has heard of it only from the class, and any other only from itself.
  if (known.tournament) follow(known.tournament);
  const all = [...store.tournaments.values()].filter((one) => one.class === known.class);
  const tournament = all.find(({ status }) => status !== "over") ?? all.at(-1);
  if (!tournament || (tournament.status === "over" && hasTask)) return null;

  const code = tournament.tournament;
  const mayJoin = takesEntries(tournament) && !store.placings.has(code);
  const join = () => joinTournament(code);
  return card(
    `Tournament: ${progressText(tournament)}`,
    outlook(code),
    mayJoin && h("div.buttons", button("Join the tournament", join, { primary: true })),
    standingsTable(tournament),
    h("div.buttons", linkButton("Open the tournament", code)),
  );
}

/** @param {string} code */
export function view(code) {
  const joinScreen = new JoinScreen(code);
  const confirmation = new Confirmation();
  /** @type {TaskSheet | undefined} */
  let sheet;

  /** @param {Class} known @param {Wire.ClassTask} task */
  const drawTask = (known, task) => {
    // To open a lesson would count as help in the game.
    if (task.step && roundGames(code).length > 0) {
      return h("p.lead", `Task ${task.task + 1} is a lesson. Finish your game first.`);
    }

    const goOn = () => new OpenTasks(store.classes.get(code) ?? known).goOnFrom(task);
    if (sheet?.number !== task.task) {
      sheet = new TaskSheet(task, goOn);
      // On a phone, the list of tasks is below the board.
      scrollTo(0, 0);
    }
    return h("div.stack", { key: task.task }, sheet.draw(task));
  };

  return () => {
    const known = store.classes.get(code);
    if (!known) return store.ownClasses.has(code) ? placeholder() : joinScreen.draw();
    if (known.role === "applicant") return waitingScreen(known);

    const openTasks = new OpenTasks(known);
    const task = openTasks.current();
    const you = known.you ?? "";
    const footer = h(
      "div.inline.whoami",
      h("p", "You are ", h("b", h("bdi", you)), " in ", h("bdi", known.name), "."),
      confirmation.button("Leave the class", () => leaveClass(code)),
    );
    return h(
      "div.split",
      { class: task?.step && "single" },
      h("div.stack", gamesCard(code), task ? drawTask(known, task) : idleScreen(openTasks)),
      h(
        "div.stack.aside",
        h("div.stack", setCards(openTasks, task)),
        tournamentCard(known, Boolean(task)),
        footer,
      ),
    );
  };
}
