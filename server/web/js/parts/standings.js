// A tournament's table.

import { h } from "../dom.js";
import { link } from "../connection.js";
import { accuracyText, counted, timeText } from "../words.js";
import { cells, table } from "./controls.js";

/** @param {Wire.Tournament} tournament */
export function progressText({ status, aborted, standings, matches, matches_done }) {
  if (aborted) return "Called off";
  if (status === "waiting") return `${counted(standings.length, "entrant")} so far`;
  return status === "over"
    ? "Finished"
    : `${matches_done} of ${counted(matches, "match", "matches")} played`;
}

/** @param {string} name @param {unknown[]} notes @param {import("../dom.js").Kid[]} values @param {number} rank */
export const rankedRow = (rank, name, notes, values) =>
  h(
    "tr",
    { class: name === link.welcome?.name && "own" },
    h("td", rank),
    h("th", { scope: "row" }, h("bdi", name), " ", h("small", notes.filter(Boolean).join(", "))),
    cells(values),
  );

/** @param {Wire.Tournament} tournament */
export function standings({ standings: entrants }, brief = false) {
  if (!entrants.length) return h("p.quiet", "Nobody has joined yet.");
  const heads = ["#", "Name", "Points", "Accuracy", "Won", "Drawn", "Lost", "Time"];
  const rows = entrants.map(({ rank, name, kind, withdrawn, ...it }) => {
    const values = [
      h("b", it.points),
      accuracyText(it.accuracy),
      it.won,
      it.drawn,
      it.lost,
      timeText(it.time_ms),
    ];
    return rankedRow(
      rank,
      name,
      [kind === "bot" && "bot", withdrawn && "withdrawn"],
      brief ? values.slice(0, 2) : values,
    );
  });
  return table("Standings", brief ? heads.slice(0, 4) : heads, rows, "ranks");
}

/** Each entrant's points against each other. @param {Wire.Tournament} tournament */
export function crossTable({ standings: entrants }) {
  const rows = entrants.map(({ name, against }, row) =>
    rankedRow(
      row + 1,
      name,
      [],
      against.map((points, column) => (column === row ? "·" : points)),
    ),
  );
  return table("Cross table", ["#", "Name", ...entrants.map((_, at) => at + 1)], rows, "ranks");
}
