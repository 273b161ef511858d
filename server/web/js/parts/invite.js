// An invite: a link, its QR code, and a code to read aloud.

import { connection } from "../connection.js";
import { h } from "../dom.js";
import { toast } from "../notices.js";
import { button } from "./controls.js";

const DEFAULT_PORT = 7357;

/** The page's address for other people. `localhost` would send them to their own machine. */
function pageUrl() {
  // The host may have given `host`, `host:port` or a whole URL, of the page or of its WebSocket.
  const address = connection.inviteAddress;
  const [, scheme = "", rest = ""] = address.match(/^(?:(\w+):\/\/)?(.*?)(?:\/ws)?\/?$/) ?? [];
  const isWebUrl = /^(http|ws)/i.test(scheme);
  const isOnHostsMachine = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

  const prefersHostsAddress = address && (isOnHostsMachine || isWebUrl);
  if (!prefersHostsAddress) return new URL(".", location.href).href;

  const protocol = /s$/i.test(scheme) ? "https" : "http";
  const port = isWebUrl || /:\d+$/.test(rest) ? "" : `:${DEFAULT_PORT}`;
  return `${protocol}://${rest}${port}/`;
}

/** @param {string} code It is empty for the lobby. */
export function inviteUrl(code) {
  const pass = connection.welcome?.pass;
  return pageUrl() + (pass ? `?pass=${pass}` : "") + (code && `#${code}`);
}

/** An invite as it is read off a screen and typed, which has no pass. @param {string} code */
export const shortUrl = (code) => (pageUrl() + (code && `#${code}`)).replace(/^http:\/\/|\/$/g, "");

/** @param {string} code */
export const qrCode = (code) =>
  h("img.qr", {
    src: `qr.svg?${encodeURIComponent(inviteUrl(code))}`,
    alt: `QR code of ${shortUrl(code)}`,
  });

/** The clipboard's own API is missing from pages served over plain HTTP, so this does without. */
function copyLink() {
  const input = /** @type {HTMLInputElement} */ (document.getElementById("invite"));
  input.select();
  const isCopied = document.execCommand("copy");
  toast(isCopied ? "The link is copied." : "The link is selected: copy it.");
}

/** The link to a view, with a button that copies it. @param {string} hash @param {string} label */
export function copyField(hash, label) {
  const input = h("input", {
    id: "invite",
    readonly: true,
    value: inviteUrl(hash),
    "aria-label": label,
  });
  return h("div.inline", input, button("Copy", copyLink));
}

/** @param {string} code */
export function invite(code) {
  return h(
    "section.card.invite",
    h("h2", "Invite"),
    qrCode(code),
    h("p", "Scan it, send the link, or give the code ", h("b.code", code)),
    copyField(code, "Invite link"),
  );
}
