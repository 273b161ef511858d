// An invite: a link, its QR code, and a code to read aloud.

import { h } from "../dom.js";
import { link } from "../connection.js";
import { toast } from "../notices.js";
import { button } from "./controls.js";

/** The page's address for other people. `localhost` would send them to their own machine. */
function pageUrl() {
  const address = link.welcome?.address ?? "";
  const [, scheme = "", rest = ""] = address.match(/^(?:(\w+):\/\/)?(.*?)(?:\/ws)?\/?$/) ?? [];
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const isWeb = /^(http|ws)/i.test(scheme);
  if (!address || !(isLocal || isWeb)) return new URL(".", location.href).href;
  const port = isWeb || /:\d+$/.test(rest) ? "" : ":7357";
  return `${/s$/i.test(scheme) ? "https" : "http"}://${rest}${port}/`;
}

/** @param {string} code None, for the lobby. */
export const inviteUrl = (code) => pageUrl() + (code && `#${code}`);

/** @param {string} code */
export const qrCode = (code) =>
  h("img.qr", {
    src: `qr.svg?${encodeURIComponent(inviteUrl(code))}`,
    alt: `QR code of ${inviteUrl(code)}`,
  });

/** @param {string} code */
export function invite(code) {
  // The clipboard's own API is missing from pages served over plain HTTP.
  const copy = () => {
    /** @type {HTMLInputElement} */ (document.getElementById("invite")).select();
    toast(document.execCommand("copy") ? "The link is copied." : "The link is selected: copy it.");
  };
  return h(
    "section.card.invite",
    h("h2", "Invite"),
    qrCode(code),
    h("p", "Scan it, send the link, or give the code ", h("b.code", code)),
    h(
      "div.inline",
      h("input", {
        id: "invite",
        readonly: true,
        value: inviteUrl(code),
        "aria-label": "Invite link",
      }),
      button("Copy", copy),
    ),
  );
}
