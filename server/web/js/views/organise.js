// The form that makes a tournament.

import { presets } from "../answers.js";
import { h } from "../dom.js";
import { ask } from "../connection.js";
import {
  choice,
  clockSelect,
  field,
  readClock,
  submit,
  toggle,
  variantSelect,
} from "../parts/controls.js";
import { ENDINGS } from "../parts/setup.js";

export function organiseView() {
  const form = { name: "", variant: "nim", ending: "", clock: "", cycles: "1" };
  const maker = { plays: true };
  const onsubmit = async () => {
    const terms = {
      name: form.name.trim() || undefined,
      variant: form.variant,
      ending: /** @type {Wire.Ending | ""} */ (form.ending) || undefined,
      clock: readClock(form.clock),
      cycles: Number(form.cycles),
    };
    const { tournament } = await ask({ type: "organise", ...terms }, ["tournament"]);
    if (maker.plays) await ask({ type: "join", game: tournament }, ["tournament"]);
    location.hash = tournament;
  };
  return () =>
    h(
      "div.narrow",
      h("h1", "Make a tournament"),
      h(
        "p",
        "People and bots join by code. Once you start it, everyone plays a rated match with everyone.",
      ),
      h(
        "form.card.setup",
        { onsubmit },
        field("Name", form, "name"),
        h(
          "div.fields",
          variantSelect(form, presets()),
          choice("The last move", form, "ending", [["", "By lot"], ...ENDINGS]),
          clockSelect(form, "The usual"),
          field("Matches for each pair", form, "cycles", {
            type: "number",
            min: 1,
            required: true,
          }),
        ),
        toggle("I play too", maker.plays, (plays) => Object.assign(maker, { plays })),
        submit("Make the tournament"),
      ),
    );
}
