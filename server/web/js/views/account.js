// The player's own name, devices and settings.

import { ask, connection } from "../connection.js";
import { h, redraw } from "../dom.js";
import { toast } from "../notices.js";
import { button, Confirmation, card, placeholder, submitButton } from "../parts/controls.js";
import { checkbox, textField } from "../parts/fields.js";
import { inviteUrl, qrCode } from "../parts/invite.js";
import { linkForm } from "../parts/link-form.js";
import { spanText } from "../words.js";

const LINK_TITLE = "Have you played here before?";

/** @param {import("../parts/fields.js").Form} form */
function nameCard(form) {
  const onsubmit = async () => {
    const { name } = await ask({ type: "rename", name: form.name }, ["renamed"]);
    toast(`You are now ${name}.`);
  };
  const field = textField("Your name", form, "name", { required: true, autocapitalize: "off" });
  return h(
    "form.card",
    { onsubmit },
    h("div.inline", field, submitButton("Change", { primary: false })),
    h("p.quiet", "Your games and your rating stay with you."),
  );
}

/** @param {Wire.Link} link */
const linkCode = ({ code, valid_ms }) =>
  h(
    "div.stack.invite",
    h("p", "Your link code is ", h("b.code", code)),
    h(
      "p.quiet",
      `It works once, within ${spanText(valid_ms)}. `,
      "Whoever uses it becomes you, so show it to nobody else.",
    ),
    qrCode(`link/${code}`),
    h(
      "p",
      "On your other device, scan this, or open ",
      h("b", inviteUrl("")),
      " and type the code.",
    ),
  );

class AccountView {
  #form = { name: connection.welcome?.name ?? "", link: "" };
  #confirmation = new Confirmation();
  /** @type {Wire.Account | undefined} */
  #account;
  /** The link code on show. @type {Wire.Link | undefined} */
  #link;

  /** @param {Wire.ClientMessage} request */
  async update(request) {
    this.#account = await ask(request, ["account"]);
    this.#link = undefined;
    this.#form.name ||= connection.welcome?.name ?? "";
  }

  draw() {
    if (!this.#account) return placeholder();
    const setChallenges = (/** @type {boolean} */ challenges) =>
      this.update({ type: "account", challenges });

    return h(
      "div.narrow",
      h("h1", "Your name and devices"),
      nameCard(this.#form),
      card("Your devices", this.#devices(this.#account)),
      card(
        "Challenges",
        checkbox("Others may challenge me", this.#account.challenges, setChallenges),
      ),
      card(LINK_TITLE, linkForm(this.#form)),
    );
  }

  /** @param {Wire.Account} account */
  #devices({ devices }) {
    const done = () => this.update({ type: "account" });
    if (this.#link) return [linkCode(this.#link), button("Done", done)];

    const makeLink = async () => {
      this.#link = await ask({ type: "link" }, ["link"]);
    };
    const signOutOthers = () => this.update({ type: "sign_out_others" });
    const count = `You are signed in on ${devices} devices, this one included.`;
    return [
      h("p", devices === 1 ? "This is your only device." : count),
      h(
        "div.buttons",
        button("Make a link code", makeLink, { primary: true }),
        devices > 1 && this.#confirmation.button("Sign the others out", signOutOthers),
      ),
    ];
  }
}

export function accountView() {
  const view = new AccountView();
  view.update({ type: "account" }).then(redraw);
  return () => view.draw();
}

/** Asks for a link code. An address that holds one is dealt with before any view is drawn. */
export function linkView() {
  const form = { link: "" };
  return () => h("div.narrow", h("h1", LINK_TITLE), h("div.card", linkForm(form)));
}
