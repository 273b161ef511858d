// A player's finished games.

import { lookUp } from "../answers.js";
import { h } from "../dom.js";
import { button, entry, missing } from "../parts/controls.js";
import { counted, termsText, versus } from "../words.js";

/** @param {Wire.PastGame} past */
function line(past) {
  const { winners } = past.result;
  const when = new Date(past.ended_at_ms).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return entry(
    past.ply ? `review/${past.game}` : past.game,
    versus(past.seats),
    `${termsText(past)} · ${counted(past.ply, "move")} · ${when}`,
    winners.includes(past.seat) ? "Won" : h("span.quiet", winners.length ? "Lost" : "Called off"),
  );
}

/** @param {string} named As it is in the address; nothing, for one's own. */
export function historyView(named) {
  const name = new URLSearchParams(`name=${named}`).get("name") || undefined;
  /** Where each page begins. @type {(string | undefined)[]} */
  const starts = [undefined];
  return () => {
    const pages = starts.map((before) => lookUp({ type: "history", name, before }, "history"));
    const [{ answer, fault }] = pages;
    if (!answer) return missing(fault);
    const games = pages.flatMap((page) => page.answer?.games ?? []);
    const next = pages.at(-1)?.answer?.next;
    return h(
      "div.narrow",
      h("h1", "Games of ", h("bdi", answer.name)),
      h(
        "div.card",
        games.length ? h("ul.entries", games.map(line)) : h("p.quiet", "No finished games yet."),
      ),
      next && button("Earlier games", () => starts.push(next)),
    );
  };
}
