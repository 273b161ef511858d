// The lobby: a new game, one's own games, and everyone else's.

import { h } from "../dom.js";
import { card, entry, field, goTo, submit, wallLink } from "../parts/controls.js";
import { setup } from "../parts/setup.js";
import { followLobby, isPressing, ownGames } from "../store.js";
import { counted, headline, termsText, versus } from "../words.js";

const OWN_SHOWN = 3;

/** @param {import("../dom.js").Kid[]} entries @param {string} none */
const list = (entries, none) => (entries.length ? h("ul.entries", entries) : h("p.quiet", none));

/** @param {Wire.Lobby} lobby @param {string[]} own */
function others({ open, playing, tournaments = [], players, player_count }, own) {
  /** @param {Wire.Listing[]} games @param {string} prefix @param {string} action */
  const entries = (games, prefix, action) =>
    games
      .filter(({ game }) => !own.includes(game))
      .map((it) => entry(prefix + it.game, versus(it.seats), termsText(it), action));
  const contests = tournaments.map(({ tournament, name, entrants, status }) =>
    entry(
      tournament,
      name,
      counted(entrants, "entrant"),
      status === "waiting" ? "Open" : "Under way",
    ),
  );
  const present = players.map(({ name, kind, seeking, seated }) => {
    const notes = [kind === "bot" && "bot", seeking && "looking", seated && "playing"];
    const href = `#history/${encodeURIComponent(name)}`;
    return h(
      "li",
      h("a", { href }, h("bdi", name), " ", h("small", notes.filter(Boolean).join(", "))),
    );
  });
  return [
    card(
      "Games",
      list(
        [...entries(open, "", "Join"), ...entries(playing, "watch/", "Watch")],
        "None to join or watch just now.",
      ),
    ),
    card(
      "Tournaments",
      list(contests, "None just now."),
      h("div.buttons", goTo("Make one", "organise"), wallLink()),
    ),
    card(`${counted(player_count, "player")} here`, h("ul.people", present)),
  ];
}

export function homeView() {
  const [newGame, form] = [setup(), { code: "" }];
  const join = () => {
    location.hash = form.code.replace(/.*#|\s/g, "").toUpperCase();
  };
  return () => {
    const [lobby, own] = [followLobby(), ownGames().reverse()];
    own.sort((one, other) => Number(isPressing(other)) - Number(isPressing(one)));
    const entries = own.map((game) =>
      entry(
        game.game,
        versus(game.seats),
        termsText({ ...game, ending: game.position.ending }),
        headline(game),
      ),
    );
    const code = field("Have a code?", form, "code", {
      required: true,
      autocapitalize: "characters",
      spellcheck: "false",
    });
    return h(
      "div.split",
      h(
        "div.stack",
        h("h1", "Play Nim"),
        own.length > 0 &&
          card(
            "Your games",
            list(entries.slice(0, OWN_SHOWN), ""),
            own.length > OWN_SHOWN &&
              h(
                "details",
                h("summary", `${own.length - OWN_SHOWN} more`),
                list(entries.slice(OWN_SHOWN), ""),
              ),
          ),
        newGame(),
      ),
      h(
        "div.stack.aside",
        h("form.card.inline", { onsubmit: join }, code, submit("Join", "")),
        lobby &&
          others(
            lobby,
            own.map(({ game }) => game),
          ),
      ),
    );
  };
}
