// What the page remembers. A browser may refuse to store anything, and then a reload forgets it.

/** @typedef {{ name: string, token?: string, isWall?: boolean }} Player */

/**
 * One value that is kept as JSON under a name.
 * @template T
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 */
function savedValue(area, name) {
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
/** The server's key. @type {Saved<string>} */
export const savedKey = savedValue("localStorage", "key");
/** A seek, and the player's games that are known not to be its match.
 * @type {Saved<{ request: Wire.Seek, games: string[] }>} */
export const savedSeek = savedValue("sessionStorage", "seek");
/** The form that began the latest game. @type {Saved<Record<string, string>>} */
export const savedSetup = savedValue("localStorage", "setup");
/** The quiz's level in each variant, as the first release kept it. The server keeps it now.
 * @type {Saved<Record<string, number>>} */
export const savedLevels = savedValue("localStorage", "levels");
