// A player's finished games.

import { lookUp } from "../answers.js";
import { h } from "../dom.js";
import { button, entry, entryList, placeholder } from "../parts/controls.js";
import { counted, termsText, versus } from "../words.js";

/** @param {Wire.PastGame} past */
function outcome({ result, seat }) {
  if (result.winners.includes(seat)) return "Won";
  return h("span.quiet", result.winners.length > 0 ? "Lost" : "Called off");
}

/** @param {Wire.PastGame} past */
function pastEntry(past) {
  const ended = new Date(past.ended_at_ms);
  const when = ended.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return entry({
    hash: past.ply > 0 ? `review/${past.game}` : past.game,
    title: versus(past.seats),
    detail: `${termsText(past)} · ${counted(past.ply, "move")} · ${when}`,
    action: outcome(past),
  });
}

/** @param {string} encodedName The name as it is in the address, which is empty for one's own. */
export function historyView(encodedName) {
  // Unlike `decodeURIComponent`, this does not throw on a malformed address.
  const name = new URLSearchParams(`name=${encodedName}`).get("name") || undefined;
  /** Where each page begins. @type {(string | undefined)[]} */
  const pageStarts = [undefined];

  return () => {
    const pages = pageStarts.map((before) => lookUp({ type: "history", name, before }, "history"));
    const { answer, error } = pages[0];
    if (!answer) return placeholder(error);

    const games = pages.flatMap((page) => page.answer?.games ?? []);
    const next = pages.at(-1)?.answer?.next;
    return h(
      "div.narrow",
      h("h1", "Games of ", h("bdi", answer.name)),
      h("div.card", entryList(games.map(pastEntry), "No finished games yet.")),
      next && button("Earlier games", () => pageStarts.push(next)),
    );
  };
}
