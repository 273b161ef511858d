// Where a teacher begins: their classes, a new one, and worksheets.

import { classHash } from "../../codes.js";
import { ask } from "../../connection.js";
import { h } from "../../dom.js";
import { classEntries } from "../../parts/class-list.js";
import { card, entryList, linkButton, submitButton, twoColumns } from "../../parts/controls.js";
import { checkboxField, textField } from "../../parts/fields.js";
import { builderView } from "./builder.js";
import { manage } from "./requests.js";
import { RosterField } from "./roster-field.js";
import { worksheetView } from "./worksheet.js";

const INTRODUCTION =
  "Pupils join by a code, with no accounts. Only you and they can see the class, and it is kept " +
  "until you delete it.";

function startView() {
  const form = { name: "", approval: "" };
  const roster = new RosterField();

  const onsubmit = async () => {
    const asked = { name: form.name, roster: await roster.names() };
    const { class: code } = await ask({ type: "open_class", ...asked }, ["class"]);
    if (form.approval) await manage(code, { kind: "settings", approval: true });
    location.hash = classHash(code);
  };

  return () => {
    const newClass = h(
      "form.card",
      { onsubmit },
      h("h2", "A new class"),
      textField("Name of the class", form, "name", { required: true, placeholder: "4b" }),
      roster.draw("Pupils (leave this empty to have them type their names)"),
      checkboxField("I let each pupil in myself", form, "approval"),
      h("div.submit", submitButton("Open the class")),
    );
    const aside = [
      card("Your classes", entryList(classEntries(), "None yet.")),
      card(
        "No devices?",
        h("p.quiet", "Make a set of tasks, and print it with its answers."),
        h("div.buttons", linkButton("Make a worksheet", "teach/set")),
      ),
    ];
    return twoColumns([h("h1", "Teach a class"), h("p", INTRODUCTION), newClass], aside);
  };
}

/** @param {string} page @returns {import("../../routes.js").View} */
export function view(page) {
  if (page === "worksheet") return worksheetView();
  if (page !== "set") return startView();

  const drawBuilder = builderView();
  return () => h("div.stack", h("h1", "Make a set of tasks"), drawBuilder());
}
