// A code names a game, a tournament or a class, and only the server knows which.

import { classHash } from "../codes.js";
import { ask } from "../connection.js";
import { placeholder } from "../parts/controls.js";
import { follow } from "../subscriptions.js";
import { gameView } from "./game.js";
import { tournamentView } from "./tournament.js";

/**
 * @param {string} code
 * @param {{ takesSeat: boolean }} options Whether to take a seat that is open on arrival.
 */
export function codeView(code, { takesSeat }) {
  const drawGame = gameView();
  const drawTournament = tournamentView();
  let mayJoin = takesSeat;

  return () => {
    const { game, tournament, isClass, error } = follow(code);
    if (isClass) {
      location.replace(`#${classHash(code)}`);
      return placeholder();
    }
    if (!game) return tournament ? drawTournament(tournament) : placeholder(error);

    if (mayJoin && game.status === "waiting" && game.you == null) {
      ask({ type: "join", game: code }, ["state"]);
    }
    mayJoin = false;
    return drawGame(game);
  };
}
