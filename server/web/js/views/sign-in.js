// Before anything else: a name or a link code, and the server's key if it has one.

import { connect, connection } from "../connection.js";
import { h } from "../dom.js";
import { board } from "../parts/board.js";
import { button, errorMessage, submitButton } from "../parts/controls.js";
import { textField } from "../parts/fields.js";
import { linkForm } from "../parts/link-form.js";
import { savedKey, savedPlayer, savedPlayers } from "../saved.js";

/** @import { Form } from "../parts/fields.js" */
/** @import { Player } from "../saved.js" */

/** How many of this browser's earlier players are offered. */
const MOST_OFFERED = 4;

/** @param {Player} player */
function signIn(player) {
  savedPlayer.set(player);
  connect();
}

/** @param {Form} form */
function keyForm(form) {
  const onsubmit = () => {
    savedKey.set(form.key);
    connect();
  };
  const field = textField("Key", form, "key", {
    type: "password",
    required: true,
    "data-cursor": true,
  });
  return h(
    "form",
    { key: "key", onsubmit },
    h("p", "This server needs a key. Its host has it."),
    h("div.inline", field, submitButton("Enter")),
    errorMessage(savedKey.get() ? "That key is not the one." : ""),
  );
}

/** @param {Player} player */
const continueButton = (player) =>
  button(["Continue as\u00a0", h("bdi", player.name)], () => signIn(player), { primary: true });

/** @param {Form} form */
function nameForm(form) {
  const onsubmit = () => {
    const name = form.name.trim();
    signIn(savedPlayers.get()?.find((known) => known.name === name) ?? { name });
  };

  const offered = savedPlayers.get()?.slice(0, MOST_OFFERED) ?? [];
  const isFirstVisit = offered.length === 0;
  const field = textField(isFirstVisit ? "Your name" : "Or a new name", form, "name", {
    required: true,
    autocapitalize: "off",
  });
  return h(
    "form",
    { onsubmit },
    h("div.buttons", offered.map(continueButton)),
    h("div.inline", field, submitButton("Enter", { primary: isFirstVisit })),
    !form.link && errorMessage(connection.refusal?.message),
  );
}

export function signInView() {
  const form = { name: "", key: "", link: "" };
  return () =>
    h(
      "div.narrow.sign-in",
      h("h1", "Take some stones.\nMind the last one."),
      board({ position: { variant: "nim", heaps: [3, 5, 7] }, chosen: { heap: 1, take: 2 } }),
      connection.refusal?.code === "bad_key" ? keyForm(form) : nameForm(form),
      h("details", h("summary", "Played here before? Use a link code"), linkForm(form)),
      form.link && errorMessage(connection.refusal?.message),
    );
}
