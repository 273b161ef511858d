// Has the server send what the latest drawing showed, and no more.

import { askOnce, connection } from "./connection.js";
import { redraw } from "./dom.js";
import { ownGames, store, teaches } from "./store.js";

/** Some games, tournaments and classes by their codes, and whether the lobby is among them. */
const nothing = () => ({ codes: /** @type {Set<string>} */ (new Set()), lobby: false });

/** What the drawing in progress has followed so far. */
let wanted = nothing();
/** What the server is sending. */
let subscribed = nothing();

/**
 * Keeps a game, a tournament or a class current, for as long as each drawing asks for it.
 * @param {string} code
 */
export function follow(code) {
  wanted.codes.add(code);
  return {
    game: store.games.get(code),
    tournament: store.tournaments.get(code),
    isClass: store.ownClasses.has(code) || Boolean(store.errors.get(code)?.class),
    error: store.errors.get(code)?.message,
  };
}

/** Keeps the lobby current, for as long as each drawing asks for it. */
export function followLobby() {
  wanted.lobby = true;
  return store.lobby;
}

/** Brings the subscriptions in line with the drawing that has just ended. */
export function updateSubscriptions() {
  if (connection.isUp) {
    for (const code of subscribed.codes) {
      if (!wanted.codes.has(code)) unwatch(code);
    }
    for (const code of wanted.codes) {
      if (!subscribed.codes.has(code)) watch(code);
    }
    if (wanted.lobby !== subscribed.lobby) {
      askOnce({ type: "lobby", follow: wanted.lobby }, ["lobby"]);
    }
    subscribed = wanted;
  }
  wanted = nothing();
}

/**
 * Starts afresh on a new connection, and asks for the result of any game that ended in the break.
 * @param {string[]} unfinished The codes of the player's games that are still going on.
 */
export function resumeSubscriptions(unfinished) {
  subscribed = nothing();
  for (const { game } of ownGames()) {
    if (!unfinished.includes(game)) watch(game);
  }
}

/** @param {string} code */
function watch(code) {
  askOnce({ type: "watch", game: code }, ["state", "tournament", "class"]).catch((refused) => {
    store.errors.set(code, refused);
    redraw();
  });
}

/** @param {string} code */
function unwatch(code) {
  askOnce({ type: "unwatch", game: code }, ["done"]);
  store.errors.delete(code);
  if (store.games.get(code)?.you == null) store.games.delete(code);
  if (teaches(code)) store.classes.delete(code);
}
