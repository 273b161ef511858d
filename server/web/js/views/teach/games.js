// A class's games: pairing everyone off, playing them all, a tournament, and every board at once.

import { legalIn } from "../../answers.js";
import { ask } from "../../connection.js";
import { h } from "../../dom.js";
import { board } from "../../parts/board.js";
import { button, Confirmation, card, linkButton } from "../../parts/controls.js";
import { Pager } from "../../parts/pager.js";
import { Picker } from "../../parts/picker.js";
import { sceneOf } from "../../parts/scene.js";
import { progressText, saveCsvButton, standingsTable } from "../../parts/standings.js";
import { awaitsPlayer, ownGames } from "../../store.js";
import { follow } from "../../subscriptions.js";
import { capitalised, counted, headline, lastMoveText, seatName, versus } from "../../words.js";
import { GameChooser } from "./game-chooser.js";
import { manage } from "./requests.js";

/** @import { Class, Game } from "../../store.js" */

/** @param {Game} game */
const tile = (game) =>
  h(
    "li.small-board",
    { key: game.game, class: game.result && "over" },
    h("a", { href: `#watch/${game.game}` }, h("bdi", versus(game.seats))),
    board(sceneOf(game)),
    h("small", game.task != null && `Task ${game.task + 1} · `, headline(game)),
  );

/** @param {import("../../store.js").Tournament | undefined} tournament */
function tournamentCard(tournament) {
  if (!tournament || (tournament.aborted && tournament.matches_done === 0)) return null;
  return card(
    `Tournament: ${progressText(tournament)}`,
    standingsTable(tournament),
    h(
      "div.buttons",
      linkButton("Open the tournament", tournament.tournament),
      saveCsvButton(tournament.tournament),
    ),
  );
}

/** The game stays as it was chosen, from one round to the next. */
const chooser = new GameChooser();

class Games {
  #confirmation = new Confirmation();
  #pager = new Pager("Boards", 40);
  #picker = new Picker();

  /** @param {Class} known */
  draw(known) {
    const { shown, controls } = this.#pager.draw(known.games ?? []);
    const games = shown.flatMap((code) => follow(code).game ?? []);
    const tournament = known.tournament ? follow(known.tournament).tournament : undefined;
    const isInTournament = tournament !== undefined && tournament.status !== "over";
    const isPlaying = isInTournament || games.some(({ result }) => !result);
    return h(
      "div.stack",
      this.#ownBoard(known.class),
      this.#startCard(known.class, isPlaying),
      games.length > 0
        ? h("ul.boards", games.map(tile))
        : h("p.quiet", "Every board appears here as its game begins."),
      controls,
      tournamentCard(tournament),
    );
  }

  /** @param {string} code @param {boolean} isPlaying */
  #startCard(code, isPlaying) {
    const pair = (/** @type {Wire.PairBy} */ by) => async () =>
      ask({ type: "pair", class: code, by, position: await chooser.position() }, ["class"]);

    return h(
      "section.card",
      { key: "start" },
      h(
        "div.buttons",
        button("Pair at random", pair("random"), { primary: !isPlaying }),
        button("Pair by level", pair("level")),
        button("Play them all myself", pair("teacher")),
        linkButton("Start a tournament", `organise/${code}`),
        isPlaying &&
          this.#confirmation.button("End the games", () => manage(code, { kind: "end_games" })),
      ),
      h("details", h("summary", "Choose the game"), chooser.draw({ hasBoard: true })),
    );
  }

  /** The teacher's game that has waited longest for their move. @param {string} code */
  #ownBoard(code) {
    const own = ownGames().filter((game) => game.class === code);
    const waiting = own.filter(awaitsPlayer).sort((one, other) => one.clocksAt - other.clocksAt);
    const state = waiting.at(0);
    if (!state) {
      return own.length > 0 && card("Your games", h("p.quiet", "Every pupil is thinking."));
    }

    const { game, ply, position, seats, you, goal } = state;
    this.#picker.setTurn([game, ply]);
    const send = (/** @type {Wire.Move} */ move) =>
      ask({ type: "move", game, ply, move }, ["moved", "state"]);
    const boardsWait = counted(waiting.length, "board waits", "boards wait");
    return h(
      "section.card.own-board",
      h("h2", "Your move against ", h("bdi", seatName(seats[you === 0 ? 1 : 0]))),
      h("p.quiet", `${lastMoveText(state)} ${capitalised(goal ?? "")}. ${boardsWait}.`),
      this.#picker.draw(sceneOf(state), legalIn(position).answer?.legal ?? [], send),
    );
  }
}

/** @returns {import("./class.js").Tab} */
export function gamesView() {
  const games = new Games();
  return (known) => games.draw(known);
}
