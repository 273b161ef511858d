// What the page remembers. A browser may refuse to store anything, and then it just forgets.

/** @typedef {{ name: string, token?: string, isWall?: boolean }} Player */

/** @template T @param {"localStorage" | "sessionStorage"} area @param {string} name */
function slot(area, name) {
  // Several servers may share an origin, each under its own path.
  const key = `nimatron ${new URL(".", location.href).pathname} ${name}`;
  /** @type {T | null} */
  let spare = null;
  return {
    /** @returns {T | null} */
    get() {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null") ?? spare;
      } catch {
        return spare;
      }
    },
    /** @param {T | null} value */
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {
        spare = value;
      }
    },
  };
}

/** @template T @typedef {ReturnType<typeof slot<T>>} Slot */

/** Each tab is its own player. @type {Slot<Player>} */
export const savedPlayer = slot("sessionStorage", "player");
/** Who has played in this browser, the latest first. @type {Slot<Player[]>} */
export const savedPlayers = slot("localStorage", "players");
/** @type {Slot<string>} */
export const savedKey = slot("localStorage", "key");
/** A seek, and the games that the player had before it.
 * @type {Slot<{ request: Wire.Seek, games: string[] }>} */
export const savedSeek = slot("sessionStorage", "seek");
/** @type {Slot<Record<string, string>>} */
export const savedSetup = slot("localStorage", "setup");
/** The quiz's level in each variant. @type {Slot<Record<string, number>>} */
export const savedLevels = slot("localStorage", "levels");
