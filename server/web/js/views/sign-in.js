// Before anything else: a name, a link code or the code of a class, and any key of the server's.

import { classHash, readCode } from "../codes.js";
import { connect, connection } from "../connection.js";
import { h } from "../dom.js";
import { board } from "../parts/board.js";
import { button, errorMessage, submitButton } from "../parts/controls.js";
import { codeField, textField } from "../parts/fields.js";
import { linkForm } from "../parts/link-form.js";
import { reloadSignedOut, savedKey, savedPlayer, savedPlayers } from "../saved.js";

/** @import { Form } from "../parts/fields.js" */
/** @import { Route } from "../routes.js" */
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
    savedKey.set(form.key.trim());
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
function continueButton(player) {
  const { pupil } = player;
  const goOn = () => {
    signIn(player);
    if (pupil && location.hash.length <= 1) location.hash = classHash(pupil.class);
  };
  const name = pupil ? `${pupil.name} (${pupil.className})` : player.name;
  return button(["Continue as\u00a0", h("bdi", name)], goOn, { primary: true });
}

/** The earlier players who may have come for this class: its pupils first. @param {string} code */
function offeredIn(code) {
  const known = savedPlayers.get() ?? [];
  const pupils = known.filter(({ pupil }) => pupil?.class === code);
  return [...pupils, ...known.filter(({ pupil }) => !pupil)].slice(0, MOST_OFFERED);
}

const signInAsPupil = () => signIn({ isNameless: true });

/** A pupil gives a name only to the class, unless the browser knows someone. @param {Route} route */
export function enterClassAtOnce({ name, code }) {
  if (name === "class" && !savedPlayer.get() && offeredIn(code).length === 0) signInAsPupil();
}

/** @param {string} code */
const whoIsHere = (code) =>
  h(
    "div.narrow.sign-in",
    h("h1", "Who is here?"),
    h("div.buttons", offeredIn(code).map(continueButton), button("Someone else", signInAsPupil)),
  );

/** @param {Form} form */
function classForm(form) {
  const onsubmit = () => {
    location.hash = classHash(readCode(form.class).code);
  };
  const field = codeField("In a class? Type its code", form, "class");
  return h("form.inline", { onsubmit }, field, submitButton("Join", { primary: false }));
}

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

const removedScreen = () =>
  h(
    "div.narrow.sign-in",
    h("h1", "You cannot play here now"),
    errorMessage(connection.refusal?.message),
    h("p", "If that is a mistake, ask the host."),
    button("I am someone else", reloadSignedOut),
  );

export function signInView() {
  const form = { name: "", key: "", link: "", class: "" };

  /** @param {Route} route */
  return (route) => {
    const { refusal } = connection;
    if (refusal?.removed || refusal?.code === "removed") return removedScreen();
    if (route.name === "class" && !refusal) return whoIsHere(route.code);

    const needsKey = refusal?.code === "bad_key";
    return h(
      "div.narrow.sign-in",
      h("h1", "Take some stones.\nMind the last one."),
      board({ position: { variant: "nim", heaps: [3, 5, 7] }, chosen: { heap: 1, take: 2 } }),
      needsKey ? keyForm(form) : nameForm(form),
      !needsKey && classForm(form),
      h("details", h("summary", "Played here before? Use a link code"), linkForm(form)),
      form.link && errorMessage(refusal?.message),
    );
  };
}
