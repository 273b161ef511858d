// Table talk.

import { h } from "../dom.js";
import { ask, link } from "../connection.js";
import { store } from "../store.js";
import { card, submit } from "./controls.js";

/** @param {Wire.State} state */
export function chat({ game, you, seats }) {
  const lines = store.chats.get(game) ?? [];
  const hasCompany = you != null && seats.some(({ kind }, seat) => seat !== you && kind !== "ai");
  if (link.welcome?.disabled?.includes("chat") || !(hasCompany || lines.length)) return null;
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const text = `${new FormData(form).get("text")}`.trim();
    form.reset();
    return text && ask({ type: "chat", game, text }, ["said"]);
  };
  const said = lines.map(({ name, text }) => h("p", h("b", h("bdi", name)), " ", h("bdi", text)));
  return card(
    "Chat",
    h(
      "div.talk",
      { role: "log", "aria-label": "Chat", tabindex: lines.length ? 0 : null },
      h("div", said),
    ),
    you != null &&
      h(
        "form.inline",
        { onsubmit },
        h("input", {
          name: "text",
          maxlength: 280,
          placeholder: "Say something",
          autocomplete: "off",
          "aria-label": "Message",
        }),
        submit("Send", ""),
      ),
  );
}
