// Starts the page: draws the current view, and follows the address.

// This comes first, so that every other module can count on what it adds.
import "./older-browsers.js";

import { forgetAnswers } from "./answers.js";
import { measureBoards } from "./board-sizes.js";
import { isPaused } from "./classes.js";
import { readCode } from "./codes.js";
import { connect, connection, Refused } from "./connection.js";
import { drawWith, h, patch, redraw } from "./dom.js";
import { forgetKeys } from "./keys.js";
import { tellNews } from "./news.js";
import { toast, toasts } from "./notices.js";
import { banners } from "./parts/banners.js";
import { useLinkCode } from "./parts/link-form.js";
import { masthead } from "./parts/masthead.js";
import { currentRoute } from "./routes.js";
import { reloadSignedOut, savedPlayer } from "./saved.js";
import { awaitsPlayer, ownGames, store } from "./store.js";
import { updateSubscriptions } from "./subscriptions.js";
import { guardAgainstDoubleTaps } from "./taps.js";
import { handleMessage } from "./updates.js";
import { enterClassAtOnce, signInView } from "./views/sign-in.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const signIn = signInView();
let route = currentRoute();

/** The wall needs no name. Whoever leaves it for another view is asked for theirs. */
function updateWallPlayer() {
  const player = savedPlayer.get();
  if (route.name !== "wall" && player?.isWall) {
    reloadSignedOut();
  } else if (route.name === "wall" && !player) {
    savedPlayer.set({ name: "wall", isWall: true });
    connect();
  }
}

/** A scanned link code needs no tap. */
function useLinkInAddress() {
  const code = route.name === "link" && readCode(route.hash.split("/")[1] ?? "").code;
  // A wall reloads first, as it does for any other view.
  if (code && !savedPlayer.get()?.isWall) useLinkCode(code);
}

/** The notices, at the foot of the screen. @param {Parameters<typeof banners>[0]} shownCode */
const dock = (shownCode) => h("div.dock", toasts(), banners(shownCode));

/** The styles keep room for the dock, so that it covers no control. */
function measureDock() {
  const height = page.querySelector(".dock")?.clientHeight ?? 0;
  document.documentElement.style.setProperty("--dock", `${height}px`);
}

function measurePage() {
  measureDock();
  measureBoards();
}

/** The page before the server has let the player in. @param {import("./dom.js").Child} content */
const signedOutPage = (content) => [
  masthead(null),
  h("main", { key: "sign-in", tabindex: -1 }, content),
  dock(null),
];

const pauseScreen = () =>
  h(
    "div.paused",
    { role: "alert" },
    h("h1", "Look up, and listen"),
    h("p.lead", "Your teacher has paused the class."),
  );

function signedInPage() {
  const isProjected = route.name === "wall" || route.name === "projector";
  const content = isPaused() ? pauseScreen() : route.view();
  return [
    !isProjected && masthead(route.name),
    h("main", { key: route.hash, tabindex: -1, class: isProjected && "wall" }, content),
    dock(isProjected ? null : route.code),
  ];
}

function wholePage() {
  if (!savedPlayer.get() || connection.refusal) return signedOutPage(signIn(route));
  if (!connection.welcome) return signedOutPage(h("h1.waiting", "Connecting…"));
  return signedInPage();
}

function draw() {
  const focused = document.activeElement;
  forgetKeys();
  patch(page, wholePage());
  measurePage();
  updateSubscriptions();
  updateTitle();

  // The keyboard must not be left on something that has gone.
  if (focused && !focused.isConnected) {
    const next = page.querySelector("[data-cursor]") ?? page.querySelector("main");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

function updateTitle() {
  const isOnTurn = ownGames().some(awaitsPlayer);
  const call = isOnTurn ? "● Your move" : store.offers.size > 0 && "● Will you play?";
  const parts = [!connection.refusal && call, page.querySelector("h1")?.textContent, "Nimatron"];
  const title = parts.filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}

addEventListener("hashchange", () => {
  store.gameToEndFirst = null;
  route = currentRoute();
  forgetAnswers();
  useLinkInAddress();
  updateWallPlayer();
  enterClassAtOnce(route);
  scrollTo(0, 0);
  redraw();
  queueMicrotask(() => page.querySelector("main")?.focus({ preventScroll: true }));
});

/** A refusal to give help names the game that forbids it. @param {Refused} refusal */
function showRefusal({ code, message, game }) {
  if (code === "disabled" && game && game !== route.code) {
    store.gameToEndFirst = { code: game, why: message };
    redraw();
  } else {
    toast(message);
  }
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  showRefusal(event.reason);
});

connection.onMessage = handleMessage;
tellNews(() => route.code);
// Whatever went wrong with the last try at a form is past.
addEventListener("submit", () => toast(""), { capture: true });
addEventListener("resize", measurePage);
addEventListener("toggle", measurePage, { capture: true });
guardAgainstDoubleTaps();
if (savedPlayer.get()) connect();
useLinkInAddress();
updateWallPlayer();
enterClassAtOnce(route);
drawWith(draw);
