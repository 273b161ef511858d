// For a projector: how to join, the live games side by side, and a tournament's standings.

import { h, keepTicking } from "../dom.js";
import { board } from "../parts/board.js";
import { fault } from "../parts/controls.js";
import { inviteUrl, qrCode } from "../parts/invite.js";
import { seats } from "../parts/seats.js";
import { progressText, standings } from "../parts/standings.js";
import { follow, followLobby } from "../store.js";
import { capital, counted, headline } from "../words.js";
import { sceneOf } from "./game.js";

const TILES = 9;
const LINGER_MS = 6000;
const LEADERS = 6;

/** @param {import("../store.js").Game} game */
const tile = (game) =>
  h(
    "section.tile",
    { key: game.game },
    seats(game),
    board(sceneOf(game)),
    h("p", game.result ? h("b", headline(game)) : capital(game.goal ?? ""), ` · ${game.title}`),
  );

/** @param {string} named A tournament's code; by default, the latest that has begun. */
export function wallView(named) {
  let code = named.toUpperCase();
  /** The games on show, each with when it stopped being live. @type {Map<string, number>} */
  const shown = new Map();

  /** Games keep their places, unless a game of more interest needs one, and a result stays up for
   * a while. @param {string[]} live @param {(game: string) => number} interest */
  const arrange = (live, interest) => {
    /** @param {string} game */
    const claim = (game) => interest(game) + (shown.has(game) ? 0.5 : 0);
    const wanted = [...live].sort((one, other) => claim(other) - claim(one)).slice(0, TILES);
    for (const [game, since] of shown) {
      if (live.includes(game)) {
        if (!wanted.includes(game)) shown.delete(game);
        continue;
      }
      keepTicking();
      if (!since) shown.set(game, performance.now());
      else if (performance.now() - since > LINGER_MS) shown.delete(game);
    }
    for (const game of wanted) if (shown.size < TILES && !shown.has(game)) shown.set(game, 0);
    return [...shown.keys()].flatMap((game) => follow(game).game ?? []);
  };

  return () => {
    const lobby = followLobby();
    const running = (lobby?.tournaments ?? []).flatMap((it) =>
      it.status === "playing" ? it.tournament : [],
    );
    if (!named && !running.includes(code)) code = running[0] ?? code;
    const { tournament, fault: why } = code ? follow(code) : {};
    const listed = lobby?.playing ?? [];
    const contested = listed.filter(
      ({ seats }) => seats.filter(({ kind }) => kind !== "ai").length > 1,
    );
    const games = arrange(
      named ? (tournament?.playing ?? []) : listed.map(({ game }) => game),
      (game) =>
        Number(tournament?.playing.includes(game) ?? 0) +
        Number(contested.some((it) => it.game === game)),
    );
    const joins = tournament?.status === "waiting" ? code : "";
    const across = Math.ceil(Math.sqrt(games.length)) || 1;
    return [
      h(
        "div.stack.join",
        { class: tournament && "shared" },
        h("h1", h("a", { href: "#" }, "Nimatron")),
        qrCode(joins),
        h("p", "Scan to play, or open ", h("b", inviteUrl(joins).replace(/^http:\/\/|\/$/g, ""))),
        fault(why),
        tournament &&
          h(
            "section",
            h("h2", h("bdi", tournament.name)),
            h("p.quiet", progressText(tournament)),
            standings({ ...tournament, standings: tournament.standings.slice(0, LEADERS) }, true),
            tournament.standings.length > LEADERS &&
              h("p.quiet", `and ${tournament.standings.length - LEADERS} more`),
          ),
        !tournament &&
          lobby &&
          h("p.quiet", `${counted(lobby.playing_count, "game")} being played`),
      ),
      h(
        "div.tiles",
        { vars: { columns: across, lines: Math.ceil(games.length / across) || 1 } },
        games.length
          ? games.map(tile)
          : h(
              "div.tile.idle",
              board({ position: { variant: "nim", heaps: [1, 3, 5, 7] } }),
              h("p", "Games appear here as they begin."),
            ),
      ),
    ];
  };
}
