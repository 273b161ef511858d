// A tournament: joining it, starting it, and its standings as they change.

import { ask, connection } from "../connection.js";
import { h } from "../dom.js";
import { download } from "../export.js";
import {
  button,
  Confirmation,
  card,
  entry,
  entryList,
  liveStatus,
  twoColumns,
  wallLink,
} from "../parts/controls.js";
import { invite } from "../parts/invite.js";
import { crossTable, progressText, standingsTable } from "../parts/standings.js";
import { follow } from "../subscriptions.js";
import { listed, termsText, variantName, versus } from "../words.js";

const MOST_LISTED_GAMES = 20;

/** The player's own standing, if they have entered. @param {Wire.Tournament} tournament */
const ownStanding = ({ standings }) =>
  standings.find(({ name }) => name === connection.welcome?.name);

/** What the player can expect next, or who has won. @param {Wire.Tournament} tournament */
function outlook(tournament) {
  const { status, aborted, maker, standings } = tournament;
  const own = ownStanding(tournament);
  if (status === "waiting") return `${own ? "You are in. " : ""}It begins when ${maker} starts it.`;
  if (status !== "over")
    return own && !own.withdrawn ? "Each of your matches opens by itself." : "";
  if (aborted) return "";

  const winners = standings.filter(({ rank }) => rank === 1).map(({ name }) => name);
  return `First place: ${listed(winners)}.`;
}

/** @param {Wire.Tournament} tournament @param {Confirmation} confirmation */
function actionButtons(tournament, confirmation) {
  const { tournament: code, status, maker, standings } = tournament;
  if (status === "over") return null;

  const start = () => ask({ type: "start", tournament: code }, ["tournament"]);
  const join = () => ask({ type: "join", game: code }, ["tournament"]);
  const withdraw = () => ask({ type: "resign", game: code }, ["tournament"]);
  const callOff = () => ask({ type: "call_off", tournament: code }, ["tournament"]);

  const own = ownStanding(tournament);
  const isMaker = maker === connection.welcome?.name;
  const mayStart = status === "waiting" && isMaker;
  const mayJoin = own ? own.withdrawn : status === "waiting";
  return h(
    "div.buttons",
    mayStart && button("Start", start, { primary: true, disabled: standings.length < 2 }),
    mayJoin && button(own ? "Come back" : "Join", join, { primary: !isMaker }),
    own && !own.withdrawn && confirmation.button("Withdraw", withdraw),
    mayStart && !own && confirmation.button("Call it off", callOff),
  );
}

/** @param {Wire.Tournament} tournament */
function standingsCard({ standings, status, aborted }) {
  const hasResults = status !== "waiting" && !aborted;
  return card(
    "Standings",
    standingsTable(standings),
    hasResults && h("details", h("summary", "Cross table"), crossTable(standings)),
    h("p.quiet", "A point for each game won. Ties go by accuracy, then by the least time."),
  );
}

/** @param {Wire.Tournament} tournament */
function gamesCard({ playing }) {
  const games = playing.slice(0, MOST_LISTED_GAMES).flatMap((code) => follow(code).game ?? []);
  if (games.length === 0) return null;

  const entries = games.map((game) =>
    entry({
      hash: `watch/${game.game}`,
      title: versus(game.seats),
      detail: game.title,
      action: game.you == null ? "Watch" : "Play",
    }),
  );
  return card("Being played", entryList(entries));
}

/** @param {Wire.Tournament} tournament */
function exportCard(tournament) {
  const buttons = h(
    "div.buttons",
    wallLink(`wall/${tournament.tournament}`),
    button("Save CSV", () => download(tournament, "csv")),
    button("Save JSON", () => download(tournament, "json")),
  );
  return card("Show and keep", buttons);
}

/** Makes the function that draws a tournament. */
export function tournamentView() {
  const confirmation = new Confirmation();

  /** @param {Wire.Tournament} tournament */
  return (tournament) => {
    const terms = termsText({ ...tournament, title: variantName(tournament.variant) });
    const main = [
      h("header.heading", h("h1", h("bdi", tournament.name)), h("p.goal", terms)),
      liveStatus({ title: progressText(tournament), detail: outlook(tournament) }),
      actionButtons(tournament, confirmation),
      standingsCard(tournament),
    ];
    const aside = [
      tournament.status === "waiting" && invite(tournament.tournament),
      gamesCard(tournament),
      exportCard(tournament),
    ];
    return twoColumns(main, aside);
  };
}
