// What the server has sent, as the views read it.

/**
 * @typedef {object} GameExtras What the page knows of a game beside its state.
 * @property {number} clocksAt When its clocks were true.
 * @property {number} seatsAt When its seats were true.
 * @property {number} [unwatchedPly] The ply at which its last watcher left.
 * @property {boolean} [hasJustEnded] The page has seen it end.
 */
/** @typedef {Wire.State & GameExtras} Game */

/** A tournament, with the time at which its `estimate_ms` was true.
 * @typedef {Wire.Tournament & { receivedAt: number }} Tournament */
/** @typedef {Wire.Placing & { isRead?: boolean }} Placing */

/** A seat that is kept for the player. @typedef {Wire.RematchOffer | Wire.Challenge} Offer */

/**
 * @typedef {object} ClassExtras What the page knows of a class beside its latest `class` message.
 * @property {Map<number, Wire.ClassTask>} tasks A pupil's open tasks, by number.
 * @property {Map<number, Wire.ClassTask>} [arriving] Those that will replace them, once all have come.
 * @property {import("./views/teach/markbook.js").Markbook} [markbook] A teacher's tasks and marks.
 */
/** @typedef {Wire.Class & ClassExtras} Class */

/** Each map is by the code of a game, a tournament or a class. */
export const store = {
  /** @type {Map<string, Game>} */
  games: new Map(),
  /** @type {Map<string, Tournament>} */
  tournaments: new Map(),
  /** The player's own part in those that they have entered. @type {Map<string, Placing>} */
  placings: new Map(),
  /** The classes that the player has a part in. @type {Map<string, Wire.ClassListing>} */
  ownClasses: new Map(),
  /** Those that they attend, and any that they teach and have on show. @type {Map<string, Class>} */
  classes: new Map(),
  /** Why the player is no longer in a class. @type {Map<string, string>} */
  whyLeft: new Map(),
  /** A game and its rematches share one list. @type {Map<string, Wire.Said[]>} */
  chats: new Map(),
  /** @type {Map<string, Offer>} */
  offers: new Map(),
  /** The games that ended while the player was away, until they are told. @type {Wire.PastGame[]} */
  missed: [],
  /** Why a code could not be followed. @type {Map<string, import("./connection.js").Refused>} */
  errors: new Map(),
  /** @type {Wire.Lobby | null} */
  lobby: null,
  /**
   * The game that must end before the player may play the computer, and the server's reason.
   * @type {{ code: string, why: string } | null}
   */
  gameToEndFirst: null,
};

/** The unfinished games in which the player has a seat. */
export const ownGames = () =>
  [...store.games.values()].filter((game) => game.you != null && game.status !== "over");

/** @param {Offer} offer @returns {offer is Wire.Challenge} */
export const isChallenge = (offer) => !("rematch_of" in offer);

/** Whether a game waits for the player. One at this very device does not. @param {Game} game */
export const awaitsPlayer = ({ turn, you, hot_seat }) => turn === you && !hot_seat;

/** Whether anyone has a seat who is neither the computer nor at this device. @param {Wire.State} game */
export const hasOtherPlayers = ({ seats, you, hot_seat }) =>
  !hot_seat && seats.some((seat, index) => index !== you && seat.kind !== "ai");

/** Whether the player is at a game that they must not be drawn away from. @param {string} code */
export function isInUrgentGame(code) {
  const game = store.games.get(code);
  return game?.status === "playing" && game.you != null && isUrgent(game);
}

/** Whether a clock or another player waits for this game. @param {Game} game */
export const isUrgent = (game) => Boolean(game.clock) || hasOtherPlayers(game);

/** The classes in which the player is a pupil. */
export const attendedClasses = () =>
  [...store.classes.values()].filter(({ role }) => role === "pupil");

/** Whether the player teaches a class. @param {string | null | undefined} code */
export const teaches = (code) => store.ownClasses.get(code ?? "")?.role === "teacher";
