// The way into a class: a pupil taps or types their name, and may wait for the teacher.

import { forgetAnswers, lookUp } from "../../answers.js";
import { classHash, readCode } from "../../codes.js";
import { ask, Refused } from "../../connection.js";
import { h } from "../../dom.js";
import { button, errorMessage, placeholder, submitButton } from "../../parts/controls.js";
import { codeField, textField } from "../../parts/fields.js";
import { reloadSignedOut, savedPlayer } from "../../saved.js";
import { store } from "../../store.js";
import { follow } from "../../subscriptions.js";

/** A longer roster gets a field to search it with. */
const MOST_UNSEARCHED = 40;

/** Gives up one's name in a class, or stops waiting for one. @param {string} code */
export const leaveClass = (code) => ask({ type: "resign", game: code }, ["done"]);

/** @param {Wire.Class} known */
export const waitingScreen = ({ class: code, name, you }) =>
  h(
    "div.narrow",
    h("h1", h("bdi", name)),
    h(
      "p.lead",
      { role: "status" },
      "Wait for your teacher to let you in as ",
      h("b", h("bdi", you)),
      ".",
    ),
    button("That is not me", () => leaveClass(code)),
  );

export class JoinScreen {
  #code;
  #form = { name: "", search: "", code: "" };
  /** Why the name that was last tried was refused. @type {Refused | undefined} */
  #refusal;

  /** @param {string} code */
  constructor(code) {
    this.#code = code;
  }

  draw() {
    const { answer, error } = lookUp({ type: "roster", class: this.#code }, "roster");
    if (!answer) return error ? this.#wrongCode(error) : placeholder();

    const whyLeft = store.whyLeft.get(this.#code);
    return h(
      "div.stack",
      h("h1", h("bdi", answer.name)),
      whyLeft && h("p.twist", { role: "status" }, whyLeft),
      answer.names.length > 0 ? this.#roster(answer.names) : this.#nameForm(answer),
      errorMessage(this.#refusal?.message),
    );
  }

  /** @param {string} name @param {boolean} reclaim Whether to ask the teacher if need be. */
  async #join(name, reclaim) {
    try {
      await ask({ type: "join", game: this.#code, as: name, reclaim }, ["class"]);
      this.#refusal = undefined;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#refusal = error;
      // The teacher may have changed the roster.
      if (error.code === "no_such_player") forgetAnswers();
    }
  }

  /** @param {string} error */
  #wrongCode(error) {
    if (!store.whyLeft.has(this.#code)) this.#openOtherRoom();

    const onsubmit = () => {
      forgetAnswers();
      location.hash = classHash(readCode(this.#form.code).code);
    };
    return h(
      "div.narrow",
      h("h1", "Join a class"),
      errorMessage(store.whyLeft.get(this.#code) ?? `You typed ${this.#code}. ${error}`),
      h(
        "form.inline",
        { onsubmit },
        codeField("Class code", this.#form, "code"),
        submitButton("Join"),
      ),
    );
  }

  /** The code may be a tournament's or a game's. Someone who has given no name is asked for one. */
  #openOtherRoom() {
    const { game, tournament } = follow(this.#code);
    if (!game && !tournament) return;

    const player = savedPlayer.get();
    location.replace(`#${this.#code}`);
    if (player?.isNameless && !player.pupil) reloadSignedOut();
  }

  /** @param {Wire.RosterName[]} names */
  #roster(names) {
    const sought = this.#form.search.trim().toLowerCase();
    const items = names
      .filter(({ name }) => name.toLowerCase().includes(sought))
      .map(({ name, claimed }) => {
        const label = [h("bdi", name), claimed && h("small", " (in use)")];
        return h(
          "li",
          { key: name },
          button(label, () => this.#join(name, true)),
        );
      });

    return h(
      "div.stack",
      h("h2", "Tap your name"),
      names.length > MOST_UNSEARCHED && textField("Find your name", this.#form, "search"),
      h("ul.names", items),
      names.some(({ claimed }) => claimed) &&
        h(
          "p.quiet",
          "If your name is in use, tap it anyway. Your teacher can give it back to you.",
        ),
    );
  }

  /** @param {Wire.Roster} roster */
  #nameForm({ locked = false }) {
    const form = this.#form;
    const isTaken = this.#refusal?.code === "bad_name" && this.#refusal.class;
    const field = textField("Your name", form, "name", { required: true, autocapitalize: "words" });

    return h(
      "form.stack.short",
      { onsubmit: () => this.#join(form.name, locked) },
      locked &&
        h("p", "This class is locked. If you are in it, type your name as it was last time."),
      h("div.inline", field, submitButton("Join")),
      isTaken && button("That is me. Ask my teacher", () => this.#join(form.name, true)),
    );
  }
}
