// A finished game move by move, with its mistakes marked and a retry from any turn.

import { lookUp } from "../answers.js";
import { h } from "../dom.js";
import { ask } from "../connection.js";
import { board } from "../parts/board.js";
import { Coach } from "../parts/coach.js";
import { button, card, missing, toggle } from "../parts/controls.js";
import { follow } from "../store.js";
import { accuracyText, counted, headline, latest, moveText, who } from "../words.js";
import { heading } from "./game.js";

/** @type {Record<string, string[] | undefined>} */
const MARKS = {
  kept: ["✓ kept", "That keeps the win."],
  mistake: ["✗ mistake", "That throws the win away."],
  lost: ["lost", "The position was lost, so no move could help."],
};
/** A longer game lists only the moves around the one shown. */
const LISTED = 200;

/** Every page of a review, once all have come. @param {string} game */
function wholeReview(game) {
  /** @type {Wire.MarkedMove[]} */
  const moves = [];
  for (let from = 0; ; ) {
    const { answer, fault } = lookUp({ type: "review", game, from }, "review");
    if (!answer) return { fault };
    moves.push(...answer.moves);
    if (answer.next == null) return { review: { ...answer, moves } };
    from = answer.next;
  }
}

/** @param {Wire.Position} position @param {number} players */
async function retry(position, players) {
  const seats = [{ kind: "me" }, ...Array(players - 1).fill({ kind: "ai", level: "hard" })];
  location.hash = (await ask({ type: "create", position, seats }, ["state"])).game;
}

/** @param {string} code */
export function reviewView(code) {
  const coach = new Coach();
  const now = { at: -1, showsBetter: false };
  /** @type {ReturnType<typeof wholeReview>} */
  let loaded = { fault: undefined };
  return () => {
    const { game, fault } = follow(code.toUpperCase());
    if (!loaded.review) loaded = wholeReview(code);
    if (!game?.start || !loaded.review) return missing(fault ?? loaded.fault);
    const { moves, accuracy, decisive } = loaded.review;
    if (!moves.length) return missing("No move was made in that game.");
    if (now.at < 0) now.at = (decisive ?? 1) - 1;
    const { at } = now;
    const go = (/** @type {number} */ to) =>
      moves[to] && Object.assign(now, { at: to, showsBetter: false });
    const { seat, move, mark, better, ply } = moves[at];
    const position = moves[at - 1]?.position ?? game.start;
    const chosen = (now.showsBetter && better) || move;
    const { panel, figures } = coach.draw(position, chosen, game.seats.length);
    const from = Math.max(0, at - LISTED / 2);
    const lines = moves
      .slice(from, from + LISTED)
      .map((it) =>
        h(
          "li",
          h(
            "button",
            { class: it.mark, "aria-current": it.ply === ply, onclick: () => go(it.ply - 1) },
            h("small", it.ply),
            h("span", h("bdi", who(game, it.seat)), ` ${moveText(it.move, true)}`),
            h("em", MARKS[it.mark]?.[0]),
          ),
        ),
      );
    const scores = accuracy.map((kept, at) =>
      h(
        "li.seat",
        h(
          "span",
          h("b", h("bdi", game.seats[at].name)),
          h("small", `kept ${kept.kept} of ${counted(kept.chances, "win")}`),
        ),
        h("span.clock", accuracyText(kept)),
      ),
    );
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) =>
      go(key === "ArrowLeft" ? at - 1 : key === "ArrowRight" ? at + 1 : -1);
    return h(
      "div.split",
      { onkeydown },
      h(
        "div.stack",
        heading(game, "Review: "),
        h("ol.seats", { "aria-label": "Accuracy" }, scores),
        h(
          "div.status.tall",
          { class: mark, "aria-live": "polite" },
          h("h2", `${ply}. ${who(game, seat)} ${moveText(move, true)}`),
          h(
            "p",
            ply === decisive ? "This decided the game." : MARKS[mark]?.[1],
            better && ` Better: ${moveText(better)}.`,
          ),
        ),
        board({ position, start: game.start, chosen, figures }),
        h(
          "div.confirm",
          button("← Back", () => go(at - 1), "", at === 0),
          button("Next →", () => go(at + 1), "", at === moves.length - 1),
          button("Retry from here", () => retry(position, game.seats.length), "primary"),
          better &&
            toggle("Show the better move", now.showsBetter, (showsBetter) =>
              Object.assign(now, { showsBetter }),
            ),
        ),
      ),
      h(
        "div.stack.aside",
        card("Moves", h("ol.moves", lines), h("p.quiet", `${latest(game)} ${headline(game)}.`)),
        panel,
      ),
    );
  };
}
