// Who watches the player's game, and who may.

import { connection } from "../connection.js";
import { h } from "../dom.js";
import { hasOtherPlayers } from "../store.js";
import { counted } from "../words.js";

/** @import { Game } from "../store.js" */

/** Such as "2 people are watching". @param {Game} game */
export function watchingText(game) {
  const count = counted(game.watchers?.count ?? 0, "person is", "people are");
  const hasChat = hasOtherPlayers(game) && !connection.welcome?.disabled?.includes("chat");
  return `${count} watching${hasChat ? " and can read the chat" : ""}`;
}

/** Each name is set apart, so that it cannot reorder the others. @param {Wire.Watchers} watchers */
function nameList({ count, names }) {
  const named = names.map((name) => h("b", h("bdi", name)));
  const items = count > names.length ? [...named, `${count - names.length} more`] : named;
  const separator = (/** @type {number} */ index) => (index === items.length - 1 ? " and " : ", ");
  return items.map((item, index) => [index > 0 && separator(index), item]);
}

/** @param {Game} game */
function sentence(game) {
  if (game.watchers) return h("p", watchingText(game), ": ", nameList(game.watchers), ".");
  const hasLostThem = game.unwatchedPly === game.ply && game.status !== "over";
  return hasLostThem && h("p.quiet", "Nobody is watching now.");
}

/**
 * It goes below the board, so that no stone moves when a watcher comes. In a class, only the
 * teacher can watch.
 * @param {Game} game
 */
export const watchers = (game) =>
  game.you != null && !game.class && h("div.watchers", { "aria-live": "polite" }, sentence(game));

/** Whether others will be able to find a new game in the lobby. @param {Game} game */
export const whoMayWatch = ({ unlisted }) =>
  h(
    "p.quiet",
    unlisted
      ? "This game is unlisted: only people with its code can watch it."
      : "Once this game starts, anyone can find it in the lobby and watch it.",
  );
