// The leaderboard.

import { keepCurrent } from "../answers.js";
import { playerHash } from "../codes.js";
import { h } from "../dom.js";
import { button, card, placeholder, table } from "../parts/controls.js";
import { rankedRow } from "../parts/standings.js";
import { seek } from "../seek.js";
import { followLobby } from "../subscriptions.js";
import { accuracyText } from "../words.js";

const HEADINGS = ["#", "Name", "Rating", "Accuracy", "Matches"];

/** @param {string} title @param {Wire.Rating[]} ratings */
function ranking(title, ratings) {
  if (ratings.length === 0) return card(title, h("p.quiet", "None is rated yet."));

  const rows = ratings.map(({ rank, name, rating, provisional, accuracy, matches }) => {
    const values = [h("b", rating, provisional && "?"), accuracyText(accuracy), matches];
    return rankedRow({ rank, name, href: `#${playerHash("player", name)}`, values });
  });
  return card(title, table(title, HEADINGS, rows, "ranks ratings"));
}

export function view() {
  // The lobby changes whenever a match ends.
  const { answer, error } = keepCurrent({ type: "leaderboard" }, "leaderboard", followLobby());
  if (!answer) return placeholder(error);

  const { people, bots, you } = answer;
  return h(
    "div.narrow",
    h("h1", "Ratings"),
    h(
      "p",
      you && h("b", `You are number ${you.rank}, at ${you.rating} ± ${you.deviation}. `),
      "A rated match is one deal, played from both seats. Accuracy is the share of won positions ",
      "that a player kept, and a rating with a ? is still uncertain.",
    ),
    button("Find a rated match", () => seek({ rated: true }), { primary: true }),
    ranking("People", people),
    ranking("Bots", bots),
  );
}
