// Picks the view that the address names, and draws it.

import { forgetAnswers } from "./answers.js";
import { drawWith, h, patch, redraw } from "./dom.js";
import { connect, link, Refused } from "./connection.js";
import { announce, toast, toasts } from "./notices.js";
import { banners, masthead } from "./parts/frame.js";
import { savedPlayer } from "./saved.js";
import { isPressing, ownGames, store, subscribe } from "./store.js";
import { codeView } from "./views/code.js";
import { doorView } from "./views/sign-in.js";
import { historyView } from "./views/history.js";
import { homeView } from "./views/home.js";
import { lessonView } from "./views/lesson.js";
import { organiseView } from "./views/organise.js";
import { quizView } from "./views/quiz.js";
import { ratingsView } from "./views/ratings.js";
import { reviewView } from "./views/review.js";
import { wallView } from "./views/wall.js";
import { boardText, headline, lastText, latest } from "./words.js";

/** Each makes a function that draws it. Any other address is the code of a game or tournament.
 * @type {[string, (rest: string) => () => import("./dom.js").Kid][]} */
const VIEWS = [
  ["", homeView],
  ["learn", lessonView],
  ["quiz", quizView],
  ["history", historyView],
  ["ratings", ratingsView],
  ["organise", organiseView],
  ["review", reviewView],
  ["wall", wallView],
  ["watch", (code) => codeView(code.toUpperCase(), false)],
];

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const door = doorView();

function route() {
  const [name, rest = ""] = location.hash.slice(1).split("/");
  const [, make] = VIEWS.find(([known]) => known === name) ?? [];
  const view = make ? make(rest) : codeView(name.toUpperCase(), true);
  const code = name === "watch" ? rest : make ? "" : name;
  return { name, view, code: code.toUpperCase(), key: location.hash };
}

let here = route();

/** The wall needs no name. Whoever leaves it for another view is asked for theirs. */
function seatWall() {
  if (here.name !== "wall" && savedPlayer.get()?.isWall) {
    savedPlayer.set(null);
    location.reload();
  } else if (here.name === "wall" && !savedPlayer.get()) {
    savedPlayer.set({ name: "wall", isWall: true });
    connect();
  }
}

function draw() {
  const focused = document.activeElement;
  const isOut = !savedPlayer.get() || link.refusal;
  const isIn = !isOut && link.welcome;
  const isWall = isIn && here.name === "wall";
  const content = isIn ? here.view() : isOut ? door() : h("h1.waiting", "Connecting…");
  patch(page, [
    !isWall && masthead(isIn ? here.name : null),
    banners(isIn && !isWall ? here.code : null),
    h("main", { key: isIn ? here.key : "door", tabindex: -1, class: isWall && "wall" }, content),
    toasts(),
  ]);
  subscribe();
  // The keyboard must not be left on something that has gone.
  if (focused && !focused.isConnected) {
    const next = page.querySelector("[data-cursor]") ?? page.querySelector("main");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
  const isDue = ownGames().some((game) => game.turn === game.you);
  const title = [isDue && "● Your move", page.querySelector("h1")?.textContent, "Nimatron"];
  const text = title.filter(Boolean).join(" · ");
  if (document.title !== text) document.title = text;
}

store.onStart = (game) => {
  const shown = store.games.get(here.code);
  const isBusy =
    shown !== game && shown?.status === "playing" && shown.you != null && isPressing(shown);
  announce(`${game.title} has begun: ${game.goal}. ${boardText(game.position)} ${headline(game)}.`);
  if (isBusy) return;
  if (shown?.result && shown.rated && shown.you != null) {
    toast(`${latest(shown)} ${headline(shown)} that game. Here is the next.`);
  }
  location.hash = game.game;
};

store.onNews = (game, moved) => {
  if (game.game !== here.code) {
    if (!moved && game.you != null) toast(`${game.title}: ${latest(game)} ${headline(game)}.`);
    return;
  }
  if (moved) announce(`${lastText(game)} ${boardText(game.position)} ${headline(game)}`);
  else announce(`${game.result?.reason === "no_moves" ? "" : latest(game)} ${headline(game)}.`);
};

// On a phone, the chat is far below the board.
store.onSaid = ({ name, text }) => {
  const top = page.querySelector(".talk")?.getBoundingClientRect().top;
  if (top && top > innerHeight && name !== link.welcome?.name) toast(`${name}: ${text}`);
};

addEventListener("hashchange", () => {
  here = route();
  forgetAnswers();
  seatWall();
  scrollTo(0, 0);
  redraw();
  queueMicrotask(() => page.querySelector("main")?.focus({ preventScroll: true }));
});

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  toast(event.reason.message);
});

if (savedPlayer.get()) connect();
seatWall();
drawWith(draw);
