// A tournament: joining it, starting it, and its standings as they change.

import { h } from "../dom.js";
import { download } from "../export.js";
import { ask, link } from "../connection.js";
import { button, card, careful, entry, wallLink } from "../parts/controls.js";
import { invite } from "../parts/invite.js";
import { crossTable, progressText, standings } from "../parts/standings.js";
import { follow } from "../store.js";
import { listed, termsText, variantName, versus } from "../words.js";

const LISTED_GAMES = 20;

/** @param {Wire.Tournament} it @param {Wire.Standing | undefined} own */
function outlook({ status, aborted, maker, standings: entrants }, own) {
  if (status === "over") {
    const first = entrants.filter(({ rank }) => rank === 1).map(({ name }) => name);
    return aborted ? "" : `First place: ${listed(first)}.`;
  }
  if (status === "waiting") return `${own ? "You are in. " : ""}It begins when ${maker} starts it.`;
  return own && !own.withdrawn ? "Each of your matches opens by itself." : "";
}

export function tournamentView() {
  const sure = careful();
  /** @param {Wire.Tournament} it */
  return (it) => {
    const { tournament: game, status } = it;
    const own = it.standings.find(({ name }) => name === link.welcome?.name);
    const [isWaiting, isMaker] = [status === "waiting", it.maker === link.welcome?.name];
    const join = () => ask({ type: "join", game }, ["tournament"]);
    const resign = () => ask({ type: "resign", game }, ["tournament"]);
    const callOff = () => ask({ type: "call_off", tournament: game }, ["tournament"]);
    const start = () => ask({ type: "start", tournament: game }, ["tournament"]);
    const games = it.playing.slice(0, LISTED_GAMES).flatMap((code) => {
      const live = follow(code).game;
      return live
        ? [
            entry(
              `watch/${code}`,
              versus(live.seats),
              live.title,
              live.you == null ? "Watch" : "Play",
            ),
          ]
        : [];
    });
    return h(
      "div.split",
      h(
        "div.stack",
        h(
          "header.heading",
          h("h1", h("bdi", it.name)),
          h("p.goal", termsText({ ...it, title: variantName(it.variant) })),
        ),
        h(
          "div.status",
          { "aria-live": "polite" },
          h("h2", progressText(it)),
          h("p", outlook(it, own)),
        ),
        status !== "over" &&
          h(
            "div.buttons",
            isWaiting && isMaker && button("Start", start, "primary", it.standings.length < 2),
            (own ? own.withdrawn : isWaiting) &&
              button(own ? "Come back" : "Join", join, isMaker ? "" : "primary"),
            own && !own.withdrawn && sure("Withdraw", resign),
            isWaiting && isMaker && !own && sure("Call it off", callOff),
          ),
        card(
          "Standings",
          standings(it),
          !isWaiting && !it.aborted && h("details", h("summary", "Cross table"), crossTable(it)),
          h("p.quiet", "A point for each game won. Ties go by accuracy, then by the least time."),
        ),
      ),
      h(
        "div.stack.aside",
        isWaiting && invite(game),
        games.length > 0 && card("Being played", h("ul.entries", games)),
        card(
          "Show and keep",
          h(
            "div.buttons",
            wallLink(`wall/${game}`),
            button("Save CSV", () => download(it, "csv")),
            button("Save JSON", () => download(it, "json")),
          ),
        ),
      ),
    );
  };
}
