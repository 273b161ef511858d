// Files for the player to keep, such as a tournament's standings.

/**
 * Each column's heading, and how to read its cell.
 * @type {Record<string, (entrant: Wire.Standing) => string | number | boolean>}
 */
const COLUMNS = {
  rank: (entrant) => entrant.rank,
  name: (entrant) => entrant.name,
  kind: (entrant) => entrant.kind,
  points: (entrant) => entrant.points,
  won: (entrant) => entrant.won,
  drawn: (entrant) => entrant.drawn,
  lost: (entrant) => entrant.lost,
  kept: (entrant) => entrant.accuracy.kept,
  chances: (entrant) => entrant.accuracy.chances,
  time_ms: (entrant) => entrant.time_ms,
  withdrawn: (entrant) => entrant.withdrawn ?? false,
};

/**
 * A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe. One that
 * splits at semicolons may find a cell after each of those.
 * @param {string | number | boolean} value
 */
function cell(value) {
  const text = `${value}`.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  const needsQuotes = /[",\r\n]/.test(text);
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Wire.Tournament} tournament */
function csv({ standings }) {
  const headings = [...Object.keys(COLUMNS), ...standings.map(({ name }) => `against ${name}`)];
  const rows = standings.map((entrant) => [
    ...Object.values(COLUMNS).map((read) => read(entrant)),
    ...entrant.against,
  ]);
  const lines = [headings, ...rows].map((row) => `${row.map(cell).join(",")}\r\n`);
  return lines.join("");
}

/**
 * The tournament without the fields of the message that brought it.
 * @param {Wire.Tournament} tournament
 */
const json = (tournament) =>
  JSON.stringify({ ...tournament, type: undefined, re: undefined }, null, 2);

/** @param {Wire.Tournament} tournament @param {"csv" | "json"} format */
export function download(tournament, format) {
  const text = format === "csv" ? csv(tournament) : json(tournament);
  saveFile(`standings-${tournament.tournament}`, format, text);
}

/** @param {string} stem @param {"csv" | "json"} format @param {string} text */
export function saveFile(stem, format, text) {
  // The byte-order mark tells a spreadsheet that the names are in UTF-8.
  const file =
    format === "csv"
      ? new Blob(["\ufeff", text], { type: "text/csv" })
      : new Blob([text], { type: "application/json" });

  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(file);
  anchor.download = `${stem}.${format}`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
