// Applies the server's messages to the store.

import { applyToClasses } from "./classes.js";
import { askOnce } from "./connection.js";
import { redraw } from "./dom.js";
import { savedSeek } from "./saved.js";
import { resumeSeek, updateSeek } from "./seek.js";
import { store } from "./store.js";
import { resumeSubscriptions } from "./subscriptions.js";

/** @import { Message, Of } from "./connection.js" */
/** @import { Game } from "./store.js" */

const AI_PAUSE_MS = 650;
const MOST_CHAT_LINES = 100;

/** What to call when something happens that the player should hear of. */
export const listeners = {
  /** One of the player's games has begun, unasked. @type {(game: Game) => void} */
  onStart: () => {},
  /** @type {(game: Game) => void} */
  onMove: () => {},
  /** @type {(game: Game) => void} */
  onEnd: () => {},
  /** @type {(line: Wire.Said) => void} */
  onChat: () => {},
  /** @type {(challenge: Wire.Challenge) => void} */
  onChallenge: () => {},
  /** A game that nobody watched now has a watcher. @type {(game: Game) => void} */
  onWatched: () => {},
};

/** The games that the player had before this page was loaded. @type {string[] | undefined} */
let earlierGames;

/** The messages that wait behind a move of the AI, by game. @type {Map<string, Message[]>} */
const delayed = new Map();

/**
 * Takes a message in. The AI answers at once, so where no clock runs, its move waits until the
 * player has seen their own.
 * @param {Message} message
 */
export function handleMessage(message) {
  const code = ("game" in message && message.game) || "";
  const queue = delayed.get(code);
  if (queue) {
    queue.push(message);
    return;
  }

  const game = store.games.get(code);
  const isAiMove = message.type === "moved" && game?.seats[message.seat]?.kind === "ai";
  if (isAiMove && !game.clock) applyAfterPause(code, message);
  else apply(message);
}

/** @param {string} code @param {Message} message */
function applyAfterPause(code, message) {
  /** @type {Message[]} */
  const queue = [];
  delayed.set(code, queue);
  setTimeout(() => {
    delayed.delete(code);
    apply(message);
    for (const later of queue) handleMessage(later);
    redraw();
  }, AI_PAUSE_MS);
}

/** @param {Message} message */
function apply(message) {
  applyToClasses(message);
  switch (message.type) {
    case "welcome":
      earlierGames ??= savedSeek.get()?.games ?? message.games;
      resumeSubscriptions(message.games);
      resumeSeek(message.games);
      // The server sends those that still stand again.
      store.offers.clear();
      askOnce({ type: "missed" }, ["missed"]);
      break;
    case "state":
      applyState(message);
      break;
    case "moved":
    case "ended":
      applyProgress(message);
      break;
    case "said":
      applyChat(message);
      break;
    case "watched":
      applyWatched(message);
      break;
    case "lobby":
      store.lobby = message;
      break;
    case "tournament":
      store.tournaments.set(message.tournament, { ...message, receivedAt: performance.now() });
      break;
    case "placing":
      applyPlacing(message);
      break;
    case "rematch_offer":
      shareChat(message.game, message.rematch_of);
      store.offers.set(message.game, message);
      break;
    case "challenge":
      store.offers.set(message.game, message);
      listeners.onChallenge(message);
      break;
    case "offer_ended":
      store.offers.delete(message.game);
      break;
    case "missed":
      store.missed.push(...message.games);
      break;
  }
}

/** @param {Of<"state">} state */
function applyState(state) {
  const code = state.game;
  const before = store.games.get(code);
  const now = performance.now();
  const { watchers, unwatchedPly, hasJustEnded } = before ?? {};
  const game = { ...state, clocksAt: now, seatsAt: now, watchers, unwatchedPly, hasJustEnded };
  store.games.set(code, game);
  setWatchers(game, state.watchers);

  if (game.you != null || game.status !== "waiting") store.offers.delete(code);
  if (game.rematch_of) shareChat(code, game.rematch_of);
  if (game.you == null) return;

  updateSeek(state);
  const isNew = !before && !earlierGames?.includes(code);
  // A teacher's pause puts a game on hold too, and the end of that is no new start.
  const isReleased = before?.on_hold && !game.on_hold && !game.class;
  const hasWaited = before?.status === "waiting" || isReleased;
  const hasBegun = game.status === "playing" && (isNew || hasWaited);
  const isUnasked = state.re == null;
  if (hasBegun && isUnasked) listeners.onStart(game);
}

/** @param {Of<"moved" | "ended">} message */
function applyProgress(message) {
  store.offers.delete(message.game);
  const game = store.games.get(message.game);
  if (!game || message.ply < game.ply) return;

  game.ply = message.ply;
  game.clocks_ms = message.clocks_ms;
  game.clocksAt = performance.now();

  if (message.type === "moved") {
    game.turn = message.turn;
    if (game.hot_seat && game.you != null) game.you = message.turn ?? game.you;
    game.position = message.position;
    game.last = { seat: message.seat, move: message.move };
    listeners.onMove(game);
  } else {
    game.status = "over";
    game.turn = null;
    game.result = message.result;
    game.cause = message.cause;
    game.on_hold = false;
    game.hasJustEnded = true;
    // The server sends watchers nothing after the end, not even the chat.
    game.watchers = undefined;
    listeners.onEnd(game);
  }
}

/** @param {Wire.Watched} watched */
function applyWatched({ game: code, watchers }) {
  const game = store.games.get(code);
  if (game) setWatchers(game, watchers);
}

/** @param {Game} game @param {Wire.State["watchers"]} watchers */
function setWatchers(game, watchers) {
  const wasWatched = Boolean(game.watchers);
  game.watchers = watchers?.count ? watchers : undefined;

  if (wasWatched && !game.watchers) game.unwatchedPly = game.ply;
  if (!wasWatched && game.watchers) listeners.onWatched(game);
}

/** @param {string} code */
function chatOf(code) {
  const lines = store.chats.get(code) ?? [];
  store.chats.set(code, lines);
  return lines;
}

/** @param {string} rematch @param {string} earlier */
function shareChat(rematch, earlier) {
  if (!store.chats.has(rematch)) store.chats.set(rematch, chatOf(earlier));
}

/** @param {Wire.Said} line */
function applyChat(line) {
  const lines = chatOf(line.game);
  lines.push(line);
  if (lines.length > MOST_CHAT_LINES) lines.shift();
  listeners.onChat(line);
}

/** @param {Wire.Placing} placing */
function applyPlacing(placing) {
  const before = store.placings.get(placing.tournament);
  const isRead = before?.text === placing.text && before.isRead;
  store.placings.set(placing.tournament, { ...placing, isRead });
}
