// Live games side by side.

import { h, keepTicking } from "../../dom.js";
import { board } from "../../parts/board.js";
import { sceneOf } from "../../parts/scene.js";
import { seats } from "../../parts/seats.js";
import { follow } from "../../subscriptions.js";
import { capitalised, headline } from "../../words.js";

/** How long a finished game stays up. */
const LINGER_MS = 3000;

/** A game that ends for one of these causes goes at once, since a rude name may be the reason. */
const PUT_OUT = ["dropped", "withdrew", "removed", "teacher"];

/** @param {import("../../store.js").Game} game */
function gameTile(game) {
  const caption = game.result ? h("b", headline(game)) : capitalised(game.goal ?? "");
  return h("section.tile", { key: game.game }, seats(game), board(sceneOf(game)), h("p", caption));
}

const idleTile = () =>
  h(
    "div.tile.idle",
    board({ position: { variant: "nim", heaps: [1, 3, 5, 7] } }),
    h("p", "Games appear here as they begin."),
  );

/** A game keeps its tile until a while after its end, so that it can be followed. */
export class Tiles {
  /** The games on show, by code. @type {Map<string, { endedAt?: number }>} */
  #shown = new Map();
  #most;

  /** @param {number} most */
  constructor(most) {
    this.#most = most;
  }

  /**
   * @param {string[]} live The codes of the games to choose from, the best first.
   * @param {string[]} [favoured] Those of them for which any other game gives up its tile.
   */
  draw(live, favoured = []) {
    this.#makeWayFor(favoured, live);
    this.#arrange([...favoured, ...live]);
    const games = [...this.#shown.keys()].flatMap((code) => follow(code).game ?? []);
    const showable = games.filter(({ cause }) => !PUT_OUT.includes(cause?.kind ?? ""));
    const tiles = showable.length > 0 ? showable.map(gameTile) : [idleTile()];
    const columns = Math.ceil(tiles.length / 2);
    return h("div.tiles", { vars: { columns, lines: Math.min(tiles.length, 2) } }, tiles);
  }

  /** @param {string[]} favoured @param {string[]} live */
  #makeWayFor(favoured, live) {
    const newcomerCount = favoured.filter((code) => !this.#shown.has(code)).length;
    const others = live.filter((code) => this.#shown.has(code) && !favoured.includes(code));
    const excess = Math.max(this.#shown.size + newcomerCount - this.#most, 0);
    for (const code of others.slice(0, excess)) this.#shown.delete(code);
  }

  /** @param {string[]} live */
  #arrange(live) {
    for (const [code, tile] of this.#shown) {
      if (live.includes(code)) continue;
      tile.endedAt ??= performance.now();
      if (performance.now() - tile.endedAt > LINGER_MS) this.#shown.delete(code);
      keepTicking();
    }
    for (const code of live) {
      if (this.#shown.size < this.#most && !this.#shown.has(code)) this.#shown.set(code, {});
    }
  }
}
