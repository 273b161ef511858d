// A tournament: joining it, and its standings and games as they change.

import { classHash } from "../../codes.js";
import { ask, connection } from "../../connection.js";
import { h } from "../../dom.js";
import { saveFile } from "../../export.js";
import {
  button,
  Confirmation,
  card,
  entry,
  entryList,
  linkButton,
  twoColumns,
  wallLink,
} from "../../parts/controls.js";
import { invite } from "../../parts/invite.js";
import { joinTournament, outlook } from "../../parts/match.js";
import { Pager } from "../../parts/pager.js";
import {
  canBePlaced,
  crossTable,
  entrantCount,
  estimateText,
  FORMATS,
  progressText,
  STANDINGS_PER_PAGE,
  saveCsvButton,
  standingsPage,
  standingsTable,
  takesEntries,
} from "../../parts/standings.js";
import { ownGames, store, teaches } from "../../store.js";
import { follow } from "../../subscriptions.js";
import { counted, listed, termsText, variantName, versus } from "../../words.js";
import { OrganiserCard } from "./organiser.js";

/** @import { Child } from "../../dom.js" */
/** @import { Tournament } from "../../store.js" */

const MOST_LISTED_GAMES = 20;

const SCORING =
  "A match is two games, and each game won is a point. Ties go by accuracy, then by the least time.";
const SWISS_SCORING =
  "A match is two games. Each game won is a point, and a bye is two. The tie-break adds up the " +
  "points of everyone whom a player has met. After that, ties go by accuracy, then by the least time.";

/** @param {Tournament} tournament */
function heading(tournament) {
  const { name, format, title, variant, most_stones, rounds } = tournament;
  const game = title ?? variantName(variant) + (most_stones ? `, up to ${most_stones} stones` : "");
  const length = rounds ? `, ${counted(rounds, "round")}` : "";
  const terms = `${FORMATS[format ?? ""]}${length} · ${termsText({ ...tournament, title: game })}`;
  return h("header.heading", h("h1", h("bdi", name)), h("p.goal", terms));
}

/** Who has won, or else how long it will take. @param {Tournament} tournament */
function detailText(tournament) {
  if (tournament.status !== "over") return estimateText(tournament);
  const winners = tournament.standings.filter((one) => one.rank === 1 && canBePlaced(one));
  const names = listed(winners.map(({ name }) => name));
  return !tournament.aborted && names && `First place: ${names}.`;
}

/** For someone who has not entered. @param {Tournament} tournament */
function onlookerText(tournament) {
  const { status, maker } = tournament;
  if (status === "over" || maker === connection.welcome?.name) return null;
  if (status === "waiting") return "It begins when the organiser starts it.";
  if (takesEntries(tournament)) return "It has begun, but you can still join.";
  return "It is too late to join this one, but you can watch its games.";
}

/** @param {Tournament} tournament @param {Confirmation} confirmation */
function ownPart(tournament, confirmation) {
  const { tournament: code, status, format, maker } = tournament;
  const join = () => joinTournament(code);
  const pause = () => ask({ type: "pause", tournament: code }, ["tournament"]);
  const withdraw = async () => {
    const left = await ask({ type: "resign", game: code }, ["tournament"]);
    if (left.status === "waiting") store.placings.delete(code);
  };

  const own = store.placings.get(code)?.standing;
  if (!own) {
    const isMaker = maker === connection.welcome?.name;
    const mayJoin = takesEntries(tournament) && !teaches(tournament.class);
    return [
      h("p", onlookerText(tournament)),
      h("div.buttons", mayJoin && button("Join", join, { primary: !isMaker })),
    ];
  }

  const isIn = status !== "over" && !own.withdrawn;
  const mayPause = isIn && !own.paused && format !== "round_robin" && takesEntries(tournament);
  const mayBeOnAnotherPage = status === "playing" && entrantCount(tournament) > STANDINGS_PER_PAGE;
  const ownGame = ownGames().find(({ rated }) => rated?.tournament === code);
  return [
    outlook(code),
    mayBeOnAnotherPage &&
      h("p", `You are number ${own.rank}, with ${counted(own.points, "point")}.`),
    h(
      "div.buttons",
      ownGame && linkButton("Back to your match", ownGame.game),
      mayPause && button("Pause", pause),
      isIn && confirmation.button("Withdraw", withdraw),
    ),
  ];
}

/** @param {Tournament} tournament @param {Wire.Standing[]} shown @param {Child} pageControls */
function standingsCard(tournament, shown, pageControls) {
  const { standings, matches_done, format } = tournament;
  const count = entrantCount(tournament);
  const hasCrossTable = matches_done > 0 && count <= STANDINGS_PER_PAGE;
  return card(
    "Standings",
    pageControls,
    (count === 0 || shown.length > 0) && standingsTable(tournament, shown),
    hasCrossTable && h("details", h("summary", "Cross table"), crossTable(standings)),
    h("p.quiet", format === "swiss" ? SWISS_SCORING : SCORING),
  );
}

/** @param {Tournament} tournament */
function gamesCard({ playing, class: code }) {
  // A pupil may watch no game but their own.
  if (code && !teaches(code)) return null;
  const games = playing.slice(0, MOST_LISTED_GAMES).flatMap((game) => follow(game).game ?? []);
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

/** Saves the tournament as the server describes it, with all of its standings. @param {string} code */
async function saveJson(code) {
  const { type, re, ...tournament } = await ask({ type: "watch", game: code }, ["tournament"]);
  const standings = [...tournament.standings];
  for (let from = STANDINGS_PER_PAGE; from < entrantCount(tournament); from += STANDINGS_PER_PAGE) {
    const page = await ask({ type: "standings", tournament: code, from }, ["standings"]);
    standings.push(...page.standings);
  }
  saveFile(`standings-${code}`, "json", JSON.stringify({ ...tournament, standings }, null, 2));
}

/** @param {Tournament} tournament */
function exportCard({ tournament: code, class: classCode }) {
  // Another tab would be another player, who cannot see a class.
  const wall = classCode
    ? teaches(classCode) && linkButton("Wall view", `wall/${code}`)
    : wallLink(`wall/${code}`);
  const games = !classCode && linkButton("Finished games", `games/${code}`);
  const buttons = [wall, games, saveCsvButton(code), button("Save JSON", () => saveJson(code))];
  return card("Show and keep", h("div.buttons", buttons));
}

/** @param {string} code The class's. @param {boolean} isOrganiser */
const classButton = (code, isOrganiser) =>
  linkButton("Back to the class", isOrganiser ? `${classHash(code)}/games` : classHash(code));

/** @param {string} code */
export function view(code) {
  const confirmation = new Confirmation();
  const organiser = new OrganiserCard();
  const pager = new Pager("Places", STANDINGS_PER_PAGE, { back: "Higher", on: "Lower" });

  return () => {
    const { tournament } = follow(code);
    if (!tournament) return null;

    const isOrganiser = tournament.maker === connection.welcome?.name;
    const { start, controls } = pager.range(entrantCount(tournament));
    const shown = standingsPage(tournament, start);
    const main = [
      heading(tournament),
      h("div.status", h("h2", progressText(tournament)), h("p", detailText(tournament))),
      ownPart(tournament, confirmation),
      isOrganiser && organiser.draw(tournament, shown),
      standingsCard(tournament, shown, controls),
    ];
    const aside = [
      tournament.class
        ? classButton(tournament.class, isOrganiser)
        : takesEntries(tournament) && invite(code),
      gamesCard(tournament),
      exportCard(tournament),
    ];
    return twoColumns(main, aside);
  };
}
