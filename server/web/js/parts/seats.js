// Who sits at a table, with their clocks and the score.

import { h, keepTicking } from "../dom.js";
import { link } from "../connection.js";
import { counted, REASONS, seatName, timeText } from "../words.js";

const LOW_MS = 10_000;

/** @param {import("../store.js").Game} game */
export function seats(game) {
  /** @param {number} since */
  const passed = (since) => {
    if (!link.isUp || game.status !== "playing") return 0;
    keepTicking();
    return performance.now() - since;
  };
  const drawn = game.seats.map((seat, at) => {
    const isOnTurn = game.turn === at;
    const hasWon = game.result?.winners.includes(at);
    const clock = game.clocks_ms?.[at];
    const left = clock === undefined ? null : clock - (isOnTurn ? passed(game.clocksAt) : 0);
    const isAway = !seat.connected && seat.kind !== "open" && !game.result && !seat.out;
    const notes = [
      at === game.you && "you",
      seat.kind === "bot" && "bot",
      seat.level,
      seat.kind === "open" && seat.name && !game.result && "invited",
      hasWon && "winner",
      seat.out && (REASONS[seat.out] ?? "out"),
      isAway && `away ${timeText((seat.away_ms ?? 0) + passed(game.seatsAt))}`,
      isAway && seat.grace_ms && `waited for up to ${timeText(seat.grace_ms)}`,
      seat.hints && counted(seat.hints, "hint"),
      seat.imperfect && "may err in a game this large",
    ];
    return h(
      "li.seat",
      { class: [isOnTurn && "on-turn", hasWon && "won"] },
      h("span", h("b", h("bdi", seatName(seat))), h("small", notes.filter(Boolean).join(" · "))),
      game.score &&
        h("span.score", h("span.unseen", "Games won: "), game.score[at] + (hasWon ? 1 : 0)),
      left !== null &&
        h("span.clock", { role: "timer", class: left < LOW_MS && "low" }, timeText(left)),
    );
  });
  return h("ol.seats", { "aria-label": "Players" }, drawn);
}
