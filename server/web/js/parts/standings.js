// A tournament's tables, and the words for how far it has come.

import { keepCurrent } from "../answers.js";
import { ask, connection } from "../connection.js";
import { h, keepTicking } from "../dom.js";
import { saveFile } from "../export.js";
import { store } from "../store.js";
import { accuracyText, counted, secondsText, spanText, timeText } from "../words.js";
import { button, cells, table } from "./controls.js";

/** @import { Child } from "../dom.js" */
/** @import { Tournament } from "../store.js" */

/** How many standings the server sends at a time. */
export const STANDINGS_PER_PAGE = 100;

/** @type {Record<string, string>} */
export const FORMATS = { round_robin: "Round robin", swiss: "Swiss", timed: "Timed" };

/**
 * The columns after the name. A phone has room only for those before the last four.
 * @type {{ heading: string, cell: (entrant: Wire.Standing) => Child }[]}
 */
const COLUMNS = [
  { heading: "Points", cell: (entrant) => h("b", entrant.points) },
  { heading: "Tie-break", cell: (entrant) => entrant.opponents_points },
  { heading: "Accuracy", cell: (entrant) => accuracyText(entrant.accuracy) },
  { heading: "Won", cell: (entrant) => entrant.won },
  { heading: "Drawn", cell: (entrant) => entrant.drawn },
  { heading: "Lost", cell: (entrant) => entrant.lost },
  { heading: "Time", cell: (entrant) => timeText(entrant.time_ms) },
];

/** @param {Wire.Tournament} tournament */
export const entrantCount = ({ entrants }) => entrants ?? 0;

/** Whether an entrant can be a winner, or stand on the podium. @param {Wire.Standing} entrant */
export const canBePlaced = ({ points, dropped }) => points > 0 && !dropped;

/**
 * A page of the standings, which is empty until it has come.
 * @param {Tournament} tournament
 * @param {number} from How many entrants come before it.
 */
export function standingsPage(tournament, from) {
  if (from === 0) return tournament.standings;
  const query = { tournament: tournament.tournament, from };
  const { answer } = keepCurrent({ type: "standings", ...query }, "standings", tournament);
  return answer?.standings ?? [];
}

/** Whether someone who entered now would still get a match. @param {Wire.Tournament} tournament */
export function takesEntries({ status, format, finishing, round, rounds }) {
  const isLastRound = round != null && round === rounds;
  const takesLateOnes = format !== "round_robin" && !finishing && !isLastRound;
  return status === "waiting" || (status === "playing" && takesLateOnes);
}

/** @param {Tournament} tournament */
export function progressText(tournament) {
  const { status, aborted, finishing, format, round, rounds, matches, matches_done } = tournament;
  if (aborted) return "Called off";
  if (status === "waiting") return `${counted(entrantCount(tournament), "entrant")} so far`;
  if (status === "over") return "Finished";
  if (finishing) return "The last matches";
  if (format === "swiss") return `Round ${round ?? 1} of ${rounds}`;
  if (format !== "timed") {
    return `${matches_done} of ${counted(matches, "match", "matches")} played`;
  }

  keepTicking();
  // The time stands still while the server does.
  const now = connection.isUp ? performance.now() : connection.lostAt;
  const leftMs = (tournament.estimate_ms ?? 0) - (now - tournament.receivedAt);
  return `${secondsText(leftMs)} left`;
}

/** An estimate is not given to the second. @param {number} ms */
const roughText = (ms) => (ms < 120_000 ? "a minute" : spanText(ms));

/** How long it should still take, where its progress does not say. @param {Wire.Tournament} tournament */
export function estimateText(tournament) {
  const { status, format, finishing } = tournament;
  const ms = tournament.estimate_ms ?? 0;
  if (status === "over") return null;

  if (format === "timed" && !finishing) return status === "waiting" && `It lasts ${spanText(ms)}.`;
  if (status === "playing") return `About ${roughText(ms)} to go.`;
  return entrantCount(tournament) > 1 && `It should take about ${roughText(ms)}.`;
}

/** @param {string} code */
export function saveCsvButton(code) {
  const save = async () => {
    const { csv } = await ask({ type: "export_standings", tournament: code }, ["exported"]);
    saveFile(`standings-${code}`, "csv", csv);
  };
  return button("Save CSV", save);
}

/**
 * A player's row in a ranking.
 * @param {object} row
 * @param {number} row.rank
 * @param {string} row.name
 * @param {string} [row.href]
 * @param {unknown[]} [row.notes]
 * @param {Child[]} row.values
 * @param {string} [row.ownName] What the reader is called here, if not by their usual name.
 */
export const rankedRow = ({ rank, name, href, notes = [], values, ownName }) =>
  h(
    "tr",
    { class: name === (ownName ?? connection.welcome?.name) && "own" },
    h("td", rank),
    h(
      "th",
      { scope: "row" },
      href ? h("a", { href }, h("bdi", name)) : h("bdi", name),
      " ",
      h("small", notes.filter(Boolean).join(", ")),
    ),
    cells(values),
  );

/** @param {Wire.Standing} entrant @param {string[]} away */
const notesOn = ({ name, kind, withdrawn, dropped, paused }, away) => [
  kind === "bot" && "bot",
  withdrawn && (dropped ? "dropped" : "withdrawn"),
  paused && "paused",
  away.includes(name) && "away",
];

/**
 * @param {Wire.Tournament} tournament
 * @param {Wire.Standing[]} [entrants] A page of its standings.
 */
export function standingsTable({ tournament: code, standings, away = [] }, entrants = standings) {
  if (entrants.length === 0) return h("p.quiet", "Nobody has joined yet.");

  const columns = COLUMNS.filter(({ cell }) => cell(entrants[0]) != null);
  const rows = entrants.map((entrant) =>
    rankedRow({
      rank: entrant.rank,
      name: entrant.name,
      notes: notesOn(entrant, away),
      values: columns.map(({ cell }) => cell(entrant)),
      ownName: store.placings.get(code)?.standing.name,
    }),
  );
  const headings = ["#", "Name", ...columns.map(({ heading }) => heading)];
  return table("Standings", headings, rows, "ranks standings");
}

/** Each entrant's points against each other whom they have played. @param {Wire.Standing[]} entrants */
export function crossTable(entrants) {
  const rows = entrants.map(({ name, against }, row) => {
    const values = against.map((points, column) => {
      const havePlayed = points + entrants[column].against[row] > 0;
      return column === row ? "·" : havePlayed && points;
    });
    return rankedRow({ rank: row + 1, name, values });
  });
  const headings = ["#", "Name", ...entrants.map((_, index) => index + 1)];
  return table("Cross table", headings, rows, "ranks");
}
