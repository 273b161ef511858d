// A tournament's standings as a file.

const HEAD = "rank,name,kind,points,won,drawn,lost,kept,chances,time_ms,withdrawn";

/** A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe. One that
 * splits at semicolons may find a cell after each of those.
 * @param {string | number | boolean} value */
function cell(value) {
  const text = `${value}`.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Wire.Tournament} tournament */
function csv({ standings }) {
  const head = [...HEAD.split(","), ...standings.map(({ name }) => `against ${name}`)];
  const rows = standings.map((it) => [
    ...[it.rank, it.name, it.kind, it.points, it.won, it.drawn, it.lost],
    ...[it.accuracy.kept, it.accuracy.chances, it.time_ms, it.withdrawn ?? false, ...it.against],
  ]);
  // The byte order mark tells a spreadsheet that names are in UTF-8.
  return `\ufeff${[head, ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}

/** @param {Wire.Tournament} tournament @param {"csv" | "json"} format */
export function download(tournament, format) {
  const json = JSON.stringify({ ...tournament, type: undefined, re: undefined }, null, 2);
  const [text, type] =
    format === "csv" ? [csv(tournament), "text/csv"] : [json, "application/json"];
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type }));
  anchor.download = `standings-${tournament.tournament}.${format}`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
