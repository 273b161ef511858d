// The form that makes a tournament.

import { presets } from "../answers.js";
import { ask } from "../connection.js";
import { h } from "../dom.js";
import { submitButton } from "../parts/controls.js";
import {
  checkboxField,
  clockField,
  ENDINGS,
  radioField,
  readClock,
  textField,
  variantField,
} from "../parts/fields.js";

const INTRODUCTION =
  "People and bots join by code. Once you start it, everyone plays a rated match with everyone.";

/** @param {import("../parts/fields.js").Form} form */
async function organise(form) {
  const terms = {
    name: form.name.trim() || undefined,
    variant: form.variant,
    ending: /** @type {Wire.Ending | ""} */ (form.ending) || undefined,
    clock: readClock(form.clock),
    cycles: Number(form.cycles),
  };
  const { tournament } = await ask({ type: "organise", ...terms }, ["tournament"]);
  if (form.plays) await ask({ type: "join", game: tournament }, ["tournament"]);
  location.hash = tournament;
}

export function organiseView() {
  const form = { name: "", variant: "nim", ending: "", clock: "", cycles: "1", plays: "on" };

  return () => {
    const terms = h(
      "div.fields",
      variantField(form, presets()),
      radioField("The last move", form, "ending", [["", "By lot"], ...ENDINGS]),
      clockField(form, "The usual"),
      textField("Matches for each pair", form, "cycles", {
        type: "number",
        min: 1,
        required: true,
      }),
    );
    const wholeForm = h(
      "form.card.setup",
      { onsubmit: () => organise(form) },
      textField("Name", form, "name"),
      terms,
      checkboxField("I play too", form, "plays"),
      h("div.submit", submitButton("Make the tournament")),
    );
    return h("div.narrow", h("h1", "Make a tournament"), h("p", INTRODUCTION), wholeForm);
  };
}
