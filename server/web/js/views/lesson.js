// A step of the course. The server says what it shows, and marks each answer.

import { ask, Refused } from "../connection.js";
import { h, redraw } from "../dom.js";
import { board } from "../parts/board.js";
import {
  button,
  cells,
  goalLabel,
  linkButton,
  nextButton,
  placeholder,
  table,
} from "../parts/controls.js";
import { Picker } from "../parts/picker.js";
import { refutationBoard } from "../parts/refutation.js";
import { ownGames } from "../store.js";
import { oneAtATime } from "../taps.js";

/** Where the first release's links lead, which numbered five steps. */
const NUMBERED_STEPS = ["mark-two-rows", "copy-me", "split-a-row", "nim-sum", "single-stones"];

const GROUPS_KEY =
  "On the board, each size of group has its own colour. " +
  "Where a count is odd, one group has dashes round it.";

/** @param {Wire.LessonPage} page */
function heading({ lesson, number, count, title, board }) {
  return [
    h(
      "p.quiet",
      h("a", { href: "#learn" }, "All lessons"),
      ` · ${lesson}, step ${number} of ${count}`,
    ),
    h("header.heading", h("h1", title), board && goalLabel(board.position.ending, board.goal)),
  ];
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

/** @param {Wire.TextTable} shown */
function textTable({ headings, rows }) {
  const lines = rows.map(([first, ...rest]) =>
    h("tr", h("th", { scope: "row" }, first), cells(rest)),
  );
  return table(headings.join(", "), headings, lines, "plain");
}

/** The table that the player fills in. @param {Wire.Cell[]} given */
function filledCells(given) {
  const present = given.find(({ answer }) => answer == null);
  const chips = given.map((cell) =>
    h(
      "li.chip",
      { class: cell === present && "marked" },
      h("small", cell.label),
      h("b", cell.answer ?? (cell === present ? "?" : "\u00a0")),
    ),
  );
  return given.length > 0 && h("ol.chips.cells", { "aria-label": "Your answers" }, chips);
}

export class Lesson {
  /** For a class's task: the buttons that follow the step. The course's own are then left out. */
  #onward;
  #picker = new Picker();
  /** @type {Wire.LessonPage | undefined} */
  #page;
  /** Why the step could not be opened. @type {string | undefined} */
  #error;
  /**
   * The losing move on show, until the player tries again.
   * @type {Wire.Refutation | null | undefined}
   */
  #refutation;
  #hintsShown = 0;

  /** @param {() => import("../dom.js").Child} [onward] */
  constructor(onward) {
    this.#onward = onward;
  }

  /** @param {string} step */
  async open(step, again = false) {
    try {
      this.#show(await ask({ type: "lesson", step, again }, ["lesson"]));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#error = error.message;
    }
    redraw();
  }

  /**
   * A step that was finished before it was set must be done again, for the teacher to see.
   * @param {string} step
   * @param {boolean} isSolved
   */
  async openAsTask(step, isSolved) {
    await this.open(step);
    if (this.#page?.done && !isSolved) await this.open(step, true);
  }

  /** @param {Wire.LessonPage} page */
  #show(page) {
    if (page.feedback?.correct !== false) this.#hintsShown = 0;
    this.#page = page;
    this.#refutation = page.feedback?.refutation;
    this.#picker = new Picker();
  }

  #answer = oneAtATime(async (/** @type {Wire.Attempt} */ attempt) => {
    this.#show(await ask({ type: "attempt", ...attempt }, ["lesson"]));
    // On a phone, what is said of the answer may be above or below the screen.
    requestAnimationFrame(() =>
      document.querySelector(".doing")?.scrollIntoView({ block: "nearest" }),
    );
  });

  draw() {
    const page = this.#page;
    if (!page || this.#error) return placeholder(this.#error);

    // A refutation's own tables take the place of the step's.
    const refutationTables = this.#refutation ? page.feedback?.tables : undefined;
    const tables = refutationTables?.length ? refutationTables : page.tables;
    const teaching = [
      page.text.map((paragraph) => h("p.lead", paragraph)),
      page.board?.groups && h("p.quiet", GROUPS_KEY),
      helpWarning(),
      filledCells(page.cells),
      tables?.map(textTable),
    ];
    const doing = [this.#status(page), this.#boardAndButtons(page), this.#hints(page)];
    return h(
      "div.stack",
      !this.#onward && heading(page),
      h("div.split.lesson", h("div.stack", teaching), h("div.stack.doing", doing)),
    );
  }

  /** @param {Wire.LessonPage} page */
  #status(page) {
    const isWrong = page.feedback?.correct === false;
    const { title, detail, look } = this.#headline(page);
    return h(
      "div.status.says",
      { class: look, "aria-live": "polite" },
      h("p", { class: isWrong && "wrong" }, !this.#refutation && page.feedback?.text),
      h("h2", title),
      h("p", detail),
    );
  }

  /** @param {Wire.LessonPage} page */
  #headline({ done, task, feedback }) {
    if (done) return { title: "Well done", detail: task, look: "kept" };
    if (this.#refutation) return { title: "Not quite", detail: feedback?.text, look: "mistake" };
    return { title: task };
  }

  /** @param {Wire.LessonPage} page */
  #boardAndButtons(page) {
    const { bookmark, choices, done } = page;
    if (this.#refutation && page.board) {
      const tryAgain = () => {
        this.#refutation = null;
        this.#page = { ...page, feedback: null };
      };
      const shown = refutationBoard(this.#refutation, page.board.start);
      return [shown, h("div.confirm", nextButton("Try again", tryAgain))];
    }

    const scene = page.board && {
      ...page.board,
      last: page.board.last ?? undefined,
      ply: bookmark.moves?.length,
      figures: page.board.groups
        ? [{ kind: /** @type {const} */ ("columns"), ...page.board.groups }]
        : [],
    };
    if (scene && scene.legal.length > 0) {
      return this.#picker.draw(scene, scene.legal, (move) => this.#answer({ bookmark, move }));
    }

    const choiceButtons = choices.map((label, choice) =>
      button(label, () => this.#answer({ bookmark, choice })),
    );
    return [
      scene && board(scene),
      done ? this.#doneButtons(page) : h("div.confirm.choices", choiceButtons),
    ];
  }

  /** @param {Wire.LessonPage} page */
  #doneButtons({ next, bookmark }) {
    if (this.#onward) return this.#onward();

    const goOn = () => {
      location.hash = next ? `learn/${next}` : "quiz";
    };
    return h(
      "div.confirm",
      nextButton(next ? "Next step" : "Try the quiz", goOn),
      button("Once more", () => this.open(bookmark.step, true)),
      linkButton("All lessons", "learn"),
    );
  }

  /** @param {Wire.LessonPage} page */
  #hints({ hints, done, bookmark }) {
    if (done || this.#refutation) return null;
    const shown = hints.slice(0, this.#hintsShown);
    const showNext = () => {
      this.#hintsShown += 1;
    };
    const hasBegun = Boolean(bookmark.answered || bookmark.moves);
    return h(
      "div.hints",
      h(
        "div.stack",
        { "aria-live": "polite" },
        shown.map((hint) => h("p.twist", hint)),
      ),
      h(
        "span.buttons",
        shown.length < hints.length && button(shown.length ? "Another hint" : "Hint", showNext),
        hasBegun && button("Start again", () => this.open(bookmark.step, true)),
      ),
    );
  }
}

/** @param {string} step */
export function lessonView(step) {
  const lesson = new Lesson();
  lesson.open(NUMBERED_STEPS[Number(step) - 1] ?? step);
  return () => lesson.draw();
}
