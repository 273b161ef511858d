// The WebSocket: says hello, pairs answers with requests, and comes back after any break.

import { redraw } from "./dom.js";
import { savedKey, savedPlayer, savedPlayers } from "./saved.js";

/** @typedef {Wire.ServerMessage} Message */
/** @template T @typedef {Extract<Message, { type: T }>} Of */

const SILENCE_MS = 25_000;
const PATIENCE_MS = 5000;
const SHUT_OUT = ["bad_key", "bad_token", "bad_name", "removed", "unsupported_version"];

/** An `error` from the server. */
export class Refused extends Error {}

export const link = {
  isUp: false,
  /** Set from the first `welcome` on. @type {Of<"welcome"> | null} */
  welcome: null,
  /** Why the server will not have us. @type {Of<"error"> | null} */
  refusal: null,
  /** Why we are not connected, once a try has failed. */
  trouble: "",
  /** @type {(message: Message) => void} */
  onMessage: () => {},
};

/** @type {Map<number, { text: string, once: boolean, settle: (answer: Message) => void }>} */
const unanswered = new Map();
/** @type {WebSocket | null} */
let socket = null;
let [lastId, failures, timer] = [0, 0, 0];

/**
 * Sends a request, and again after a break until it is answered; with `once`, a break drops it.
 * @template {Message["type"]} T
 * @param {Wire.ClientMessage} request @param {T[]} expected @returns {Promise<Of<T>>}
 */
export function ask(request, expected, once = false) {
  const id = ++lastId;
  const needsNonce = ["create", "organise", "chat"].includes(request.type);
  const nonce = needsNonce ? Math.floor(Math.random() * 2 ** 53) : undefined;
  const text = JSON.stringify({ ...request, id, nonce });
  return new Promise((resolve, reject) => {
    /** @param {Message} answer */
    const settle = (answer) => {
      if (expected.some((type) => type === answer.type)) resolve(/** @type {Of<T>} */ (answer));
      else
        reject(new Refused(answer.type === "error" ? answer.message : "That is something else."));
    };
    if (link.isUp || !once) unanswered.set(id, { text, once, settle });
    if (link.isUp) socket?.send(text);
  });
}

/** Connects as this tab's player. */
export function connect() {
  hangUp();
  link.refusal = null;
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onopen = () => {
    const { name, token } = savedPlayer.get() ?? {};
    const who = token ? { token } : { name };
    send({ type: "hello", version: 1, heartbeat: true, key: savedKey.get(), ...who });
  };
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => retry();
  expectWithin(2 * PATIENCE_MS);
}

/** @param {Wire.ClientMessage} request */
const send = (request) => socket?.send(JSON.stringify(request));

/** @param {number} ms */
function expectWithin(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => retry(), ms);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
  link.isUp = false;
  for (const [id, { once }] of unanswered) if (once) unanswered.delete(id);
  redraw();
}

function retry(trouble = "The server is out of reach.") {
  hangUp();
  link.trouble = trouble;
  timer = setTimeout(connect, Math.min(200 * 2 ** failures++, 4000) * (0.5 + Math.random()));
}

/** @param {Message} message */
function receive(message) {
  expectWithin(SILENCE_MS);
  if (message.type === "heartbeat") return send({ type: "ping" });
  if (message.type === "stopping") return retry("The server has stopped, with every game saved.");
  if (message.type === "error" && message.re == null) {
    if (SHUT_OUT.includes(message.code)) return shutOut(message);
    if (!link.isUp) return retry(message.message);
  }
  if (message.type === "welcome") admit(message);
  link.onMessage(message);
  unanswered.get(Number(message.re))?.settle(message);
  unanswered.delete(Number(message.re));
  redraw();
}

/** @param {Of<"welcome">} welcome */
function admit(welcome) {
  const player = { ...savedPlayer.get(), name: welcome.name, token: welcome.token };
  savedPlayer.set(player);
  const others = savedPlayers.get()?.filter(({ name }) => name !== player.name) ?? [];
  if (!player.isWall) savedPlayers.set([player, ...others]);
  // Nothing that was known as one player holds for another.
  if (link.welcome && link.welcome.token !== welcome.token) location.reload();
  Object.assign(link, { isUp: true, welcome, trouble: "" });
  failures = 0;
  for (const { text } of unanswered.values()) socket?.send(text);
}

/** @param {Of<"error">} refusal */
function shutOut(refusal) {
  hangUp();
  link.refusal = refusal;
  const player = savedPlayer.get();
  if (refusal.code !== "bad_token" || !player) return;
  savedPlayers.set(savedPlayers.get()?.filter(({ token }) => token !== player.token) ?? []);
  savedPlayer.set({ ...player, token: undefined });
  if (player.isWall) connect();
}

/** A phone that wakes may hold a socket that died in its sleep. */
function wake() {
  if (document.hidden || link.refusal) return;
  if (link.isUp) {
    send({ type: "ping" });
    expectWithin(PATIENCE_MS);
  } else if (link.trouble) connect();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
