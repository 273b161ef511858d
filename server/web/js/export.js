// Files for the player to keep, such as a class's results.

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
