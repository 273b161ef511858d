// Tells the player what has happened, and opens a game or a task that has begun for them.

import { classListeners } from "./classes.js";
import { classHash } from "./codes.js";
import { connection } from "./connection.js";
import { announce, toast } from "./notices.js";
import { watchingText } from "./parts/watchers.js";
import { isInUrgentGame, store, teaches } from "./store.js";
import { listeners } from "./updates.js";
import { boardText, gamesWon, headline, lastEventText, lastMoveText } from "./words.js";

/** @import { Game } from "./store.js" */

/** About how far the line that names the watchers reaches below the board. */
const WATCHERS_LINE_PX = 60;

let shownCode = () => "";

/** @param {() => string} codeOnShow Gives the code of the game, tournament or class on show. */
export function tellNews(codeOnShow) {
  shownCode = codeOnShow;
  listeners.onStart = gameStarted;
  listeners.onMove = movePlayed;
  listeners.onEnd = gameEnded;
  listeners.onChat = lineSaid;
  listeners.onChallenge = challengeMade;
  listeners.onWatched = watcherCame;
  classListeners.onSet = taskSet;
  classListeners.onLeft = classLeft;
}

/** @param {Game} game */
function gameStarted(game) {
  // A teacher plays the whole class from the class's own view, and a task opens its own game.
  if (teaches(game.class) || game.task != null) return;
  announce(`${game.title} has begun: ${game.goal}. ${boardText(game.position)} ${headline(game)}.`);

  if (game.game !== shownCode() && isInUrgentGame(shownCode())) return;

  const shown = store.games.get(shownCode());
  if (shown?.result && shown.rated?.leg === 1 && game.rematch_of === shown.game) {
    toast(`${lastEventText(shown)} ${headline(shown)} that game. Here is the second.`);
  } else if (shown && gamesWon(shown) != null && game.rated?.tournament) {
    toast(`${headline(shown)}. Here is your next match.`);
  }
  location.hash = game.game;
}

/** @param {Game} game */
function movePlayed(game) {
  if (game.game !== shownCode()) return;
  announce(`${lastMoveText(game)} ${boardText(game.position)} ${headline(game)}`);
}

/** @param {Game} game */
function gameEnded(game) {
  if (game.game === shownCode()) {
    // On a phone, the result is above the board.
    if (game.you != null) scrollTo(0, 0);
    // What was said of a match's first game is past.
    if (gamesWon(game) != null) toast("");
    // A last move has just been announced.
    const cause = game.result?.reason === "no_moves" ? "" : lastEventText(game);
    announce(`${cause} ${headline(game)}.`);
  } else if (game.you != null && !teaches(game.class)) {
    toast(`${game.title}: ${lastEventText(game)} ${headline(game)}.`);
  }
}

/** On a phone, the chat is far below the board. @param {Wire.Said} line */
function lineSaid({ name, text }) {
  const chatTop = document.querySelector(".chat-log")?.getBoundingClientRect().top ?? 0;
  if (chatTop > innerHeight && name !== connection.welcome?.name) toast(`${name}: ${text}`);
}

/** Its banner waits until the game on show is over. @param {Wire.Challenge} challenge */
function challengeMade({ name }) {
  if (isInUrgentGame(shownCode())) toast(`${name} challenges you. You can answer after this game.`);
}

/** On a phone, the line that names the watchers may be out of sight too. @param {Game} game */
function watcherCame(game) {
  const boardBottom =
    document.querySelector(".picker, .board")?.getBoundingClientRect().bottom ?? 0;
  const isExpected = game.class || game.rated?.tournament;
  const isOutOfSight = boardBottom + WATCHERS_LINE_PX > innerHeight;
  if (game.game === shownCode() && isOutOfSight && !isExpected) toast(`${watchingText(game)}.`);
}

/** @param {string} code */
function taskSet(code) {
  announce("Your teacher has set a task.");
  if (isInUrgentGame(shownCode())) toast("Your teacher has set a task, for after this game.");
  else location.hash = classHash(code);
}

/** @param {string} code */
function classLeft(code) {
  const shown = store.games.get(shownCode()) ?? store.tournaments.get(shownCode());
  if (shown?.class === code) location.hash = classHash(code);
}
