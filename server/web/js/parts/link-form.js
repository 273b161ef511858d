// The field for a link code, with which this browser becomes a player from another device.

import { readCode } from "../codes.js";
import { connectByLink } from "../connection.js";
import { h } from "../dom.js";
import { submitButton } from "./controls.js";
import { codeField } from "./fields.js";

const WHERE_FROM =
  "This page does not know you on a new device, or at a new address. Where you are still signed " +
  "in, make a link code under “Your name and devices”. Or ask the host for one.";

/** Signs in with a link code, and leaves no address that would use it again. @param {string} code */
export function useLinkCode(code) {
  if (/^#link\//i.test(location.hash)) location.replace("#");
  connectByLink(code);
}

/** @param {import("./fields.js").Form} form */
export const linkForm = (form) =>
  h(
    "form.stack",
    { onsubmit: () => useLinkCode(readCode(form.link).code) },
    h("p.quiet", WHERE_FROM),
    h(
      "div.inline",
      codeField("Link code", form, "link"),
      submitButton("Use it", { primary: false }),
    ),
  );
