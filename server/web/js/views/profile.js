// A player's rating and results, and the way to challenge them.

import { lookUp } from "../answers.js";
import { nameInHash, playerHash } from "../codes.js";
import { h } from "../dom.js";
import { card, entry, entryList, linkButton, placeholder } from "../parts/controls.js";
import { setupForm } from "../parts/setup.js";
import { counted, newRatingText } from "../words.js";
import { pastEntry } from "./history.js";

/** A match's result, by the number of its games that were won. */
const MATCH_RESULTS = ["Lost 0–2", "Drew 1–1", "Won 2–0"];

/** @param {Wire.Profile} profile */
function ratingText({ rating }) {
  if (!rating) return "No rating yet.";
  const doubt = rating.provisional ? " The rating is still uncertain." : "";
  return `Rated ${rating.rating}, and number ${rating.rank} on the leaderboard.${doubt}`;
}

/** @param {Wire.Profile} profile */
function againstYouText({ name, against_you }) {
  if (!against_you) return "";
  const { won, lost } = against_you;
  if (won + lost === 0) return "You have not played each other yet.";
  return `Against you, ${name} has won ${counted(won, "game")} and lost ${lost}.`;
}

/** @param {Wire.PastMatch} match */
const matchEntry = (match) =>
  entry({
    hash: `watch/${match.game}`,
    title: [`${MATCH_RESULTS[match.won]} against `, h("bdi", match.opponent)],
    detail: new Date(match.ended_at_ms).toLocaleDateString([], { dateStyle: "medium" }),
    action: newRatingText(match),
  });

/** @param {Wire.Profile} profile */
function challengeButton({ name, against_you, challenges }) {
  if (!against_you) return null;
  if (!challenges) return h("p.quiet", "This player takes no challenges.");
  return linkButton("Challenge", playerHash("challenge", name), { primary: true });
}

/** @param {string} encodedName The name as it is in the address, which is empty for one's own. */
export const profileView = (encodedName) => () => {
  const { answer, error } = lookUp({ type: "profile", name: nameInHash(encodedName) }, "profile");
  if (!answer) return placeholder(error);

  const { name, kind, matches, games } = answer;
  return h(
    "div.narrow",
    h("h1", h("bdi", name), " ", kind === "bot" && h("small", "bot")),
    h("p", ratingText(answer), " ", againstYouText(answer)),
    challengeButton(answer),
    matches.length > 0 && card("Rated matches", entryList(matches.map(matchEntry))),
    card("Recent games", entryList(games.map(pastEntry), "No finished games yet.")),
    games.length > 0 && linkButton("All games", playerHash("history", name)),
  );
};

/** @param {string} encodedName */
export function challengeView(encodedName) {
  const drawSetup = setupForm({ mode: "challenge", player: nameInHash(encodedName) ?? "" });
  return () => h("div.narrow", h("h1", "A challenge"), drawSetup());
}
