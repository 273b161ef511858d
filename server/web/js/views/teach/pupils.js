// Who is in a class, how they get in, and what they may do.

import { classHash } from "../../codes.js";
import { h } from "../../dom.js";
import { button, Confirmation, card, submitButton, twoColumns } from "../../parts/controls.js";
import { checkbox, radioField, textField, typedText } from "../../parts/fields.js";
import { copyField, qrCode, shortUrl } from "../../parts/invite.js";
import { manage } from "./requests.js";
import { RosterField } from "./roster-field.js";

/** @import { Class } from "../../store.js" */

/** @type {import("../../parts/fields.js").Option[]} */
const HELP_CHOICES = [
  ["never", "Never"],
  ["between_tasks", "If no task is open"],
  ["always", "Always"],
];

/** The QR code, and the same for those who type. @param {string} code */
export const wayIn = (code) => [
  qrCode(classHash(code)),
  h("p", "Scan it, or open ", h("b", shortUrl("")), " and type the code ", h("b.code", code)),
];

/** @param {Class} known */
function settingsCard({ class: code, settings }) {
  /** @param {Wire.SettingChanges} changes */
  const change = (changes) => manage(code, { kind: "settings", ...changes });
  const onchange = (/** @type {Event} */ event) =>
    change({ help: /** @type {Wire.Help} */ (typedText(event)) });

  return card(
    "Rules of the class",
    h(
      "div.toggles",
      checkbox("I let each pupil in myself", settings.approval, (approval) => change({ approval })),
      checkbox("Locked: nobody new can join", settings.locked, (locked) => change({ locked })),
      checkbox("Pupils may chat in their games", settings.chat, (chat) => change({ chat })),
    ),
    h(
      "div",
      { onchange },
      radioField("Pupils may have hints", { help: settings.help }, "help", HELP_CHOICES),
    ),
  );
}

/** @param {Wire.Pupil} pupil */
function presence({ claimed, connected }) {
  if (connected) return "here";
  return claimed ? "away" : "not in";
}

class Pupils {
  #confirmation = new Confirmation();
  #roster = new RosterField();
  #form = { name: "" };
  /** The number of the pupil who is being edited. @type {number | undefined} */
  #chosen;

  /** @param {Class} known */
  draw(known) {
    const { class: code, pupils } = known;
    const items = pupils.map((pupil) => this.#item(code, pupil));
    const main = [
      card(
        "Pupils",
        h(
          "p.quiet",
          items.length > 0 ? "Tap a name to change it." : "Their names appear here as they join.",
        ),
        h("ul.names", items),
      ),
      settingsCard(known),
      this.#addForm(code),
      this.#endCard(known),
    ];
    const invite = h(
      "section.card.invite",
      h("h2", "Join"),
      wayIn(code),
      copyField(classHash(code), "Link to the class"),
    );
    return twoColumns(main, invite);
  }

  /** @param {string} code @param {Wire.Pupil} pupil */
  #item(code, pupil) {
    if (pupil.pupil === this.#chosen) {
      return h("li.editing", { key: "editing" }, this.#editor(code, pupil));
    }

    const onclick = () => {
      this.#chosen = pupil.pupil;
      this.#form.name = pupil.name;
      this.#confirmation = new Confirmation();
    };
    const label = [h("bdi", pupil.name), " ", h("small", presence(pupil))];
    return h("li", h("button.button", { class: pupil.connected && "here", onclick }, label));
  }

  /** @param {string} code @param {Wire.Pupil} pupil */
  #editor(code, { pupil, name, claimed }) {
    const close = () => {
      this.#chosen = undefined;
    };
    /** @param {Wire.ClassChange} change */
    const apply = (change) => manage(code, change).then(close);

    const field = textField(`Name of ${name}`, this.#form, "name", {
      required: true,
      "data-cursor": true,
    });
    return h(
      "form.card",
      { onsubmit: () => apply({ kind: "rename", pupil, name: this.#form.name }) },
      h("div.inline", field, submitButton("Rename")),
      h(
        "div.buttons",
        claimed && button("Free the name", () => apply({ kind: "release", pupils: [pupil] })),
        this.#confirmation.button("Delete this pupil", () => apply({ kind: "remove", pupil })),
        button("Close", close),
      ),
      h(
        "p.quiet",
        "A freed name keeps its answers, and can be chosen again. Deleting erases the name and its answers.",
      ),
    );
  }

  /** @param {string} code */
  #addForm(code) {
    const onsubmit = async () => {
      const names = await this.#roster.names();
      if (names.length > 0) await manage(code, { kind: "add", names });
      this.#roster.clear();
    };
    return h(
      "details.card",
      h("summary", "Add names"),
      h(
        "form.stack",
        { onsubmit },
        this.#roster.draw("Names to add"),
        h("p.quiet", "From then on, pupils choose their name from the list."),
        h("div.buttons", submitButton("Add them")),
      ),
    );
  }

  /** @param {Class} known */
  #endCard({ class: code, pupils }) {
    const freeAll = () =>
      manage(code, { kind: "release", pupils: pupils.map(({ pupil }) => pupil) });
    const remove = async () => {
      await manage(code, { kind: "delete" });
      location.hash = "teach";
    };
    return card(
      "After the lesson",
      h(
        "p.quiet",
        "If the tablets are shared, free every name. Next time, each pupil taps theirs on any tablet.",
      ),
      this.#confirmation.button("Free every name", freeAll),
      h("p.quiet", "Deleting the class erases its names, answers, games and chat for good."),
      this.#confirmation.button("Delete the class", remove),
    );
  }
}

/** @returns {import("./class.js").Tab} */
export function pupilsView() {
  const pupils = new Pupils();
  return (known) => pupils.draw(known);
}
