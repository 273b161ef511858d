// What the organiser of a tournament can do with it.

import { ask } from "../../connection.js";
import { h } from "../../dom.js";
import { button, Confirmation, card } from "../../parts/controls.js";
import { plainOptions, selectField } from "../../parts/fields.js";
import { listed } from "../../words.js";

const WAYS_TO_END =
  "If you finish it, the matches in play go on and there is a winner. If you call it off, they " +
  "stop and there is none.";

export class OrganiserCard {
  #confirmation = new Confirmation();
  #form = { entrant: "" };

  /** @param {Wire.Tournament} tournament @param {Wire.Standing[]} shown A page of its standings. */
  draw(tournament, shown) {
    const { tournament: code, status, finishing, standings, away = [] } = tournament;
    if (status === "over") return null;

    const act = (/** @type {"start" | "finish" | "call_off"} */ type) => () =>
      ask({ type, tournament: code }, ["tournament"]);
    const ready = standings.filter(({ withdrawn, paused }) => !withdrawn && !paused);
    const mayFinish = status === "playing" && !finishing;

    return card(
      "You are the organiser",
      h(
        "div.buttons",
        status === "waiting" &&
          button("Start", act("start"), { primary: true, disabled: ready.length < 2 }),
        mayFinish && this.#confirmation.button("Finish it", act("finish")),
        this.#confirmation.button("Call it off", act("call_off")),
      ),
      mayFinish && h("p.quiet", WAYS_TO_END),
      away.length > 0 && h("p", h("b", "Away: "), listed(away)),
      this.#dropForm(code, shown),
    );
  }

  /** @param {string} code @param {Wire.Standing[]} shown */
  #dropForm(code, shown) {
    const names = shown.filter(({ dropped }) => !dropped).map(({ name }) => name);
    if (names.length === 0) return null;
    if (!names.includes(this.#form.entrant)) this.#form.entrant = "";

    // The standings keep changing their order, and a list that is open must not.
    names.sort((one, other) => one.localeCompare(other));
    const options = plainOptions(names);
    const name = this.#form.entrant;
    const drop = () => ask({ type: "drop", tournament: code, name }, ["tournament"]);

    return h(
      "details",
      h("summary", "Drop an entrant"),
      h(
        "div.stack",
        selectField("Which entrant?", this.#form, "entrant", [["", "Nobody"], ...options]),
        name && this.#confirmation.button("Drop them", drop),
        h("p.quiet", "They lose any match that they are in, leave the wall, and cannot come back."),
      ),
    );
  }
}
