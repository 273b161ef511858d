// For a projector: how to join, the live games side by side, and a tournament's standings.

import { h, keepTicking } from "../dom.js";
import { board } from "../parts/board.js";
import { errorMessage } from "../parts/controls.js";
import { qrCode, shortUrl } from "../parts/invite.js";
import { sceneOf } from "../parts/scene.js";
import { seats } from "../parts/seats.js";
import { progressText, standingsTable } from "../parts/standings.js";
import { follow, followLobby } from "../subscriptions.js";
import { capitalised, counted, headline } from "../words.js";

/** @import { Game } from "../store.js" */

const MOST_TILES = 9;
const MOST_LEADERS = 6;
/** How long a finished game stays up. */
const LINGER_MS = 6000;

/** Decides which games are on the wall, and in which order. */
class Tiles {
  /** The games on show, by code. @type {Map<string, { endedAt?: number }>} */
  #shown = new Map();

  /**
   * The codes to show. A game keeps its tile unless one of more interest needs it, and a result
   * stays up for a while.
   * @param {string[]} live
   * @param {(code: string) => number} interest A whole number.
   */
  arrange(live, interest) {
    const priority = (/** @type {string} */ code) =>
      interest(code) + (this.#shown.has(code) ? 0.5 : 0);
    const ranked = [...live].sort((one, other) => priority(other) - priority(one));
    const wanted = ranked.slice(0, MOST_TILES);

    for (const [code, tile] of this.#shown) {
      if (!live.includes(code)) {
        tile.endedAt ??= performance.now();
        if (performance.now() - tile.endedAt > LINGER_MS) this.#shown.delete(code);
        keepTicking();
      } else if (!wanted.includes(code)) {
        this.#shown.delete(code);
      }
    }
    for (const code of wanted) {
      if (this.#shown.size < MOST_TILES && !this.#shown.has(code)) this.#shown.set(code, {});
    }
    return [...this.#shown.keys()];
  }
}

/**
 * A game counts once for being in the tournament, and once for having two people or bots.
 * @param {string} code
 * @param {Wire.Listing[]} listings
 * @param {Wire.Tournament | undefined} tournament
 */
function interestOf(code, listings, tournament) {
  const listedSeats = listings.find(({ game }) => game === code)?.seats ?? [];
  const isContested = listedSeats.filter(({ kind }) => kind !== "ai").length > 1;
  const isInTournament = tournament?.playing.includes(code) ?? false;
  return Number(isInTournament) + Number(isContested);
}

/** @param {Game} game */
function gameTile(game) {
  const caption = game.result ? h("b", headline(game)) : capitalised(game.goal ?? "");
  return h(
    "section.tile",
    { key: game.game },
    seats(game),
    board(sceneOf(game)),
    h("p", caption, ` · ${game.title}`),
  );
}

const idleTile = () =>
  h(
    "div.tile.idle",
    board({ position: { variant: "nim", heaps: [1, 3, 5, 7] } }),
    h("p", "Games appear here as they begin."),
  );

/** @param {Game[]} games */
function tileGrid(games) {
  const tiles = games.length > 0 ? games.map(gameTile) : [idleTile()];
  const columns = Math.ceil(Math.sqrt(tiles.length));
  const lines = Math.ceil(tiles.length / columns);
  return h("div.tiles", { vars: { columns, lines } }, tiles);
}

/** @param {Wire.Tournament} tournament */
function leaders(tournament) {
  const { name, standings } = tournament;
  const othersCount = standings.length - MOST_LEADERS;
  return h(
    "section",
    h("h2", h("bdi", name)),
    h("p.quiet", progressText(tournament)),
    standingsTable(standings.slice(0, MOST_LEADERS), { isBrief: true }),
    othersCount > 0 && h("p.quiet", `and ${othersCount} more`),
  );
}

/**
 * The way to join, and the tournament's leaders.
 * @param {Wire.Lobby | null} lobby
 * @param {{ tournament?: Wire.Tournament, error?: string }} followed
 */
function sidePanel(lobby, { tournament, error }) {
  const joinCode = tournament?.status === "waiting" ? tournament.tournament : "";
  const gameCount = lobby && h("p.quiet", `${counted(lobby.playing_count, "game")} being played`);
  return h(
    "div.stack.join",
    { class: tournament && "shared" },
    h("h1", h("a", { href: "#" }, "Nimatron")),
    qrCode(joinCode),
    h("p", "Scan to play, or open ", h("b", shortUrl(joinCode))),
    errorMessage(error),
    tournament ? leaders(tournament) : gameCount,
  );
}

/**
 * The tournament on show while it runs, or else the latest that does.
 * @param {Wire.Lobby | null} lobby
 * @param {string} shownCode
 */
function featuredTournament(lobby, shownCode) {
  const running = (lobby?.tournaments ?? [])
    .filter(({ status }) => status === "playing")
    .map(({ tournament }) => tournament);
  return running.includes(shownCode) ? shownCode : (running[0] ?? shownCode);
}

/** @param {string} namedCode A tournament's code, to show only its games. It may be empty. */
export function wallView(namedCode) {
  const tiles = new Tiles();
  let code = namedCode.toUpperCase();

  return () => {
    const lobby = followLobby();
    if (!namedCode) code = featuredTournament(lobby, code);
    const { tournament, error } = code ? follow(code) : {};

    const listings = lobby?.playing ?? [];
    const live = namedCode ? (tournament?.playing ?? []) : listings.map(({ game }) => game);
    const shown = tiles.arrange(live, (game) => interestOf(game, listings, tournament));
    const games = shown.flatMap((game) => follow(game).game ?? []);
    return [sidePanel(lobby, { tournament, error }), tileGrid(games)];
  };
}
