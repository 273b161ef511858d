// Who sits at a table, with their clocks and the score.

import { connection } from "../connection.js";
import { h, keepTicking } from "../dom.js";
import { counted, howOut, ownSeat, seatName, secondsText, spanText, timeText } from "../words.js";

/** @import { Game } from "../store.js" */

/** A clock with less than this stands out. */
const LOW_MS = 10_000;

/** @param {Game} game */
export function seats(game) {
  const items = game.seats.map((_, index) => seatItem(game, index));
  const isTicking = game.clocks_ms && game.turn != null;
  return h("ol.seats", { class: isTicking && "ticking", "aria-label": "Players" }, items);
}

/**
 * How long the game has run since a moment. While offline, it stands where it was at the break.
 * @param {Game} game
 * @param {number} moment
 */
function elapsedSince(game, moment) {
  if (game.status !== "playing") return 0;
  if (!connection.isUp) return Math.max(connection.lostAt - moment, 0);
  keepTicking();
  return performance.now() - moment;
}

/** @param {Game} game @param {number} index */
const hasWon = (game, index) => Boolean(game.result?.winners.includes(index));

/** @param {Game} game @param {number} index */
function seatItem(game, index) {
  const name = h("b", h("bdi", seatName(game.seats[index])));
  return h(
    "li.seat",
    { class: [game.turn === index && "on-turn", hasWon(game, index) && "won"] },
    h("span", name, h("small", notes(game, index))),
    score(game, index),
    clock(game, index),
  );
}

/** @param {Game} game @param {number} index */
function notes(game, index) {
  const seat = game.seats[index];
  const isOpen = seat.kind === "open";
  const isAway = !seat.connected && !isOpen && !seat.out && !game.result;
  const all = [
    index === ownSeat(game) && "you",
    seat.kind === "bot" && "bot",
    seat.level,
    isOpen && seat.name && !game.result && "invited",
    hasWon(game, index) && (game.rated ? "won this game" : "winner"),
    howOut(seat),
    isAway && `away ${secondsText((seat.away_ms ?? 0) + elapsedSince(game, game.seatsAt))}`,
    isAway && seat.grace_ms && `we wait ${spanText(seat.grace_ms)}`,
    seat.hints && counted(seat.hints, "hint"),
    seat.imperfect && "may err in a game this large",
  ];
  return all.filter(Boolean).join(" · ");
}

/**
 * The seat's wins in a run of rematches, this game included.
 * @param {Game} game
 * @param {number} index
 */
function score(game, index) {
  if (!game.score) return null;
  const wins = game.score[index] + (hasWon(game, index) ? 1 : 0);
  return h("span.score", h("span.visually-hidden", "Games won: "), wins);
}

/** What a seat's clock shows now, in a timed game. @param {Game} game @param {number} index */
export function timeLeft(game, index) {
  const isRunning = game.turn === index && !game.on_hold;
  return (game.clocks_ms?.[index] ?? 0) - (isRunning ? elapsedSince(game, game.clocksAt) : 0);
}

/** @param {Game} game @param {number} index */
function clock(game, index) {
  if (!game.clocks_ms) return null;
  const left = timeLeft(game, index);
  return h("span.clock", { role: "timer", class: left < LOW_MS && "low" }, timeText(left));
}
