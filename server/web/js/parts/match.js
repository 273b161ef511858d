// What a player is told of a match, beside its games: its result, their rating, and what is next.

import { lookUp } from "../answers.js";
import { ask } from "../connection.js";
import { h } from "../dom.js";
import { store } from "../store.js";
import { follow } from "../subscriptions.js";
import { counted, gamesWon, headline, newRatingText, seatName } from "../words.js";
import { button } from "./controls.js";
import { timeLeft } from "./seats.js";

/** @import { Game } from "../store.js" */

/** What a match that has ended did to the player's rating, or why it did nothing. @param {Game} last */
function ratingText(last) {
  if (last.class) return "A class's matches are not rated.";
  if (last.cause?.kind === "dropped") return "A player was dropped, so the match is not rated.";
  if (gamesWon(last) == null) return "The match is not rated.";

  const { answer } = lookUp({ type: "profile" }, "profile");
  const match = answer?.matches.find((past) => past.game === last.game);
  if (match) return ["Your rating is ", h("b", newRatingText(match)), "."];
  return answer && last.hasJustEnded && "No move was made, so the match is not rated.";
}

/** @param {string} code */
export const joinTournament = (code) => ask({ type: "join", game: code }, ["tournament"]);

/** @param {string} code */
export const comeBackButton = (code) =>
  button("Come back", () => joinTournament(code), { primary: true });

/** What comes next in a tournament, which the player has hereby read. @param {string} code */
export function outlook(code) {
  const placing = store.placings.get(code);
  if (!placing || placing.outlook === "playing") return null;
  placing.isRead = true;
  return h(
    "div.outlook",
    { role: "status" },
    h("p", placing.text),
    placing.outlook === "out" && comeBackButton(code),
  );
}

/** For the last game of the player's match, once it is over. @param {Game} game */
export function afterMatch(game) {
  const isLast = game.rated?.leg === 2 || game.result?.reason === "aborted";
  if (game.you == null || !game.rated || !game.result || !isLast) return null;

  // After a reload, the server tells of a finished tournament only when it is asked.
  const code = game.rated.tournament;
  if (code) follow(code);
  return [h("p.lead", ratingText(game)), code && outlook(code)];
}

/** A tournament's next match may open at once, so its first game recalls the last. @param {Game} game */
export function lastMatch({ you, rated, status }) {
  if (you == null || status !== "playing" || rated?.leg !== 1 || !rated.tournament) return null;
  const isEarlier = (/** @type {Game} */ other) =>
    other.rated?.tournament === rated.tournament && gamesWon(other) != null;
  const last = [...store.games.values()].filter(isEarlier).at(-1);
  if (!last) return null;

  const opponent = h("bdi", seatName(last.seats[last.you === 0 ? 1 : 0]));
  return h("p.quiet", `Just before: ${headline(last)} against `, opponent, ". ", ratingText(last));
}

/** A countdown, for a player who is to make their first move. @param {Game} game */
export function firstMoveText(game) {
  const { you, turn, ply, clock, rated } = game;
  // A seat's first move answers the ply that has the seat's own number.
  if (you !== turn || you !== ply || !clock || !rated?.first_move_ms) return "";
  if (rated.first_move_ms >= clock.initial_ms) return "";

  const leftMs = rated.first_move_ms - clock.initial_ms + timeLeft(game, you);
  // A restart of the server lifts the limit.
  if (leftMs < 0) return "";
  return ` Make your first move within ${counted(Math.floor(leftMs / 1000), "second")}.`;
}
