// The server's puzzles, harder with each right answer.

import { presets } from "../answers.js";
import { h } from "../dom.js";
import { ask } from "../connection.js";
import { board } from "../parts/board.js";
import { button, card, missing, select, variantSelect } from "../parts/controls.js";
import { reasoning } from "../parts/figures.js";
import { Picker } from "../parts/picker.js";
import { savedLevels } from "../saved.js";
import { capital, endingText } from "../words.js";

export function quizView() {
  const picker = new Picker();
  const form = { variant: "nim", level: "" };
  /** @type {Wire.Posed | undefined} */
  let posed;
  /** @type {Wire.Solution | undefined} */
  let solution;
  let streak = 0;

  /** @param {number} level */
  const remember = (level) => savedLevels.set({ ...savedLevels.get(), [form.variant]: level });

  const pose = async () => {
    const level = savedLevels.get()?.[form.variant];
    posed = await ask({ type: "puzzle", variant: form.variant, level }, ["puzzle"]);
    solution = undefined;
    form.level = `${posed.puzzle.level}`;
  };

  /** @param {Wire.Guess} guess */
  const answer = async (guess) => {
    const given = await ask({ type: "guess", ...guess }, ["solution"]);
    if (solution || guess.puzzle !== posed?.puzzle) return;
    solution = given;
    streak = given.correct ? streak + 1 : 0;
    remember(given.next_level);
  };

  const onchange = () => {
    if (form.variant === posed?.puzzle.variant) remember(Number(form.level));
    return pose();
  };

  pose();
  return () => {
    if (!posed) return missing(undefined);
    const { puzzle, position, legal } = posed;
    picker.at(puzzle);
    const { winning, figures, summary } = solution?.explanation ?? {};
    const wantsMove = posed.ask === "winning_move";
    const levels = Array.from({ length: posed.top_level }, (_, at) => [`${at + 1}`, `${at + 1}`]);
    const verdict = solution && (solution.correct ? "kept" : "mistake");
    return h(
      "div.split",
      h(
        "div.stack",
        h(
          "header.heading",
          h("h1", "Quiz"),
          h("p.goal", { class: position.ending }, capital(endingText(position.ending))),
        ),
        h(
          "div.status",
          { class: verdict, "aria-live": "polite" },
          h("h2", solution?.text ?? posed.question),
          h("p", solution ? (winning?.text ?? summary) : posed.rules),
        ),
        wantsMove && !solution
          ? picker.draw({ position }, legal, (move) => answer({ puzzle, move }))
          : board({ position, figures, chosen: solution && (winning?.move ?? picker.chosen) }),
        h(
          "div.confirm",
          !solution &&
            !wantsMove &&
            [true, false].map((mover_wins) =>
              button(
                mover_wins ? "Yes, I can win" : "No, it is lost",
                () => answer({ puzzle, mover_wins }),
                "primary",
              ),
            ),
          solution
            ? h(
                "button.button.primary",
                { key: "next", "data-cursor": true, onclick: pose },
                "Next puzzle",
              )
            : button("Show the answer", () => answer({ puzzle })),
        ),
      ),
      h(
        "div.stack.aside",
        solution && card("Why", reasoning(solution.explanation)),
        card(
          `Right in a row: ${streak}`,
          h(
            "div.fields",
            { onchange },
            variantSelect(form, presets()),
            select("Level", form, "level", levels),
          ),
        ),
      ),
    );
  };
}
