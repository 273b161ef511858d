// The form that makes a tournament. The server fits its format to the players and the time.

import { lookUp, presets } from "../../answers.js";
import { ask, newNonce } from "../../connection.js";
import { h } from "../../dom.js";
import { errorMessage, placeholder, submitButton } from "../../parts/controls.js";
import {
  checkboxField,
  clockField,
  ENDINGS,
  radioField,
  readClock,
  selectField,
  textField,
  variantField,
} from "../../parts/fields.js";
import { joinTournament } from "../../parts/match.js";
import { PresetPicker } from "../../parts/preset-picker.js";
import { FORMATS } from "../../parts/standings.js";
import { store } from "../../store.js";
import { follow } from "../../subscriptions.js";

/** @import { Option } from "../../parts/fields.js" */

const FOR_ANYONE =
  "People and bots join by its code, and then you start it. Each match is two games.";
const FOR_A_CLASS = "It starts at once, with every pupil who is here. Each match is two games.";

/** @type {Option[]} */
const SIZES = [
  ["", "Random rows, of the usual size"],
  ["20", "Random rows, up to 20 stones"],
  ["12", "Random rows, up to 12 stones"],
  ["8", "Random rows, up to 8 stones"],
  ["fixed", "The same game every time"],
];

class OrganiseForm {
  #fields = {
    name: "",
    players: "6",
    minutes: "20",
    /** It is empty until the organiser has picked a format. */
    format: "",
    rounds: "",
    cycles: "1",
    size: "",
    variant: "nim",
    ending: "",
    clock: "",
    plays: "on",
  };
  #picker = new PresetPicker();
  /** However often the form is sent, it makes one tournament. */
  #nonce = newNonce();
  #classCode;
  /** The latest plan that has come, which stays up until the next has. @type {Wire.Plan | undefined} */
  #plan;

  /** @param {string} classCode It is empty unless the tournament is for a class. */
  constructor(classCode) {
    this.#classCode = classCode;
  }

  /** @param {number} [pupilCount] How many of the class are here. */
  draw(pupilCount) {
    const fields = this.#fields;
    if (pupilCount != null) fields.players = `${pupilCount}`;
    const { answer, error } = lookUp(this.#planRequest(), "plan");
    this.#plan = answer ?? this.#plan;

    const count = { type: "number", required: true };
    const form = h(
      "form.card.setup",
      { onsubmit: () => this.#submit() },
      textField("Name", fields, "name"),
      h(
        "div.fields",
        !this.#classCode &&
          textField("How many will play?", fields, "players", { ...count, min: 2 }),
        textField("How many minutes do you have?", fields, "minutes", { ...count, min: 1 }),
      ),
      this.#formatFields(),
      errorMessage(error) || h("p.twist", { role: "status" }, this.#planText()),
      this.#gameFields(),
      !this.#classCode && checkboxField("I play too", fields, "plays"),
      h(
        "div.buttons",
        submitButton(this.#classCode ? "Start the tournament" : "Make the tournament"),
      ),
    );
    const introduction = h("p", this.#classCode ? FOR_A_CLASS : FOR_ANYONE);
    return h("div.narrow", h("h1", "Make a tournament"), introduction, form);
  }

  #planText() {
    if (!this.#plan) return "";
    const { suggested, format, text } = this.#plan;
    if (suggested === format) return `${FORMATS[format]} suits you best. ${text}`;
    return `${text} ${FORMATS[suggested]} would suit you better.`;
  }

  #formatFields() {
    const fields = this.#fields;
    const format = fields.format || (this.#plan?.format ?? "");
    // The field shows the suggested format, which is not the organiser's choice until they pick it.
    const shown = {
      get format() {
        return format;
      },
      set format(picked) {
        fields.format = picked;
      },
    };
    const rounds = { type: "number", min: 1, placeholder: this.#plan?.rounds };
    return h(
      "div.fields",
      radioField("Format", shown, "format", Object.entries(FORMATS)),
      fields.format === "swiss" && textField("Rounds", fields, "rounds", rounds),
      fields.format === "round_robin" &&
        textField("Matches for each pair", fields, "cycles", { type: "number", min: 1 }),
    );
  }

  #gameFields() {
    const fields = this.#fields;
    const fixed = fields.size === "fixed" ? this.#picker.editor()?.draw() : undefined;
    const game = fixed
      ? [this.#picker.field(), fixed.endingField, fixed.ruleFields]
      : [
          variantField(fields, presets()),
          radioField("The last move", fields, "ending", [["", "Mixed"], ...ENDINGS]),
        ];
    return [
      h(
        "div.fields",
        selectField("Each match starts from", fields, "size", SIZES),
        clockField(fields, "The usual"),
        game,
      ),
      fixed?.preview,
      errorMessage(fixed?.error),
    ];
  }

  /** @returns {Wire.ClientMessage & Wire.PlanQuery} */
  #planRequest() {
    const { players, minutes, format, rounds, cycles, clock } = this.#fields;
    const whole = (/** @type {string} */ text) => Math.max(Math.round(Number(text)), 0);
    return {
      type: "plan",
      entrants: whole(players),
      available_ms: whole(minutes) * 60_000,
      format: /** @type {Wire.Format | ""} */ (format) || undefined,
      rounds: format === "swiss" && rounds ? whole(rounds) : undefined,
      cycles: format === "round_robin" && cycles ? whole(cycles) : undefined,
      clock: readClock(clock),
    };
  }

  async #gameTerms() {
    const { size, variant, ending } = this.#fields;
    if (size === "fixed") return { position: await this.#picker.position() };

    const chosen = /** @type {Wire.Ending | ""} */ (ending) || undefined;
    return { variant, ending: chosen, most_stones: size ? Number(size) : undefined };
  }

  async #submit() {
    const query = this.#planRequest();
    const { format, rounds, duration_ms } = await ask(query, ["plan"]);
    const terms = {
      name: this.#fields.name.trim() || undefined,
      class: this.#classCode || undefined,
      format,
      rounds,
      duration_ms,
      cycles: query.cycles,
      clock: query.clock,
      ...(await this.#gameTerms()),
    };

    const nonce = this.#nonce;
    const { tournament } = await ask({ type: "organise", nonce, ...terms }, ["tournament"]);
    if (this.#classCode) await ask({ type: "start", tournament }, ["tournament"]);
    else if (this.#fields.plays) await joinTournament(tournament);
    location.replace(`#${tournament}`);
  }
}

/** @param {string} classCode It is empty unless the tournament is for a class. */
export function view(classCode) {
  const form = new OrganiseForm(classCode);
  return () => {
    if (!classCode) return form.draw();
    const { error } = follow(classCode);
    const pupils = store.classes.get(classCode)?.pupils;
    if (!pupils) return placeholder(error);
    return form.draw(pupils.filter(({ connected }) => connected).length);
  };
}
