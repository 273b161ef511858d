// The leaderboard.

import { lookUp } from "../answers.js";
import { h } from "../dom.js";
import { button, card, missing, table } from "../parts/controls.js";
import { rankedRow } from "../parts/standings.js";
import { seek } from "../store.js";
import { accuracyText } from "../words.js";

/** @param {string} title @param {Wire.Rating[]} ratings */
function ranking(title, ratings) {
  const rows = ratings.map(({ rank, name, rating, provisional, accuracy, matches }) =>
    rankedRow(
      rank,
      name,
      [],
      [h("b", rating, provisional && "?"), accuracyText(accuracy), matches],
    ),
  );
  const heads = ["#", "Name", "Rating", "Accuracy", "Matches"];
  return card(
    title,
    rows.length ? table(title, heads, rows, "ranks") : h("p.quiet", "None is rated yet."),
  );
}

export const ratingsView = () => () => {
  const { answer, fault } = lookUp({ type: "leaderboard" }, "leaderboard");
  if (!answer) return missing(fault);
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
    button("Find a rated match", () => seek({ rated: true }), "primary"),
    ranking("People", people),
    ranking("Bots", bots),
  );
};
