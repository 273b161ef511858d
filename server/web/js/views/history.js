// A player's finished games.

import { lookUp } from "../answers.js";
import { nameInHash } from "../codes.js";
import { h } from "../dom.js";
import { button, entry, entryList, placeholder } from "../parts/controls.js";
import { counted, earlyEndText, outcomeText, termsText, versus } from "../words.js";

/** @param {Wire.PastGame} past */
export function pastEntry(past) {
  const outcome = outcomeText(past);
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

/** @param {string} encodedName The name as it is in the address, which is empty for one's own. */
export function historyView(encodedName) {
  const name = nameInHash(encodedName);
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
