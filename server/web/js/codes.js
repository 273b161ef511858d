// Reads a code as people type or paste it: alone, or in a link or a command.

/** The views that an address can name ahead of a code. */
const KINDS = ["watch", "review", "wall", "link", "class"];

/** The code of a game, a tournament or a class is shorter. */
const LINK_CODE_LENGTH = 8;

/**
 * Finds the code in `K7QF2M`, `#watch/K7QF2M`, a whole link, or `nimatron play … --join K7QF2M`.
 * @param {string} pasted
 * @returns {{ code: string, hash: string }} The code alone, and the address that it leads to.
 */
export function readCode(pasted) {
  const end = pasted.replace(/.*(#|--)/s, "");
  const [, kind = "", rest = end] =
    end.match(/^\W*(watch|review|wall|link|class|join)[/ ]([^/]*)/i) ?? [];
  const code = rest.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  const view = kind.toLowerCase() || (code.length === LINK_CODE_LENGTH ? "link" : "");
  return { code, hash: KINDS.includes(view) ? `${view}/${code}` : code };
}

/** The address of a view about a player. @param {string} view @param {string} name */
export const playerHash = (view, name) => `${view}/${encodeURIComponent(name)}`;

/**
 * The name in such an address. Unlike `decodeURIComponent`, this does not throw on a malformed one.
 * @param {string} encoded
 */
export const nameInHash = (encoded) =>
  new URLSearchParams(`name=${encoded}`).get("name") || undefined;

/** The address of a class. @param {string} code */
export const classHash = (code) => `class/${code}`;
