// A tournament's standings as a file.

/** A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe.
 * @param {string | number | boolean} value */
function cell(value) {
  const text = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(`${value}`) ? `'${value}` : `${value}`;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Wire.Tournament} tournament */
function csv({ standings }) {
  const head = "rank,name,kind,points,won,drawn,lost,kept,chances,time_ms,withdrawn";
  const rows = standings.map(
    ({ rank, name, kind, points, won, drawn, lost, accuracy, ...rest }) => {
      const more = [accuracy.kept, accuracy.chances, rest.time_ms, rest.withdrawn ?? false];
      return [rank, name, kind, points, won, drawn, lost, ...more].map(cell).join(",");
    },
  );
  // The byte order mark tells a spreadsheet that names are in UTF-8.
  return `\ufeff${[head, ...rows].join("\r\n")}\r\n`;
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
