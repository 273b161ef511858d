// Picks the view that the address names.

import { lazyView, styled } from "./lazy.js";
import { teaches } from "./store.js";
import { accountView, linkView } from "./views/account.js";
import { codeView } from "./views/code.js";
import { courseView } from "./views/course.js";
import { historyView, tournamentGamesView } from "./views/history.js";
import { homeView } from "./views/home.js";
import { lessonView } from "./views/lesson.js";
import { challengeView, profileView } from "./views/profile.js";
import { quizView } from "./views/quiz.js";
import { reviewView } from "./views/review.js";

/**
 * A view is a function that draws it, and holds its state.
 * @typedef {() => import("./dom.js").Child} View
 */
/**
 * @typedef {object} Route
 * @property {string} hash The whole of the address after the page's own.
 * @property {string} name The part of that before any slash.
 * @property {string} code The game, tournament or class on show, if there is one.
 * @property {View} view
 */

/**
 * What makes each view from the parts after the slashes.
 * @type {Record<string, (rest: string, tab: string) => View>}
 */
const VIEWS = {
  "": homeView,
  learn: (step) => (step ? lessonView(step) : courseView()),
  analysis: (link) =>
    lazyView(styled(import("./views/analysis.js"), "tabulations"), ({ view }) => view(link)),
  quiz: quizView,
  history: historyView,
  games: tournamentGamesView,
  ratings: () => lazyView(import("./views/ratings.js"), ({ view }) => view),
  organise: (code) =>
    lazyView(import("./views/tournament/organise.js"), ({ view }) => view(code.toUpperCase())),
  tournaments: () => lazyView(import("./views/tournament/list.js"), ({ view }) => view()),
  review: reviewView,
  wall: (code) =>
    lazyView(styled(import("./views/wall/wall.js"), "wall"), ({ view }) =>
      view(code.toUpperCase()),
    ),
  you: accountView,
  link: linkView,
  player: profileView,
  challenge: challengeView,
  class: classView,
  teach: (page) =>
    lazyView(styled(import("./views/teach/home.js"), "class"), (teach) => teach.view(page)),
  projector: (code) =>
    lazyView(styled(import("./views/teach/projector.js"), "wall", "class"), (teach) =>
      teach.view(code.toUpperCase()),
    ),
};

/**
 * Whether the player teaches the class is known only after their welcome.
 * @param {string} typedCode
 * @param {string} tab
 * @returns {View}
 */
function classView(typedCode, tab) {
  const code = typedCode.toUpperCase();
  /** @type {View | undefined} */
  let view;
  return () => {
    view ??= teaches(code)
      ? lazyView(styled(import("./views/teach/class.js"), "class"), (teach) =>
          teach.view(code, tab),
        )
      : lazyView(styled(import("./views/pupil/class.js"), "class"), (pupil) => pupil.view(code));
    return view();
  };
}

/** An address that names no view is the code of a game, a tournament or a class. @returns {Route} */
export function currentRoute() {
  const { hash } = location;
  const [first, rest = "", tab = ""] = hash.slice(1).split("/");
  const name = rest ? first.toLowerCase() : first;
  if (Object.hasOwn(VIEWS, name)) {
    const code = name === "class" ? rest.toUpperCase() : "";
    return { hash, name, code, view: VIEWS[name](rest, tab) };
  }

  const isWatching = name === "watch";
  const code = (isWatching ? rest : name).toUpperCase();
  return { hash, name, code, view: codeView(code, { takesSeat: !isWatching }) };
}
