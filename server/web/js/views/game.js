// A table, for its players and for those who watch.

import { legalIn } from "../answers.js";
import { isHelpOff } from "../classes.js";
import { classHash } from "../codes.js";
import { ask, connection } from "../connection.js";
import { h } from "../dom.js";
import { board } from "../parts/board.js";
import { chat } from "../parts/chat.js";
import { Coach } from "../parts/coach.js";
import {
  button,
  Confirmation,
  card,
  errorMessage,
  goalLabel,
  linkButton,
  twoColumns,
} from "../parts/controls.js";
import { invite } from "../parts/invite.js";
import { afterMatch, firstMoveText, lastMatch } from "../parts/match.js";
import { offerButtons } from "../parts/offers.js";
import { Picker } from "../parts/picker.js";
import { sceneOf } from "../parts/scene.js";
import { seats } from "../parts/seats.js";
import { watchers, whoMayWatch } from "../parts/watchers.js";
import { store, teaches } from "../store.js";
import { headline, lastEventText } from "../words.js";

/** @import { Game } from "../store.js" */

/** The label of the button that asks for each step of a hint. */
const HINT_LABELS = ["Can I win?", "Where?", "Show the move"];

/** The button that gives up a game before it starts, by its origin. @type {Record<string, string>} */
const LEAVE_LABELS = { challenge: "Cancel the challenge", rematch: "Cancel the rematch" };

const NO_NEED_TO_WAIT =
  "You need not stay here. If they are away, they see it when they come back, and the game then " +
  "waits for you.";

/** Whether the player still has a part in the game. @param {Game} state */
const isPlaying = ({ status, you, seats }) =>
  status === "playing" && you != null && !seats[you].out;

/** @param {Game} state */
const isOnTurn = (state) => isPlaying(state) && state.turn === state.you;

/** @param {Game} state */
const resign = ({ game }) => ask({ type: "resign", game }, ["ended", "state"]);

/** The title, and the ending in plain words. @param {Game} state */
export function gameHeading({ title, goal, position, rated, unlisted, class: code }, prefix = "") {
  return h(
    "header.heading",
    h("h1", prefix + title),
    goalLabel(position.ending, goal),
    rated?.tournament &&
      h(
        "a.goal",
        { href: `#${rated.tournament}` },
        h("bdi", rated.tournament_name ?? "Tournament"),
      ),
    rated && h("p.goal", `${code ? "Match" : "Rated"}: game ${rated.leg} of 2`),
    unlisted && !code && h("p.goal", "Unlisted"),
  );
}

/** @param {Game} state */
const statusLine = (state) =>
  h(
    "div.status",
    { class: [isOnTurn(state) && "due", state.status] },
    h("h2", headline(state)),
    h("p", lastEventText(state), firstMoveText(state)),
  );

/** @param {Game} state */
function waitingButtons(state) {
  const join = () => ask({ type: "join", game: state.game }, ["state"]);
  const offer = store.offers.get(state.game);
  if (offer) return h("div.confirm", offerButtons(offer));

  const leave = async () => {
    await resign(state);
    location.hash = "";
  };
  const label = LEAVE_LABELS[state.origin?.kind ?? ""] ?? "Leave";
  return h(
    "div.confirm",
    state.you == null ? button("Take a seat", join, { primary: true }) : button(label, leave),
  );
}

/** @param {Game} state */
function finishedButtons({ game, you, ply, rated, result, rematch_of }) {
  const rematch = async () => {
    const next = await ask({ type: "rematch", game }, ["state"]);
    location.hash = next.game;
  };
  const isRematchOff = rematch_of && !rated && result?.reason === "aborted";
  const allowsRematch = you != null && !rated && result?.reason !== "aborted";
  return h(
    "div.confirm",
    rated?.tournament && linkButton("Standings", rated.tournament, { primary: true }),
    allowsRematch && button("Rematch", rematch, { primary: true }),
    isRematchOff && linkButton("Back to the game", `watch/${rematch_of}`),
    rated && !rated.tournament && linkButton("Ratings", "ratings"),
    ply > 0 && linkButton("Review", `review/${game}`),
    linkButton("Lobby", ""),
  );
}

/** @param {Game} state @param {string} code The game's class. */
function classButtons({ game, ply, result }, code) {
  const hash = teaches(code) ? `${classHash(code)}/games` : classHash(code);
  return h(
    "div.confirm",
    linkButton("Back to the class", hash, { primary: Boolean(result) }),
    result && ply > 0 && !isHelpOff() && linkButton("Review", `review/${game}`),
  );
}

/** @param {Game} state @param {Confirmation} confirmation */
function rulesCard(state, confirmation) {
  const footer = h(
    "footer",
    h("small", "Game ", h("b.code", state.game)),
    isPlaying(state) && confirmation.button("Resign", () => resign(state)),
  );
  return card("Rules", h("p", state.rules), footer);
}

/** The coach's panel in a game, with the button that asks for hints. */
class Help {
  #coach = new Coach();
  /** The latest hint, which may be for an earlier turn. @type {Wire.Hinted | undefined} */
  #hint;

  /**
   * The panel and its figures, or null where no help is allowed.
   * @param {Game} state
   * @param {Picker} picker
   */
  draw(state, picker) {
    const hostForbids = isPlaying(state) && connection.welcome?.disabled?.includes("hints");
    if (state.status !== "playing" || state.rated || hostForbids || isHelpOff()) return null;

    const awaitsOpponent = isPlaying(state) && !isOnTurn(state);
    const subject = {
      position: awaitsOpponent ? null : state.position,
      move: picker.chosen,
      players: state.seats.filter((seat) => !seat.out).length,
    };
    return this.#coach.draw(subject, isPlaying(state) && this.#hints(state, picker));
  }

  /** @param {Game} state @param {Picker} picker */
  #hints(state, picker) {
    const given = this.#hint?.ply === state.ply ? this.#hint : undefined;
    const step = given?.step ?? 0;
    const askForNext = async () => {
      this.#hint = await ask({ type: "hint", game: state.game, step: step + 1 }, ["hint"]);
      if (this.#hint.move) picker.chosen = this.#hint.move;
    };

    const label = HINT_LABELS[Math.min(step, HINT_LABELS.length - 1)];
    const disabled = !isOnTurn(state) || step === HINT_LABELS.length;
    const text = given?.text ?? h("small", "The other players see when you take help.");
    return h(
      "div.hints",
      button(label, askForNext, { disabled }),
      h("p", { "aria-live": "polite" }, text),
    );
  }
}

/** Makes the function that draws a game. */
export function gameView() {
  const picker = new Picker();
  const help = new Help();
  const confirmation = new Confirmation();

  /** @param {Game} state */
  return (state) => {
    const { game, ply, position, status, origin, you } = state;
    picker.setTurn([ply, status]);
    const legal = isOnTurn(state) ? legalIn(position) : {};
    const coached = help.draw(state, picker);

    const scene = { ...sceneOf(state), figures: coached?.figures };
    const sendMove = (/** @type {Wire.Move} */ move) =>
      ask({ type: "move", game, ply, move }, ["moved", "state"]);
    const main = [
      gameHeading(state),
      seats(state),
      statusLine(state),
      afterMatch(state),
      status === "waiting" && origin?.kind === "invite" && [whoMayWatch(state), invite(game)],
      status === "waiting" &&
        origin?.kind === "challenge" &&
        you != null &&
        h("p.quiet", NO_NEED_TO_WAIT),
      isPlaying(state) ? picker.draw(scene, legal.answer?.legal ?? [], sendMove) : board(scene),
      errorMessage(legal.error),
      lastMatch(state),
      watchers(state),
      status === "waiting" && waitingButtons(state),
      state.class ? classButtons(state, state.class) : status === "over" && finishedButtons(state),
    ];
    return twoColumns(main, [coached?.panel, rulesCard(state, confirmation), chat(state)]);
  };
}
