// A finished game move by move, with its mistakes marked and a retry from any turn.

import { lookUp } from "../answers.js";
import { ask } from "../connection.js";
import { h } from "../dom.js";
import { useKeys } from "../keys.js";
import { board } from "../parts/board.js";
import { Coach } from "../parts/coach.js";
import { button, card, liveStatus, placeholder, twoColumns } from "../parts/controls.js";
import { checkbox } from "../parts/fields.js";
import { follow } from "../subscriptions.js";
import { accuracyText, counted, headline, lastEventText, moveText, who } from "../words.js";
import { gameHeading } from "./game.js";

/** @import { Game } from "../store.js" */

/** @type {Record<string, { label: string, sentence: string } | undefined>} */
const MARKS = {
  kept: { label: "✓ kept the win", sentence: "That keeps the win." },
  mistake: { label: "✗ mistake", sentence: "That throws the win away." },
  lost: { label: "already lost", sentence: "The position was lost, so no move could help." },
};

/** A longer game lists its moves this many at a time. */
const MOST_LISTED = 100;

/** The analysis board is given this many moves at most, around the one that is shown. */
const MOST_ANALYSED = 200;

/**
 * Every page of a review as one, once all have come.
 * @param {string} game
 * @returns {import("../answers.js").Lookup<Wire.Review>}
 */
function lookUpReview(game) {
  /** @type {Wire.MarkedMove[]} */
  const moves = [];
  let from = 0;
  while (true) {
    const { answer, error } = lookUp({ type: "review", game, from }, "review");
    if (!answer) return { error };
    moves.push(...answer.moves);
    if (answer.next == null) return { answer: { ...answer, moves } };
    from = answer.next;
  }
}

/**
 * Starts a game from a position, against the hard computer.
 * @param {Wire.Position} position
 * @param {Game} finished The game that had the position.
 */
async function retry(position, finished) {
  const { unlisted } = finished;
  const computers = Array(finished.seats.length - 1).fill({ kind: "ai", level: "hard" });
  const seats = [{ kind: "me" }, ...computers];
  const state = await ask({ type: "create", position, seats, unlisted }, ["state"]);
  location.hash = state.game;
}

/** @param {Game} game @param {Wire.Accuracy[]} accuracies */
function accuracyList(game, accuracies) {
  const items = accuracies.map((accuracy, seat) => {
    const name = h("b", h("bdi", game.seats[seat].name));
    const tally = h("small", `kept ${accuracy.kept} of ${counted(accuracy.chances, "win")}`);
    return h("li.seat", h("span", name, tally), h("span.clock", accuracyText(accuracy)));
  });
  return h("ol.seats", { "aria-label": "Accuracy" }, items);
}

/** Steps through a review that has at least one move. */
class Replay {
  #coach = new Coach();
  #review;
  /** Which of the moves is shown. It starts at the decisive one. */
  #index;
  #showsBetter = false;

  /** @param {Wire.Review} review */
  constructor(review) {
    this.#review = review;
    this.#index = (review.decisive ?? 1) - 1;
  }

  /** @param {number} index */
  #show(index) {
    if (!this.#review.moves[index]) return;
    this.#index = index;
    this.#showsBetter = false;
  }

  /** @param {Game} game @param {Wire.Position} start */
  draw(game, start) {
    const { moves, accuracy } = this.#review;
    const { move, better } = moves[this.#index];
    const position = moves[this.#index - 1]?.position ?? start;
    const chosen = (this.#showsBetter && better) || move;
    const players = game.seats.length;
    const { panel, figures } = this.#coach.draw({ position, move: chosen, players });

    useKeys({
      ArrowLeft: () => this.#show(this.#index - 1),
      ArrowRight: () => this.#show(this.#index + 1),
    });
    const main = [
      gameHeading(game, "Review: "),
      accuracyList(game, accuracy),
      this.#status(game),
      board({ position, start, chosen, figures }),
      this.#buttons(position, game, start),
    ];
    return twoColumns(main, [panel, this.#movesCard(game)]);
  }

  /** @param {Game} game */
  #status(game) {
    const { seat, move, mark, better, ply } = this.#review.moves[this.#index];
    const isDecisive = ply === this.#review.decisive;
    const verdict = isDecisive ? "This decided the game." : MARKS[mark]?.sentence;
    return liveStatus({
      title: `${ply}. ${who(game, seat)} ${moveText(move, "past")}`,
      detail: [verdict, better && ` Better: ${moveText(better)}.`],
      look: ["tall", mark],
    });
  }

  /** @param {Wire.Position} position @param {Game} game @param {Wire.Position} start */
  #buttons(position, game, start) {
    const { moves } = this.#review;
    const index = this.#index;
    const isWon = ["kept", "mistake"].includes(moves[index].mark);
    const setShowsBetter = (/** @type {boolean} */ showsBetter) => {
      this.#showsBetter = showsBetter;
    };
    return h(
      "div.confirm",
      button("← Back", () => this.#show(index - 1), { repeats: true, disabled: index === 0 }),
      button("Next →", () => this.#show(index + 1), {
        repeats: true,
        disabled: index === moves.length - 1,
      }),
      isWon && button("Retry from here", () => retry(position, game), { primary: true }),
      game.seats.length === 2 && button("Analyse", () => this.#analyse(start)),
      moves[index].better && checkbox("Show the better move", this.#showsBetter, setShowsBetter),
    );
  }

  /**
   * Opens the game on the analysis board, before the move that is shown.
   * @param {Wire.Position} start
   */
  async #analyse(start) {
    const all = this.#review.moves;
    const first = this.#index - (this.#index % MOST_ANALYSED);
    const position = all[first - 1]?.position ?? start;
    const moves = all.slice(first, first + MOST_ANALYSED).map(({ move }) => move);
    const ply = this.#index - first;
    const { link } = await ask({ type: "explore", position, moves, ply }, ["explored"]);
    location.hash = `analysis/${link}`;
  }

  /** @param {Game} game */
  #movesCard(game) {
    const { moves } = this.#review;
    const first = this.#index - (this.#index % MOST_LISTED);
    const end = first + MOST_LISTED;
    const listed = moves.slice(first, end);

    const items = listed.map(({ ply, seat, move, mark }) => {
      const index = ply - 1;
      const moveButton = h(
        "button",
        { class: mark, "aria-current": index === this.#index, onclick: () => this.#show(index) },
        h("small", ply),
        h("span", h("bdi", who(game, seat)), ` ${moveText(move, "past")}`),
        h("em", MARKS[mark]?.label),
      );
      return h("li", moveButton);
    });
    const ending = h("p.quiet", `${lastEventText(game)} ${headline(game)}.`);
    return card(
      `Moves (${moves.length})`,
      first > 0 && button("Earlier moves", () => this.#show(first - 1)),
      h("ol.moves", items),
      end < moves.length ? button("Later moves", () => this.#show(end)) : ending,
    );
  }
}

/** @param {string} code */
export function reviewView(code) {
  /** @type {Replay | undefined} */
  let replay;

  return () => {
    const { game, tournament, error } = follow(code.toUpperCase());
    if (tournament) location.replace(`#${tournament.tournament}`);
    if (!game) return placeholder(error);

    if (!replay) {
      const review = lookUpReview(code);
      if (!review.answer) return placeholder(review.error);
      if (review.answer.moves.length === 0) return placeholder("No move was made in that game.");
      replay = new Replay(review.answer);
    }
    return game.start && replay.draw(game, game.start);
  };
}
