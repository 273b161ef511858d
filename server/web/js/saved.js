// What the page remembers. A browser may refuse to store anything, and then a reload forgets it.

/**
 * @typedef {object} Player
 * @property {string} [name]
 * @property {string} [token]
 * @property {boolean} [isWall]
 * @property {boolean} [isNameless] They came straight to a class, so the server chose their name.
 * @property {{ class: string, className: string, name: string }} [pupil] Who such a player is there.
 */

/**
 * One value that is kept as JSON under a name.
 * @template T
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 */
export function savedValue(area, name) {
  // Several servers may share an origin, each under its own path.
  const key = `nimatron ${new URL(".", location.href).pathname} ${name}`;
  /** Holds the value where the browser will not. @type {T | null} */
  let fallback = null;

  return {
    /** @returns {T | null} */
    get() {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },
    /** @param {T | null} value */
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {
        fallback = value;
      }
    },
  };
}

/** @template T @typedef {ReturnType<typeof savedValue<T>>} Saved */

/** Each tab is its own player. @type {Saved<Player>} */
export const savedPlayer = savedValue("sessionStorage", "player");
/** Who has played in this browser, the latest first. @type {Saved<Player[]>} */
export const savedPlayers = savedValue("localStorage", "players");
/** The server's key, or the pass that stands for it. @type {Saved<string>} */
export const savedKey = savedValue("localStorage", "key");
/** A seek, and the player's games that are known not to be its match.
 * @type {Saved<{ request: Wire.Seek, games: string[] }>} */
export const savedSeek = savedValue("sessionStorage", "seek");
/** The form that began the latest game. @type {Saved<Record<string, string>>} */
export const savedSetup = savedValue("localStorage", "setup");
/** The quiz's level in each variant, as the first release kept it. The server keeps it now.
 * @type {Saved<Record<string, number>>} */
export const savedLevels = savedValue("localStorage", "levels");

/** Saves this tab's player, and has the browser offer them next time. @param {Player} player */
export function savePlayer(player) {
  savedPlayer.set(player);
  const isOther = (/** @type {Player} */ known) =>
    known.name !== player.name && known.token !== player.token;
  const others = savedPlayers.get()?.filter(isOther) ?? [];
  const isOffered = !player.isWall && (!player.isNameless || player.pupil);
  savedPlayers.set(isOffered ? [player, ...others] : others);
}

/** Loads the page again with no player, so that it asks for a name. */
export function reloadSignedOut() {
  savedPlayer.set(null);
  location.reload();
}
