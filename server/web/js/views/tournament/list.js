// The server's tournaments, finished ones too.

import { keepCurrent } from "../../answers.js";
import { h } from "../../dom.js";
import { button, entry, entryList, linkButton, placeholder } from "../../parts/controls.js";
import { FORMATS } from "../../parts/standings.js";
import { followLobby } from "../../subscriptions.js";
import { counted, listed } from "../../words.js";

/** @param {Wire.TournamentListing} listing */
function stageText({ status, aborted, winners = [] }) {
  if (aborted) return "Called off";
  if (status !== "over") return status === "waiting" ? "Open" : "Under way";
  return winners.length > 0 ? `Won by ${listed(winners)}` : "Finished";
}

/** @param {Wire.TournamentListing} listing */
function listingEntry(listing) {
  const { tournament, name, format, entrants, ended_at_ms } = listing;
  const day = ended_at_ms && new Date(ended_at_ms).toLocaleDateString([], { dateStyle: "medium" });
  const detail = [FORMATS[format ?? ""], counted(entrants, "entrant"), day]
    .filter(Boolean)
    .join(" · ");
  return entry({ hash: tournament, title: name, detail, action: stageText(listing) });
}

export function view() {
  /** The `before` of each page that has been turned to, the latest last. @type {string[]} */
  const turned = [];

  return () => {
    const query = { before: turned.at(-1) };
    const unfinished = JSON.stringify(followLobby()?.tournaments ?? []);
    const { answer, error } = keepCurrent(
      { type: "tournaments", ...query },
      "tournaments",
      unfinished,
    );
    if (!answer) return placeholder(error);

    const { tournaments, next } = answer;
    return h(
      "div.narrow",
      h("h1", "Tournaments"),
      h("section.card", entryList(tournaments.map(listingEntry), "There has been none yet.")),
      h(
        "div.buttons",
        turned.length > 0 && button("← Newer", () => turned.pop()),
        next && button("Older →", () => turned.push(next)),
        linkButton("Make one", "organise"),
      ),
    );
  };
}
