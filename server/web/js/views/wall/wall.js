// For a projector: a tournament if there is one, and otherwise how to join and the live games.

import { h, keepTicking } from "../../dom.js";
import { placeholder } from "../../parts/controls.js";
import { qrCode, shortUrl } from "../../parts/invite.js";
import { savedValue } from "../../saved.js";
import { follow, followLobby } from "../../subscriptions.js";
import { counted } from "../../words.js";
import { phases } from "./phases.js";
import { Tiles } from "./tiles.js";

const MOST_TILES = 6;

const NO_TOURNAMENT =
  "No tournament that this tab can see has that code. To show a class's, press Wall view in the " +
  "teacher's own tab.";

/** How long a wall that names no tournament keeps a podium up, unless another tournament starts. */
const PODIUM_MS = 10 * 60_000;

/**
 * The tournament that such a wall shows, and when it was last seen unfinished.
 * @type {import("../../saved.js").Saved<{ code: string, liveAt: number }>}
 */
const savedFeature = savedValue("sessionStorage", "wall");

/** The code of the tournament of most interest, or empty text if there is none. @param {Wire.Lobby} lobby */
function featured({ tournaments = [] }) {
  const { code = "", liveAt = 0 } = savedFeature.get() ?? {};
  const shown = tournaments.find(({ tournament }) => tournament === code);
  const running = [shown, ...tournaments].find((listing) => listing?.status === "playing");

  const hasPodium = !shown && Date.now() - liveAt < PODIUM_MS && !follow(code).tournament?.aborted;
  if (!running && hasPodium) {
    keepTicking();
    return code;
  }
  const chosen = (running ?? shown ?? tournaments.at(0))?.tournament ?? "";
  if (chosen) savedFeature.set({ code: chosen, liveAt: Date.now() });
  return chosen;
}

/** @param {Wire.Lobby} lobby @param {Tiles} tiles */
function openPlay({ playing, playing_count }, tiles) {
  const codes = (/** @type {Wire.Listing[]} */ listings) => listings.map(({ game }) => game);
  const contested = playing.filter(
    ({ seats }) => seats.filter(({ kind }) => kind !== "ai").length > 1,
  );
  const wayIn = h(
    "div.stack.join",
    h("h1", h("a", { href: "#" }, "Nimatron")),
    qrCode(""),
    h("p", "Scan to play, or open ", h("b", shortUrl(""))),
    h("p.quiet", `${counted(playing_count, "game")} being played`),
  );
  return [wayIn, tiles.draw(codes(playing), codes(contested))];
}

/** @param {string} namedCode A tournament's code. It may be empty. */
export function view(namedCode) {
  const tiles = new Tiles(MOST_TILES);
  let shown = { code: "", draw: phases() };

  return () => {
    const lobby = namedCode ? null : followLobby();
    const code = lobby ? featured(lobby) : namedCode;
    if (!code) return lobby ? openPlay(lobby, tiles) : placeholder();

    if (code !== shown.code) shown = { code, draw: phases() };
    const { tournament, game, error } = follow(code);
    if (tournament) return shown.draw(tournament);
    return h("div.phase", placeholder((game || error) && NO_TOURNAMENT));
  };
}
