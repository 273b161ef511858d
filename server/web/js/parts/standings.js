// A tournament's tables.

import { connection } from "../connection.js";
import { h } from "../dom.js";
import { accuracyText, counted, timeText } from "../words.js";
import { cells, table } from "./controls.js";

/** @import { Child } from "../dom.js" */

/**
 * The columns after the name.
 * @type {{ heading: string, cell: (entrant: Wire.Standing) => Child }[]}
 */
const COLUMNS = [
  { heading: "Points", cell: (entrant) => h("b", entrant.points) },
  { heading: "Accuracy", cell: (entrant) => accuracyText(entrant.accuracy) },
  { heading: "Won", cell: (entrant) => entrant.won },
  { heading: "Drawn", cell: (entrant) => entrant.drawn },
  { heading: "Lost", cell: (entrant) => entrant.lost },
  { heading: "Time", cell: (entrant) => timeText(entrant.time_ms) },
];

/** @param {Wire.Tournament} tournament */
export function progressText(tournament) {
  const { status, aborted, standings, matches, matches_done } = tournament;
  if (aborted) return tournament.class ? "Ended early" : "Called off";
  if (status === "waiting") return `${counted(standings.length, "entrant")} so far`;
  if (status === "over") return "Finished";
  return `${matches_done} of ${counted(matches, "match", "matches")} played`;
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

/**
 * The standings. Brief ones have only the points and the accuracy.
 * @param {Wire.Standing[]} entrants
 * @param {{ isBrief?: boolean, ownName?: string }} [options]
 */
export function standingsTable(entrants, { isBrief = false, ownName } = {}) {
  if (entrants.length === 0) return h("p.quiet", "Nobody has joined yet.");

  const columns = isBrief ? COLUMNS.slice(0, 2) : COLUMNS;
  const rows = entrants.map((entrant) =>
    rankedRow({
      rank: entrant.rank,
      name: entrant.name,
      notes: [entrant.kind === "bot" && "bot", entrant.withdrawn && "withdrawn"],
      values: columns.map(({ cell }) => cell(entrant)),
      ownName,
    }),
  );
  const headings = ["#", "Name", ...columns.map(({ heading }) => heading)];
  return table("Standings", headings, rows, "ranks");
}

/** Each entrant's points against each other. @param {Wire.Standing[]} entrants */
export function crossTable(entrants) {
  const rows = entrants.map(({ name, against }, row) => {
    const values = against.map((points, column) => (column === row ? "·" : points));
    return rankedRow({ rank: row + 1, name, values });
  });
  const headings = ["#", "Name", ...entrants.map((_, index) => index + 1)];
  return table("Cross table", headings, rows, "ranks");
}
