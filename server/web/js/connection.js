// The WebSocket: says hello, pairs answers with requests, and comes back after any break.

import { redraw } from "./dom.js";
import { toast } from "./notices.js";
import { savedKey, savedPlayer, savedPlayers, savedSeek, savePlayer } from "./saved.js";

/** @typedef {Wire.ServerMessage} Message */
/**
 * The messages of one type.
 * @template T
 * @typedef {Extract<Message, { type: T }>} Of
 */
/**
 * @typedef {object} PendingRequest A request whose answer has not come yet.
 * @property {string} text
 * @property {boolean} survivesBreak Whether it is sent again on the next connection.
 * @property {(answer: Message) => void} settle
 */

/** The server sends a heartbeat every 10 seconds, so after this long the connection is dead. */
const SILENCE_MS = 25_000;
const CONNECT_TIMEOUT_MS = 10_000;
const PING_TIMEOUT_MS = 5000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 4000;
/** These take about half a minute. */
const MANY_TRIES = 12;
const MAX_REQUEST_BYTES = 64 * 1024;

/** The errors after which it is no use to connect again as the same player. */
const FINAL_ERRORS = ["bad_key", "bad_token", "bad_name", "removed", "unsupported_version"];
/** The requests that need a nonce to be safe to send twice. */
const NEEDS_NONCE = ["create", "rematch", "organise", "chat", "open_class", "assign", "pair"];

/** A request has been refused, and the message says why. */
export class Refused extends Error {
  /** @param {string} message @param {Of<"error">} [refusal] The server's, if it has refused. */
  constructor(message, refusal) {
    super(message);
    this.code = refusal?.code;
    this.game = refusal?.game;
    this.class = refusal?.class;
  }
}

export const connection = {
  isUp: false,
  /** When it last went down, by `performance.now()`. */
  lostAt: 0,
  /** The latest `welcome`, once there has been one. @type {Of<"welcome"> | null} */
  welcome: null,
  /** The address that the server has last given for invites, if any. */
  inviteAddress: "",
  /** Why the server will not let this player in. @type {Of<"error"> | null} */
  refusal: null,
  /** The name that a new player asked for and another has, until they have been told. */
  takenName: "",
  /** Why the page is not connected, once a try has failed. */
  failure: "",
  /** So many tries have failed that the server may have moved. */
  get isLongGone() {
    return failedTries >= MANY_TRIES;
  },
  /** The server's latest `notice`, until it is read or past. @type {Of<"notice"> | null} */
  notice: null,
  /** @type {(message: Message) => void} */
  onMessage: () => {},
};

/** The pending requests, by their `id`. @type {Map<number, PendingRequest>} */
const pending = new Map();
/** @type {WebSocket | null} */
let socket = null;
/** Calls off the check on the server that is under way, if there is one. */
let healthCheck = new AbortController();
/** The link code that is being tried, if any. */
let linkCode = "";
let lastId = 0;
let failedTries = 0;
/** The one timer, which either gives up on a silent connection or starts the next. */
let timer = 0;

export const newNonce = () => Math.floor(Math.random() * 2 ** 53);

/**
 * Sends a request, and again after any break until it is answered.
 * @template {Message["type"]} T
 * @param {Wire.ClientMessage} request
 * @param {T[]} expected The types that the answer may have. Any other rejects with `Refused`.
 * @returns {Promise<Of<T>>}
 */
export function ask(request, expected, { survivesBreak = true } = {}) {
  lastId += 1;
  const id = lastId;
  const needsNonce = NEEDS_NONCE.includes(request.type);
  const text = JSON.stringify({ nonce: needsNonce ? newNonce() : undefined, ...request, id });

  // The server would close the connection, and the request would be sent again for ever.
  if (new TextEncoder().encode(text).length > MAX_REQUEST_BYTES) {
    return Promise.reject(
      new Refused("That is too long to send to the server, which takes 64 KB at most."),
    );
  }

  return new Promise((resolve, reject) => {
    /** @param {Message} answer */
    const settle = (answer) => {
      if (expected.some((type) => type === answer.type)) {
        resolve(/** @type {Of<T>} */ (answer));
      } else if (answer.type === "error") {
        reject(new Refused(answer.message, answer));
      } else {
        reject(new Refused("This page cannot show that. Reload it, and try again."));
      }
    };
    if (connection.isUp || survivesBreak) pending.set(id, { text, survivesBreak, settle });
    if (connection.isUp) socket?.send(text);
  });
}

/**
 * Sends a request that matters only to this connection. After a break it is never answered.
 * @template {Message["type"]} T
 * @param {Wire.ClientMessage} request
 * @param {T[]} expected
 */
export const askOnce = (request, expected) => ask(request, expected, { survivesBreak: false });

/** Connects with a link code. If it is refused, the tab stays who it was. @param {string} code */
export function connectByLink(code) {
  linkCode = code;
  connect();
}

/** Connects as this tab's player. */
export function connect() {
  disconnect();
  connection.refusal = null;

  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onopen = sendHello;
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => reconnectLater();
  expectMessageWithin(CONNECT_TIMEOUT_MS);
}

/**
 * Connects again if the server is there. A WebSocket is no way to find that out: after each one
 * that fails, Firefox holds the next back for longer, up to a minute.
 */
async function reconnect() {
  disconnect();
  expectMessageWithin(CONNECT_TIMEOUT_MS);
  healthCheck = new AbortController();
  const { signal } = healthCheck;

  const isThere = await isServerThere(signal);
  if (signal.aborted) return;
  if (isThere) connect();
  else reconnectLater();
}

/**
 * A proxy may refuse this route or redirect it, so only a status of 500 or more, or no answer at
 * all, says that nobody serves.
 * @param {AbortSignal} signal
 */
async function isServerThere(signal) {
  // A relative address would take on any password in the page's own, which `fetch` refuses.
  const url = new URL("healthz", location.href);
  try {
    const { status } = await fetch(url, { signal, cache: "no-store", redirect: "manual" });
    return status < 500;
  } catch {
    return false;
  }
}

/** @param {Wire.ClientMessage} request */
const send = (request) => socket?.send(JSON.stringify(request));

function sendHello() {
  const { name, token, isWall } = savedPlayer.get() ?? {};
  const saved = token ? { token } : { name };
  const identity = linkCode ? { link: linkCode } : saved;
  const extras = { heartbeat: true, watchers: true, placings: true, errand: isWall };
  send({
    type: "hello",
    version: 1,
    key: passInAddress() ?? savedKey.get(),
    ...extras,
    ...identity,
  });
}

/** An invite to a server with a key has a pass, which takes the key's place. */
const passInAddress = () => new URLSearchParams(location.search).get("pass");

const dropPassFromAddress = () => history.replaceState(null, "", location.pathname + location.hash);

/** @param {number} ms */
function expectMessageWithin(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => reconnectLater(), ms);
}

function disconnect() {
  clearTimeout(timer);
  healthCheck.abort();
  if (socket) {
    socket.onopen = null;
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
  }
  socket = null;
  if (connection.isUp) connection.lostAt = performance.now();
  connection.isUp = false;

  for (const [id, request] of pending) {
    if (!request.survivesBreak) pending.delete(id);
  }
  redraw();
}

function reconnectLater(failure = "The server is out of reach.") {
  disconnect();
  connection.failure = failure;

  const delay = Math.min(FIRST_RETRY_MS * 2 ** failedTries, LONGEST_RETRY_MS);
  failedTries += 1;
  // The random part keeps a room of browsers from all coming back at once.
  timer = setTimeout(reconnect, delay * (0.5 + Math.random()));
}

/** @param {Message} message */
function receive(message) {
  expectMessageWithin(SILENCE_MS);
  const isUnaskedError = message.type === "error" && message.re == null;

  if (message.type === "heartbeat") {
    send({ type: "ping" });
  } else if (message.type === "stopping") {
    reconnectLater("The server has stopped, with every game saved.");
  } else if (isUnaskedError && message.code === "bad_key" && passInAddress() !== null) {
    dropPassFromAddress();
    connect();
  } else if (isUnaskedError && linkCode && message.code !== "bad_key") {
    handleRefusedLink(message);
  } else if (message.type === "welcome" && isAnotherPlayer(message)) {
    startAfresh(message);
  } else if (isUnaskedError && FINAL_ERRORS.includes(message.code)) {
    handleRefusal(message);
  } else if (isUnaskedError && (!connection.isUp || message.code === "limit_reached")) {
    reconnectLater(message.message);
  } else {
    deliver(message);
  }
}

/** @param {Message} message */
function deliver(message) {
  if (message.type === "welcome") handleWelcome(message);
  if (message.type === "welcome" || message.type === "address") {
    connection.inviteAddress = message.address ?? "";
  }
  if (message.type === "renamed") saveName(message.name);
  if (message.type === "notice") connection.notice = message;
  const isProgress = message.type === "moved" || message.type === "ended";
  if (isProgress && message.game === connection.notice?.game) connection.notice = null;
  connection.onMessage(message);

  const id = Number(message.re);
  pending.get(id)?.settle(message);
  pending.delete(id);
  redraw();
}

/** @param {Of<"welcome">} welcome */
const isAnotherPlayer = ({ token }) => connection.welcome && connection.welcome.token !== token;

/** Nothing that was known as one player holds for another. @param {Of<"welcome">} welcome */
function startAfresh(welcome) {
  disconnect();
  connection.welcome = welcome;
  saveName(welcome.name);
  savedSeek.set(null);
  if (["#link", "#you"].includes(location.hash)) history.replaceState(null, "", "#");
  location.reload();
}

/** @param {Of<"welcome">} welcome */
function handleWelcome(welcome) {
  linkCode = "";
  if (passInAddress() !== null) {
    savedKey.set(passInAddress());
    dropPassFromAddress();
  }
  connection.welcome = welcome;
  saveName(welcome.name, savedPlayer.get());

  connection.isUp = true;
  connection.takenName ||= welcome.taken ?? "";
  connection.failure = "";
  failedTries = 0;
  for (const { text } of pending.values()) socket?.send(text);
}

/**
 * Saves the player whom the server has welcomed, under their present name.
 * @param {string} name
 * @param {import("./saved.js").Player | null} [kept] What else is known of them, and still holds.
 */
function saveName(name, kept = null) {
  if (!connection.welcome) return;
  if (connection.welcome.name !== name) connection.takenName = "";
  connection.welcome.name = name;
  savePlayer({ ...kept, name, token: connection.welcome.token });
}

/** @param {Of<"error">} refusal */
function handleRefusal(refusal) {
  disconnect();
  connection.refusal = refusal;

  const player = savedPlayer.get();
  if (refusal.code !== "bad_token" || !player) return;
  // A removed player keeps their token, and so is told again each time that they come back.
  if (refusal.removed && !player.isWall) return;

  savedPlayers.set(savedPlayers.get()?.filter(({ token }) => token !== player.token) ?? []);
  savedPlayer.set(player.isNameless ? { isNameless: true } : { ...player, token: undefined });
  if (player.isWall || player.isNameless) connect();
}

/** @param {Of<"error">} refusal */
function handleRefusedLink(refusal) {
  linkCode = "";
  if (savedPlayer.get()?.token) {
    toast(refusal.message);
    connect();
  } else {
    savedPlayer.set(null);
    handleRefusal(refusal);
  }
}

/** A phone that wakes may hold a socket that died in its sleep. */
function checkConnection() {
  if (document.hidden || connection.refusal) return;
  if (connection.isUp) {
    send({ type: "ping" });
    expectMessageWithin(PING_TIMEOUT_MS);
  } else if (connection.failure) {
    reconnect();
  }
}

document.addEventListener("visibilitychange", checkConnection);
addEventListener("online", checkConnection);
addEventListener("offline", checkConnection);
