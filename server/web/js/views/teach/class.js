// A class, for its teacher: what is always in sight, and the tabs.

import { classHash } from "../../codes.js";
import { h } from "../../dom.js";
import { button, placeholder } from "../../parts/controls.js";
import { awaitsPlayer, ownGames, store } from "../../store.js";
import { follow } from "../../subscriptions.js";
import { builderView } from "./builder.js";
import { chatView } from "./chat.js";
import { gamesView } from "./games.js";
import { gridView } from "./grid.js";
import { pupilsView } from "./pupils.js";
import { manage } from "./requests.js";
import { resultsView } from "./results.js";

/** @import { Class } from "../../store.js" */
/** @typedef {(known: Class) => import("../../dom.js").Child} Tab */

/** @type {{ name: string, label: string, make: () => Tab }[]} */
const TABS = [
  { name: "", label: "Pupils", make: pupilsView },
  { name: "set", label: "Set", make: builderView },
  { name: "live", label: "Live", make: gridView },
  { name: "games", label: "Games", make: gamesView },
  { name: "chat", label: "Chat", make: chatView },
  { name: "results", label: "Results", make: resultsView },
];

/** @param {Class} known */
function heading({ class: code, name, pupils, settings: { paused } }) {
  const here = pupils.filter(({ connected }) => connected).length;
  const togglePause = () => manage(code, { kind: "settings", paused: !paused });
  return h(
    "header.heading",
    h(
      "h1",
      h("bdi", name),
      " ",
      h("small", h("span.code", code), ` · ${here} of ${pupils.length} here`),
    ),
    button(paused ? "Paused: go on" : "Pause the class", togglePause, { primary: paused }),
    h("a.button", { href: `#projector/${code}` }, "Projector"),
  );
}

/** @param {string} code @param {string} current */
function tabLinks(code, current) {
  const awaitsMove = ownGames().some((game) => game.class === code && awaitsPlayer(game));
  const links = TABS.map(({ name, label }) => {
    const href = `#${classHash(code)}${name && `/${name}`}`;
    const props = { href, "aria-current": name === current ? "page" : null };
    return h("a", props, name === "games" && awaitsMove ? `● ${label}` : label);
  });
  return h("nav.tabs", { "aria-label": "Class" }, links);
}

/** Those who wait to be let in. It sits at the foot of the screen. @param {Class} known */
function applicantsBar({ class: code, applicants = [] }) {
  /** @param {string[]} names */
  const admit = (names) => manage(code, { kind: "admit", names });
  const items = applicants.map(({ name, returning }) =>
    h(
      "div.banner",
      { key: name },
      h(
        "p",
        h("b", h("bdi", name)),
        returning ? " asks for their name on a new device." : " asks to join.",
      ),
      button("Let in", () => admit([name]), { primary: true }),
      button("Turn away", () => manage(code, { kind: "turn_away", name })),
    ),
  );
  const admitAll = () => admit(applicants.map(({ name }) => name));
  return h(
    "section.applicants",
    { "aria-label": "Waiting to get in", "aria-live": "polite" },
    items.length > 1 && button("Let them all in", admitAll, { primary: true }),
    items,
  );
}

/** @param {string} code @param {string} tabName */
export function view(code, tabName) {
  const tab = TABS.find(({ name }) => name === tabName) ?? TABS[0];
  const drawTab = tab.make();

  return () => {
    const { error } = follow(code);
    const known = store.classes.get(code);
    if (!known) return placeholder(store.whyLeft.get(code) ?? error);
    return h(
      "div.stack",
      heading(known),
      tabLinks(code, tab.name),
      h("div", drawTab(known)),
      applicantsBar(known),
    );
  };
}
