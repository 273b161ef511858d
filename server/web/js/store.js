// What the server has told us, and what it must be told again after a break.

import { redraw } from "./dom.js";
import { ask, link } from "./connection.js";
import { savedSeek } from "./saved.js";

/** @import { Message } from "./connection.js" */
/** A state, with the times at which its clocks and its seats were true.
 * @typedef {Wire.State & { clocksAt: number, seatsAt: number }} Game */

const AI_PAUSE_MS = 650;
const CHAT_LINES = 100;

export const store = {
  /** @type {Map<string, Game>} */
  games: new Map(),
  /** @type {Map<string, Wire.Tournament>} */
  tournaments: new Map(),
  /** @type {Map<string, Wire.Said[]>} */
  chats: new Map(),
  /** @type {Map<string, Wire.RematchOffer>} */
  offers: new Map(),
  /** Why a code could not be followed. @type {Map<string, string>} */
  faults: new Map(),
  /** @type {Wire.Lobby | null} */
  lobby: null,
  /** A game of ours has begun, unasked. @type {(game: Game) => void} */
  onStart: () => {},
  /** A move was made, or a game has ended. @type {(game: Game, moved: boolean) => void} */
  onNews: () => {},
  /** @type {(said: Wire.Said) => void} */
  onSaid: () => {},
};

/** @type {Set<string>} */
let wanted = new Set();
/** @type {Set<string>} */
let watched = new Set();
/** Games that we had before this page was loaded. @type {string[] | undefined} */
let inherited;
let [wantsLobby, hasLobby] = [false, false];

export const ownGames = () =>
  [...store.games.values()].filter((game) => game.you != null && game.status !== "over");

/** The computer does not mind waiting, unless a clock runs. @param {Game} game */
export const isPressing = ({ clock, seats, you }) =>
  Boolean(clock) || seats.some((seat, at) => at !== you && seat.kind !== "ai");

/** Keeps a game or a tournament current, for as long as each drawing asks for it.
 * @param {string} code */
export function follow(code) {
  wanted.add(code);
  const { games, tournaments, faults } = store;
  return { game: games.get(code), tournament: tournaments.get(code), fault: faults.get(code) };
}

export function followLobby() {
  wantsLobby = true;
  return store.lobby;
}

/** After a drawing: has the server send what it followed, and no more. */
export function subscribe() {
  if (link.isUp) {
    for (const code of watched) if (!wanted.has(code)) unwatch(code);
    for (const code of wanted) if (!watched.has(code)) watch(code);
    if (wantsLobby !== hasLobby) ask({ type: "lobby", follow: wantsLobby }, ["lobby"], true);
    [watched, hasLobby] = [wanted, wantsLobby];
  }
  [wanted, wantsLobby] = [new Set(), false];
}

/** @param {string} game */
function watch(game) {
  ask({ type: "watch", game }, ["state", "tournament"], true).catch((error) => {
    store.faults.set(game, error.message);
    redraw();
  });
}

/** @param {string} game */
function unwatch(game) {
  ask({ type: "unwatch", game }, ["done"], true);
  store.faults.delete(game);
  if (store.games.get(game)?.you == null) store.games.delete(game);
}

/** @param {Wire.Seek} request */
export function seek(request) {
  savedSeek.set({ request, games: ownGames().map(({ game }) => game) });
  return sendSeek(request);
}

/** @param {Wire.Seek} request */
const sendSeek = (request) =>
  ask({ type: "seek", ...request }, ["seeking"], true).catch((error) => {
    savedSeek.set(null);
    throw error;
  });

export function cancelSeek() {
  savedSeek.set(null);
  return ask({ type: "cancel" }, ["cancelled"], true);
}

/** @param {string[]} listed Our unfinished games. */
function resume(listed) {
  const standing = savedSeek.get();
  inherited ??= standing?.games ?? listed;
  [watched, hasLobby] = [new Set(), false];
  for (const { game } of ownGames()) if (!listed.includes(game)) watch(game);
  if (!standing) return;
  // A game that we have never heard of is the seek's match.
  if (listed.every((code) => standing.games.includes(code))) sendSeek(standing.request);
  else savedSeek.set(null);
}

/** @param {Wire.State} state @param {boolean} asked */
function replace(state, asked) {
  const [before, now] = [store.games.get(state.game), performance.now()];
  const game = { ...state, clocksAt: now, seatsAt: now };
  store.games.set(game.game, game);
  if (game.you != null || game.status !== "waiting") store.offers.delete(game.game);
  if (game.rematch_of && !store.chats.has(game.game)) {
    store.chats.set(game.game, store.chats.get(game.rematch_of) ?? []);
  }
  if (game.you == null) return;
  const isNew = !before && !inherited?.includes(game.game);
  const isOwed = game.rated?.tournament || game.rated?.leg === 2 || game.rematch_of;
  const standing = savedSeek.get();
  if (standing && isNew) {
    savedSeek.set(asked || isOwed ? { ...standing, games: [...standing.games, game.game] } : null);
  }
  const hasBegun = game.status === "playing" && (isNew || before?.status === "waiting");
  if (hasBegun && !asked) store.onStart(game);
}

/** @param {Message} message */
function apply(message) {
  if (message.type === "welcome") resume(message.games);
  else if (message.type === "state") replace(message, message.re != null);
  else if (message.type === "lobby") store.lobby = message;
  else if (message.type === "tournament") store.tournaments.set(message.tournament, message);
  else if (message.type === "rematch_offer") store.offers.set(message.game, message);
  else if (message.type === "said") {
    const lines = store.chats.get(message.game) ?? [];
    store.chats.set(message.game, [...lines, message].slice(-CHAT_LINES));
    store.onSaid(message);
  } else if (message.type === "moved" || message.type === "ended") {
    store.offers.delete(message.game);
    const game = store.games.get(message.game);
    if (!game || message.ply < game.ply) return;
    const { ply, clocks_ms } = message;
    Object.assign(game, { ply, clocks_ms, clocksAt: performance.now() });
    if (message.type === "moved") {
      const { turn, position, seat, move } = message;
      Object.assign(game, { turn, position, last: { seat, move } });
    } else Object.assign(game, { status: "over", turn: null, result: message.result });
    store.onNews(game, message.type === "moved");
  }
}

/** Messages that wait behind a move of the AI, by game. @type {Map<string, Message[]>} */
const held = new Map();

/** The AI answers at once. Where no clock runs, its move waits until ours has been seen.
 * @param {Message} message */
function pace(message) {
  const code = "game" in message ? message.game : "";
  const [game, queue] = [store.games.get(code), held.get(code)];
  const isAi = message.type === "moved" && game?.seats[message.seat]?.kind === "ai";
  if (queue) queue.push(message);
  else if (!isAi || game.clock) apply(message);
  else {
    held.set(code, []);
    setTimeout(() => {
      const rest = held.get(code) ?? [];
      held.delete(code);
      apply(message);
      rest.forEach(pace);
      redraw();
    }, AI_PAUSE_MS);
  }
}

link.onMessage = pace;
