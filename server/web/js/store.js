// What the server has sent, as the views read it.

/**
 * A game's state, with the times at which its clocks and its seats were true, and the ply at
 * which its last watcher left.
 * @typedef {Wire.State & { clocksAt: number, seatsAt: number, unwatchedPly?: number }} Game
 */

/** Each map is by the code of a game or a tournament. */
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

/** Whether anyone besides the player and the computer has a seat. @param {Wire.State} game */
export const hasOtherPlayers = ({ seats, you }) =>
  seats.some((seat, index) => index !== you && seat.kind !== "ai");

/** Whether a clock or another player waits for this game. @param {Game} game */
export const isUrgent = (game) => Boolean(game.clock) || hasOtherPlayers(game);
