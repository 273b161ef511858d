// The finished games of a player or a tournament.

import { lookUp } from "../answers.js";
import { nameInHash } from "../codes.js";
import { h } from "../dom.js";
import { button, entry, entryList, placeholder } from "../parts/controls.js";
import { counted, earlyEndText, outcomeText, termsText, versus } from "../words.js";

/** @param {Wire.PastGame} past */
const winnerText = ({ result, seats }) =>
  result.winners.length > 0 ? `${seats[result.winners[0]].name} won` : "Called off";

/** @param {Wire.PastGame} past @param {string} outcome */
function entryWith(past, outcome) {
  const ended = new Date(past.ended_at_ms);
  const when = ended.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return entry({
    hash: past.ply > 0 ? `review/${past.game}` : past.game,
    title: versus(past.seats),
    detail: [termsText(past), counted(past.ply, "move"), when, earlyEndText(past)]
      .filter(Boolean)
      .join(" · "),
    action: outcome === "Won" ? outcome : h("span.quiet", outcome),
  });
}

/** A game as it went for the player whose list it is in. @param {Wire.PastGame} past */
export const pastEntry = (past) => entryWith(past, outcomeText(past));

/** @param {string} encodedName The name as it is in the address, which is empty for one's own. */
export const historyView = (encodedName) => listView({ name: nameInHash(encodedName) }, pastEntry);

/** @param {string} tournament Its code. */
export const tournamentGamesView = (tournament) =>
  listView({ tournament }, (past) => entryWith(past, winnerText(past)));

/** @param {Wire.HistoryQuery} whose @param {typeof pastEntry} entryOf */
function listView(whose, entryOf) {
  /** Where each page begins. @type {(string | undefined)[]} */
  const pageStarts = [undefined];

  return () => {
    const pages = pageStarts.map((before) =>
      lookUp({ type: "history", ...whose, before }, "history"),
    );
    const { answer, error } = pages[0];
    if (!answer) return placeholder(error);

    const games = pages.flatMap((page) => page.answer?.games ?? []);
    const next = pages.at(-1)?.answer?.next;
    return h(
      "div.narrow",
      h("h1", "Games of ", h("bdi", answer.name)),
      h("div.card", entryList(games.map(entryOf), "No finished games yet.")),
      next && button("Earlier games", () => pageStarts.push(next)),
    );
  };
}
