// What surrounds every view: the way to the others, and whatever needs the player elsewhere.

import { ask, connection } from "../connection.js";
import { h } from "../dom.js";
import { savedPlayer, savedSeek } from "../saved.js";
import { cancelSeek } from "../seek.js";
import { isUrgent, ownGames, store } from "../store.js";
import { follow } from "../subscriptions.js";
import { button, linkButton } from "./controls.js";

const MAIN_VIEWS = [
  { name: "", label: "Play" },
  { name: "learn", label: "Learn" },
  { name: "quiz", label: "Quiz" },
  { name: "ratings", label: "Ratings" },
  { name: "history", label: "History" },
];

function signOut() {
  savedPlayer.set(null);
  savedSeek.set(null);
  location.reload();
}

/**
 * @param {string | null} current The name of the view on show, or null until the player is let in.
 */
export function masthead(current) {
  const brand = h("a.brand", { href: "#" }, h("img", { src: "icon.svg", alt: "" }), "Nimatron");
  if (current === null) return h("header.masthead", brand);

  const links = MAIN_VIEWS.map(({ name, label }) =>
    h("a", { href: `#${name}`, "aria-current": name === current ? "page" : null }, label),
  );
  const playerMenu = h(
    "details.player",
    h("summary", h("bdi", connection.welcome?.name)),
    button("Play as someone else", signOut),
  );
  return h("header.masthead", brand, h("nav", { "aria-label": "Main" }, links), playerMenu);
}

/** @param {string} text @param {import("../dom.js").Child[]} actions */
const banner = (text, ...actions) => h("div.banner", h("p", text), actions);

/** On a phone, its text gets the whole width. @type {typeof banner} */
const longBanner = (text, ...actions) => h("div.banner.long", h("p", text), actions);

function offlineBanner() {
  if (!connection.failure || connection.refusal) return null;
  return h("div.banner.offline", h("p", `${connection.failure} Trying again…`));
}

function noticeBanner() {
  const dismiss = () => {
    connection.notice = null;
  };
  return connection.notice && longBanner(connection.notice.text, button("OK", dismiss));
}

/** Points to the game that keeps the player from playing the computer. @param {string} shownCode */
function endFirstBanner(shownCode) {
  const { code = "", why = "" } = store.gameToEndFirst ?? {};
  if (code === shownCode || !ownGames().some(({ game }) => game === code)) return null;
  return longBanner(why, linkButton("Go to that game", code, { primary: true }));
}

function seekBanner() {
  const saved = savedSeek.get();
  if (!saved) return null;
  const sought = saved.request.rated ? "a rated match" : "an opponent";
  return banner(`Looking for ${sought}…`, button("Stop looking", cancelSeek));
}

/** Points to another game that waits for the player. @param {string} shownCode */
function turnBanner(shownCode) {
  const lobbyListsThem = location.hash.length <= 1;
  const waiting = ownGames().find(
    (game) => game.turn === game.you && game.game !== shownCode && isUrgent(game),
  );
  if (!waiting || lobbyListsThem) return null;
  return banner(`Your move in game ${waiting.game}.`, linkButton("Go there", waiting.game));
}

/** @param {Wire.RematchOffer} offer */
function offerBanner({ game, name }) {
  // Following the game is how the page learns that the offer has ended.
  follow(game);
  const decline = () =>
    ask({ type: "resign", game }, ["ended", "state"]).finally(() => store.offers.delete(game));
  return banner(
    `${name} offers a rematch.`,
    linkButton("Accept", game, { primary: true }),
    button("Decline", decline),
  );
}

/**
 * @param {string | null} shownCode The code on show.
 *   With null, only a lost connection gets a banner.
 */
export function banners(shownCode) {
  const offers = [...store.offers.values()];
  return h(
    "section.banners",
    { "aria-label": "Notices", "aria-live": "polite" },
    offlineBanner(),
    shownCode !== null && [
      noticeBanner(),
      seekBanner(),
      endFirstBanner(shownCode) ?? turnBanner(shownCode),
      offers.map(offerBanner),
    ],
  );
}
