// A code names a game, a tournament or a class, and only the server knows which.

import { classHash } from "../codes.js";
import { ask } from "../connection.js";
import { lazyView } from "../lazy.js";
import { placeholder } from "../parts/controls.js";
import { follow } from "../subscriptions.js";
import { gameView } from "./game.js";

/**
 * @param {string} code
 * @param {{ takesSeat: boolean }} options Whether to take a seat that is open on arrival.
 */
export function codeView(code, { takesSeat }) {
  const drawGame = gameView();
  /** @type {import("../routes.js").View | undefined} */
  let drawTournament;
  let mayJoin = takesSeat;

  return () => {
    const { game, tournament, isClass, error } = follow(code);
    if (isClass) {
      location.replace(`#${classHash(code)}`);
      return placeholder();
    }
    if (tournament) {
      drawTournament ??= lazyView(import("./tournament/page.js"), ({ view }) => view(code));
      return drawTournament();
    }
    if (!game) return placeholder(error);

    if (mayJoin && game.status === "waiting" && game.you == null) {
      ask({ type: "join", game: code }, ["state"]);
    }
    mayJoin = false;
    return drawGame(game);
  };
}
