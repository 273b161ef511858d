// Before anything else: a name, and the server's key if it has one.

import { h } from "../dom.js";
import { connect, link } from "../connection.js";
import { board } from "../parts/board.js";
import { button, fault, field, submit } from "../parts/controls.js";
import { savedKey, savedPlayer, savedPlayers } from "../saved.js";

/** @param {import("../saved.js").Player | null} player */
function enter(player) {
  savedPlayer.set(player);
  connect();
}

export function doorView() {
  const form = { name: "", key: "" };
  const withKey = () => {
    savedKey.set(form.key);
    connect();
  };
  const withName = () => {
    const name = form.name.trim();
    enter(savedPlayers.get()?.find((known) => known.name === name) ?? { name });
  };
  return () => {
    const { code, message } = link.refusal ?? {};
    const known = savedPlayers.get()?.slice(0, 4) ?? [];
    const asked =
      code === "bad_key"
        ? h(
            "form",
            { key: "key", onsubmit: withKey },
            h("p", "This server needs a key. Its host has it."),
            h(
              "div.inline",
              field("Key", form, "key", { type: "password", required: true, "data-cursor": true }),
              submit("Enter"),
            ),
            fault(savedKey.get() ? "That key is not the one." : ""),
          )
        : h(
            "form",
            { onsubmit: withName },
            h(
              "div.buttons",
              known.map((player) =>
                button(
                  ["Continue as\u00a0", h("bdi", player.name)],
                  () => enter(player),
                  "primary",
                ),
              ),
            ),
            h(
              "div.inline",
              field(known.length ? "Or a new name" : "Your name", form, "name", {
                required: true,
                autocapitalize: "off",
              }),
              submit("Enter", known.length ? "" : "primary"),
            ),
            fault(
              code === "bad_token"
                ? "The server no longer knows that player. Pick a name."
                : message,
            ),
          );
    return h(
      "div.narrow.door",
      h("h1", "Take some stones.\nMind the last one."),
      board({ position: { variant: "nim", heaps: [3, 5, 7] }, chosen: { heap: 1, take: 2 } }),
      asked,
    );
  };
}
