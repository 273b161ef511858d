// Whatever needs the player, in any view.

import { connection } from "../connection.js";
import { h } from "../dom.js";
import { savedSeek } from "../saved.js";
import { cancelSeek } from "../seek.js";
import { awaitsPlayer, isChallenge, isInUrgentGame, isUrgent, ownGames, store } from "../store.js";
import { clockText, earlyEndText, missedText } from "../words.js";
import { button, linkButton } from "./controls.js";
import { comeBackButton } from "./match.js";
import { offerButtons, offerText } from "./offers.js";

/** The codes of the challenges that the player will answer later, in the lobby. */
const postponed = new Set();

const isInLobby = () => location.hash.length <= 1;

/** @param {string} text @param {import("../dom.js").Child[]} actions */
const banner = (text, ...actions) => h("div.banner", h("p", text), h("span.buttons", actions));

/** On a phone, its text gets the whole width. @type {typeof banner} */
const longBanner = (text, ...actions) =>
  h("div.banner.long", h("p", text), h("span.buttons", actions));

function offlineBanner() {
  if (!connection.failure || connection.refusal) return null;
  const advice =
    connection.isLongGone && " If its address has changed, ask the host for the new one.";
  return h("div.banner.offline", h("p", `${connection.failure} Trying again…`, advice));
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
  const clock = saved.request.clock ? `, with ${clockText(saved.request.clock)}` : "";
  return banner(`Looking for ${sought}${clock}…`, button("Stop looking", cancelSeek));
}

/** Points to another game that waits for the player. @param {string} shownCode */
function turnBanner(shownCode) {
  /** A class's view has its games in it. @param {import("../store.js").Game} game */
  const isOnShow = (game) => game.game === shownCode || game.class === shownCode;
  const waiting = ownGames().find(
    (game) => awaitsPlayer(game) && !isOnShow(game) && isUrgent(game),
  );
  if (!waiting || isInLobby()) return null;
  return banner(`Your move in game ${waiting.game}.`, linkButton("Go there", waiting.game));
}

/** The oldest offer, but no challenge that the lobby lists or that would cover a game. @param {string} shownCode */
function offerBanner(shownCode) {
  const offer = [...store.offers.values()].find((offer) => {
    const canWait = isChallenge(offer) && (isInLobby() || isInUrgentGame(shownCode));
    return !canWait && offer.game !== shownCode && !postponed.has(offer.game);
  });
  if (!offer) return null;
  if (!isChallenge(offer)) return banner(offerText(offer), offerButtons(offer));

  const postpone = () => postponed.add(offer.game);
  return longBanner(offerText(offer), offerButtons(offer), button("Later", postpone));
}

/** Tells of the games that ended while the player was away, one at a time. */
function missedBanner() {
  const [past, ...others] = store.missed;
  if (!past) return null;

  const dismiss = () => store.missed.shift();
  return longBanner(
    `While you were away, ${missedText(past)}. ${earlyEndText(past)}`,
    linkButton("See it", `watch/${past.game}`),
    button(others.length > 0 ? `Next (${others.length} more)` : "OK", dismiss),
  );
}

/** News of a tournament that the player must not miss, unless the view has shown it. */
function placingBanner() {
  const placing = [...store.placings.values()].find(
    ({ isRead, outlook, standing }) =>
      !isRead && (outlook === "out" || outlook === "over" || standing.dropped),
  );
  if (!placing) return null;

  const dismiss = () => {
    placing.isRead = true;
  };
  const code = placing.tournament;
  return longBanner(
    `${store.tournaments.get(code)?.name ?? "Tournament"} · ${placing.text}`,
    placing.outlook === "out" ? comeBackButton(code) : linkButton("Standings", code),
    button("OK", dismiss),
  );
}

function takenNameBanner() {
  if (!connection.takenName) return null;
  const dismiss = () => {
    connection.takenName = "";
  };
  const why = `The name ${connection.takenName} is taken`;
  const choices = [linkButton("That is me", "link"), linkButton("Choose again", "you")];
  const isChoosing = ["#link", "#you"].includes(location.hash);
  return longBanner(
    `${why}, so you are ${connection.welcome?.name}.`,
    !isChoosing && choices,
    button("OK", dismiss),
  );
}

/**
 * @param {string | null} shownCode The code on show.
 *   With null, only a lost connection gets a banner.
 */
export function banners(shownCode) {
  return h(
    "section.banners",
    { "aria-label": "Notices", "aria-live": "polite" },
    offlineBanner(),
    shownCode !== null && [
      noticeBanner(),
      seekBanner(),
      endFirstBanner(shownCode) ?? turnBanner(shownCode),
      offerBanner(shownCode),
      placingBanner(),
      missedBanner(),
      takenNameBanner(),
    ],
  );
}
