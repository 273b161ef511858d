// A tournament on the wall, with a screen for each phase: gathering, playing, and the podium.

import { connection } from "../../connection.js";
import { h } from "../../dom.js";
import { qrCode, shortUrl } from "../../parts/invite.js";
import { canBePlaced, estimateText, progressText, takesEntries } from "../../parts/standings.js";
import { counted } from "../../words.js";
import { EntrantList } from "./entrants.js";
import { Tiles } from "./tiles.js";

/** @import { Tournament } from "../../store.js" */

const LEADING_GAMES = 2;
/** A game stays up for as long as it is among this many leading ones. */
const NEAR_THE_LEAD = 4;
const PODIUM_STEPS = 3;

/** It leads away from the wall. @param {Tournament} tournament */
const title = ({ tournament, name }) => h("h1", h("a", { href: `#${tournament}` }, h("bdi", name)));

/** @param {Tournament} tournament */
const progress = (tournament) =>
  h("div.progress", h("h2", progressText(tournament)), h("p.quiet", estimateText(tournament)));

/** @param {Tournament} tournament @param {EntrantList} entrants */
function gathering(tournament, entrants) {
  const code = tournament.tournament;
  const wayIn = h(
    "div.stack.join",
    qrCode(code),
    h("p", "Scan it, or open ", h("b", shortUrl("")), "and type"),
    h("p.code", code),
    connection.welcome?.pass && h("p.quiet", "Whoever types it needs the key too."),
  );
  return [h("header", title(tournament), progress(tournament)), wayIn, entrants.draw(tournament)];
}

/** @param {Tournament} tournament @param {EntrantList} entrants @param {Tiles} tiles */
function playing(tournament, entrants, tiles) {
  const code = tournament.tournament;
  const lateWayIn =
    takesEntries(tournament) &&
    !tournament.class &&
    h("div.late", qrCode(code), h("p", `Join at ${shortUrl("")}`, h("b.code", code)));
  const header = h("header", title(tournament), lateWayIn, progress(tournament));
  const games = tiles.draw(tournament.playing, tournament.playing.slice(0, NEAR_THE_LEAD));
  return [header, entrants.draw(tournament), games];
}

/** @param {Wire.Standing} entrant */
const step = ({ rank, name, points }) =>
  h(
    "li",
    { vars: { rank }, class: rank === 1 && "first" },
    h("bdi", name),
    h("div.block", h("b", rank), counted(points, "point")),
  );

/** @param {Tournament} tournament */
const tieText = ({ format }) =>
  `Ties go by ${format === "swiss" ? "the opponents' points, " : ""}accuracy and time.`;

/** @param {Tournament} tournament @param {EntrantList} entrants */
function podium(tournament, entrants) {
  const best = tournament.standings.slice(0, PODIUM_STEPS).filter(canBePlaced);
  const status = h("div.progress", h("h2", "Finished"), h("p.quiet", tieText(tournament)));
  return [
    h("header", title(tournament), status),
    h("ol.podium", { "aria-label": "Podium" }, best.map(step)),
    entrants.draw(tournament, best.length),
  ];
}

/** Makes the function that draws one tournament. */
export function phases() {
  const entrants = new EntrantList();
  const tiles = new Tiles(LEADING_GAMES);

  /** @param {Tournament} tournament */
  return (tournament) => {
    const { status, aborted } = tournament;
    if (aborted) return h("div.phase.called-off", title(tournament), h("h2", "Called off"));
    if (status === "waiting") return h("div.phase.gathering", gathering(tournament, entrants));
    if (status === "over") return h("div.phase.ended", podium(tournament, entrants));
    return h("div.phase.under-way", playing(tournament, entrants, tiles));
  };
}
