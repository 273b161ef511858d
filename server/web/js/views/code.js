// A code names a game or a tournament, and only the server knows which.

import { ask } from "../connection.js";
import { missing } from "../parts/controls.js";
import { follow } from "../store.js";
import { gameView } from "./game.js";
import { tournamentView } from "./tournament.js";

/** @param {string} code @param {boolean} sits Whether to take an open seat. */
export function codeView(code, sits) {
  const [drawGame, drawTournament] = [gameView(), tournamentView()];
  let mayJoin = sits;
  return () => {
    const { game, tournament, fault } = follow(code);
    if (game && mayJoin) {
      mayJoin = false;
      if (game.status === "waiting" && game.you == null)
        ask({ type: "join", game: code }, ["state"]);
    }
    return game ? drawGame(game) : tournament ? drawTournament(tournament) : missing(fault);
  };
}
