// A game's chat.

import { isChatOff } from "../classes.js";
import { ask, connection } from "../connection.js";
import { h } from "../dom.js";
import { hasOtherPlayers, store } from "../store.js";
import { card, submitButton } from "./controls.js";

const LONGEST_LINE = 280;

/**
 * The chat, unless it is turned off or there is nobody to write to and nothing to read.
 * @param {Wire.State} state
 */
export function chat(state) {
  if (connection.welcome?.disabled?.includes("chat") || isChatOff()) return null;
  const lines = store.chats.get(state.game) ?? [];
  const isSeated = state.you != null;
  if (lines.length === 0 && !(isSeated && hasOtherPlayers(state))) return null;

  const log = h(
    "div.chat-log",
    { role: "log", "aria-label": "Chat", tabindex: lines.length > 0 ? 0 : null },
    h("div", lines.map(chatLine)),
  );
  const readers = state.class ? "The teacher" : state.watchers && "The people watching";
  const reminder = readers && h("small.quiet", `${readers} can read this too.`);
  const isAnyoneAway =
    state.status === "playing" && state.seats.some((seat) => seat.away_ms != null);
  const warning = isAnyoneAway && h("small.quiet", "A player who is away misses what you say.");
  return card("Chat", log, isSeated && chatForm(state.game), reminder, warning);
}

/** @param {Wire.Said} line */
const chatLine = ({ name, text }) => h("p", h("b", h("bdi", name)), " ", h("bdi", text));

/** @param {string} game */
function chatForm(game) {
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const field = /** @type {HTMLInputElement} */ (form.elements.namedItem("text"));
    const text = field.value.trim();
    form.reset();
    try {
      if (text) await ask({ type: "chat", game, text }, ["said"]);
    } catch (refused) {
      field.value = `${text} ${field.value}`.trim();
      throw refused;
    }
  };

  const input = h("input", {
    name: "text",
    maxlength: LONGEST_LINE,
    placeholder: "Say something",
    autocomplete: "off",
    "aria-label": "Message",
  });
  return h("form.inline", { onsubmit }, input, submitButton("Send", { primary: false }));
}
