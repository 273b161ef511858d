// What surrounds every view: the way to the others, and whatever needs the player elsewhere.

import { h } from "../dom.js";
import { ask, link } from "../connection.js";
import { savedPlayer, savedSeek } from "../saved.js";
import { cancelSeek, follow, isPressing, ownGames, store } from "../store.js";
import { button, goTo } from "./controls.js";

const PLACES = [
  ["", "Play"],
  ["learn", "Learn"],
  ["quiz", "Quiz"],
  ["ratings", "Ratings"],
  ["history", "History"],
];

function leave() {
  savedPlayer.set(null);
  savedSeek.set(null);
  location.reload();
}

/** @param {string | null} here Null until the player is let in. */
export function masthead(here) {
  const links = PLACES.map(([name, label]) =>
    h("a", { href: `#${name}`, "aria-current": name === here ? "page" : null }, label),
  );
  return h(
    "header.masthead",
    h("a.brand", { href: "#" }, h("img", { src: "icon.svg", alt: "" }), "Nimatron"),
    here !== null && [
      h("nav", { "aria-label": "Main" }, links),
      h(
        "details.player",
        h("summary", h("bdi", link.welcome?.name)),
        button("Play as someone else", leave),
      ),
    ],
  );
}

/** @param {string} text @param {import("../dom.js").Kid[]} actions */
const banner = (text, ...actions) => h("div.banner", h("p", text), actions);

/** @param {Wire.RematchOffer} offer */
function rematch({ game, name }) {
  follow(game);
  const decline = () =>
    ask({ type: "resign", game }, ["ended", "state"]).finally(() => store.offers.delete(game));
  return banner(
    `${name} offers a rematch.`,
    goTo("Accept", game, "primary"),
    button("Decline", decline),
  );
}

/** @param {string | null} shown The code on the screen; null where only trouble is told. */
export function banners(shown) {
  const standing = savedSeek.get();
  const due = ownGames().find((it) => it.turn === it.you && it.game !== shown && isPressing(it));
  return h(
    "section.banners",
    { "aria-label": "Notices", "aria-live": "polite" },
    link.trouble &&
      !link.refusal &&
      h("div.banner.trouble", h("p", `${link.trouble} Trying again…`)),
    shown !== null && [
      standing &&
        banner(
          `Looking for ${standing.request.rated ? "a rated match" : "an opponent"}…`,
          button("Stop looking", cancelSeek),
        ),
      due &&
        location.hash.length > 1 &&
        banner(`Your move in game ${due.game}.`, goTo("Go there", due.game)),
      [...store.offers.values()].map(rematch),
    ],
  );
}
