// The top of every view: the way to the others, and the player's own menu.

import { connection } from "../connection.js";
import { h } from "../dom.js";
import { reloadSignedOut, savedPlayer, savedSeek } from "../saved.js";
import { button, linkButton } from "./controls.js";

const MAIN_VIEWS = [
  { name: "", label: "Play" },
  { name: "learn", label: "Learn" },
  { name: "quiz", label: "Quiz" },
  { name: "analysis", label: "Analyse" },
  { name: "ratings", label: "Ratings" },
  { name: "history", label: "History" },
];

function signOut() {
  savedSeek.set(null);
  reloadSignedOut();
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
  const player = savedPlayer.get();
  const playerMenu = h(
    "details.player",
    // The key closes it when the view changes.
    { key: location.hash },
    h("summary", h("bdi", player?.pupil?.name ?? connection.welcome?.name)),
    h(
      "div.card",
      linkButton("Your profile", "player"),
      linkButton("Your name and devices", "you"),
      button("Play as someone else", signOut),
    ),
  );
  if (current !== "class") {
    return h("header.masthead", brand, h("nav", { "aria-label": "Main" }, links), playerMenu);
  }
  // A class has the screen to itself.
  const isYetToBeNamed = player?.isNameless && !player.pupil;
  return h("header.masthead", brand, !isYetToBeNamed && playerMenu);
}
