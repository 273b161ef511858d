// The player's seek. The server ends it with its connection, so the page sends it again.

import { askOnce } from "./connection.js";
import { savedSeek } from "./saved.js";
import { ownGames } from "./store.js";

/**
 * The games that began during a break, and whose states are still to come. Any of them may be the
 * seek's match, so the seek waits for them.
 * @type {Set<string>}
 */
let awaited = new Set();

/**
 * Seeks an opponent, or takes the last seat at an open table that fits.
 * @param {Wire.Seek} request
 */
export function seek(request) {
  const isStanding = JSON.stringify(savedSeek.get()?.request) === JSON.stringify(request);
  if (isStanding) return;

  savedSeek.set({ request, games: ownGames().map(({ game }) => game) });
  awaited.clear();
  // Only this first sending takes a table. One that is repeated after a break might take a second.
  sendSeek({ ...request, open_tables: !request.rated });
}

export function cancelSeek() {
  savedSeek.set(null);
  askOnce({ type: "cancel" }, ["cancelled"]);
}

/** @param {Wire.Seek} request */
async function sendSeek(request) {
  try {
    const answer = await askOnce({ type: "seek", ...request }, ["seeking", "state"]);
    if (answer.type === "seeking") return;
    savedSeek.set(null);
    location.hash = answer.game;
  } catch (refused) {
    savedSeek.set(null);
    throw refused;
  }
}

/**
 * Sends the seek again on a new connection, unless it turns out to have been matched.
 * @param {string[]} unfinished The codes of the player's games that are still going on.
 */
export function resumeSeek(unfinished) {
  const saved = savedSeek.get();
  if (!saved) return;
  awaited = new Set(unfinished.filter((code) => !saved.games.includes(code)));
  if (awaited.size === 0) sendSeek(saved.request);
}

/**
 * Ends the seek if a game of the player's is its match, or is a tournament's.
 * @param {import("./connection.js").Of<"state">} state
 */
export function updateSeek(state) {
  const { game, status, re } = state;
  const saved = savedSeek.get();
  if (!saved || saved.games.includes(game)) return;

  // An earlier seek's game is in `games` if it is unfinished, and otherwise comes only on request.
  const hasBegun = status === "playing" && re == null;
  if (hasBegun && state.rated?.tournament) {
    cancelSeek();
    return;
  }
  if (hasBegun && comesFromSeek(state, saved.games)) {
    savedSeek.set(null);
    return;
  }

  savedSeek.set({ ...saved, games: [...saved.games, game] });
  if (awaited.delete(game) && awaited.size === 0) sendSeek(saved.request);
}

/**
 * If the first leg of a match was over during a break, the second is all that the page sees of it.
 * @param {import("./connection.js").Of<"state">} state
 * @param {string[]} seen The codes of the player's games that are known not to be the seek's.
 */
function comesFromSeek({ origin, rated, rematch_of }, seen) {
  const isOutsideTournament = rated != null && rated.tournament == null;
  const followsUnseenGame = rematch_of != null && !seen.includes(rematch_of);
  return origin?.kind === "seek" || (isOutsideTournament && followsUnseenGame);
}
