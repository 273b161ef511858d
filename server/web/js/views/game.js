// A table, for its players and for those who watch.

import { legalIn } from "../answers.js";
import { h } from "../dom.js";
import { ask, link } from "../connection.js";
import { board } from "../parts/board.js";
import { chat } from "../parts/chat.js";
import { Coach } from "../parts/coach.js";
import { button, card, careful, fault, goTo } from "../parts/controls.js";
import { invite } from "../parts/invite.js";
import { Picker } from "../parts/picker.js";
import { seats } from "../parts/seats.js";
import { capital, endingText, headline, latest } from "../words.js";

/** @import { Game } from "../store.js" */

const HINTS = ["Can I win?", "Where?", "Show the move"];

/** @param {Game} game */
export const sceneOf = ({ position, start, last, ply }) => ({
  position,
  start,
  ply,
  last: last?.move,
});

/** The title, and the ending in plain words. @param {Game} game */
export function heading({ title, goal, position, rated }, prefix = "") {
  return h(
    "header.heading",
    h("h1", prefix + title),
    h("p.goal", { class: position.ending }, capital(goal || endingText(position.ending))),
    rated && h("p.goal", `Rated: game ${rated.leg} of 2`),
  );
}

/** @param {Game} state */
function afterwards({ game, you, ply, rated, result }) {
  const rematch = async () => {
    location.hash = (await ask({ type: "rematch", game }, ["state"])).game;
  };
  const canRepeat = you != null && !rated && result?.reason !== "aborted";
  return h(
    "div.confirm",
    rated?.tournament && goTo("Standings", rated.tournament, "primary"),
    canRepeat && button("Rematch", rematch, "primary"),
    rated && !rated.tournament && goTo("Ratings", "ratings"),
    ply > 0 && goTo("Review", `review/${game}`),
    goTo("Lobby", ""),
  );
}

export function gameView() {
  const [picker, coach, sure] = [new Picker(), new Coach(), careful()];
  /** @type {Wire.Hinted | undefined} */
  let hint;

  /** @param {Game} state */
  const hints = ({ game, ply, turn, you }) => {
    const given = hint?.ply === ply ? hint : undefined;
    const step = given?.step ?? 0;
    const next = async () => {
      hint = await ask({ type: "hint", game, step: step + 1 }, ["hint"]);
      if (hint.move) picker.chosen = hint.move;
    };
    return h(
      "div.hints",
      button(
        HINTS[Math.min(step, HINTS.length - 1)],
        next,
        "",
        turn !== you || step === HINTS.length,
      ),
      h(
        "p",
        { "aria-live": "polite" },
        given?.text ?? h("small", "The table sees when you take help."),
      ),
    );
  };

  /** @param {Game} state */
  return (state) => {
    const { game, you, ply, position, status, rated } = state;
    const isPlaying = status === "playing" && you != null && !state.seats[you].out;
    const isDue = isPlaying && state.turn === you;
    picker.at([ply, status]);
    const legal = isDue ? legalIn(position) : {};
    const isBarred = rated || (isPlaying && link.welcome?.disabled?.includes("hints"));
    const players = state.seats.filter((seat) => !seat.out).length;
    const help =
      status === "playing" && !isBarred
        ? coach.draw(
            isDue || !isPlaying ? position : null,
            picker.chosen,
            players,
            isPlaying && hints(state),
          )
        : null;
    const scene = { ...sceneOf(state), figures: help?.figures };
    const send = (/** @type {Wire.Move} */ move) =>
      ask({ type: "move", game, ply, move }, ["moved", "state"]);
    const resign = () => ask({ type: "resign", game }, ["ended", "state"]);
    const leave = async () => {
      await resign();
      location.hash = "";
    };
    const isWaiting = status === "waiting";
    const sit = () => ask({ type: "join", game }, ["state"]);
    return h(
      "div.split",
      h(
        "div.stack",
        heading(state),
        seats(state),
        h(
          "div.status",
          { class: [isDue && "due", status] },
          h("h2", headline(state)),
          h("p", latest(state)),
        ),
        isWaiting && !state.rematch_of && invite(game),
        isPlaying ? picker.draw(scene, legal.answer?.legal ?? [], send) : board(scene),
        fault(legal.fault),
        isWaiting &&
          h(
            "div.confirm",
            you == null ? button("Take a seat", sit, "primary") : button("Leave", leave),
          ),
        status === "over" && afterwards(state),
      ),
      h(
        "div.stack.aside",
        help?.panel,
        card(
          "Rules",
          h("p", state.rules),
          h("footer", h("small", "Game ", h("b.code", game)), isPlaying && sure("Resign", resign)),
        ),
        chat(state),
      ),
    );
  };
}
