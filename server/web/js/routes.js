// Picks the view that the address names.

import { lazyClassView, lazyView } from "./lazy.js";
import { teaches } from "./store.js";
import { accountView, linkView } from "./views/account.js";
import { analysisView } from "./views/analysis.js";
import { codeView } from "./views/code.js";
import { courseView } from "./views/course.js";
import { historyView } from "./views/history.js";
import { homeView } from "./views/home.js";
import { lessonView } from "./views/lesson.js";
import { challengeView, profileView } from "./views/profile.js";
import { quizView } from "./views/quiz.js";
import { ratingsView } from "./views/ratings.js";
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
  analysis: analysisView,
  quiz: quizView,
  history: historyView,
  ratings: ratingsView,
  organise: () => lazyView(import("./views/organise.js"), ({ organiseView }) => organiseView()),
  review: reviewView,
  wall: (code) => lazyView(import("./views/wall.js"), ({ wallView }) => wallView(code)),
  you: accountView,
  link: linkView,
  player: profileView,
  challenge: challengeView,
  class: classView,
  teach: (page) => lazyClassView(import("./views/teach/home.js"), (teach) => teach.view(page)),
  projector: (code) =>
    lazyClassView(import("./views/teach/projector.js"), (teach) => teach.view(code.toUpperCase())),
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
      ? lazyClassView(import("./views/teach/class.js"), (teach) => teach.view(code, tab))
      : lazyClassView(import("./views/pupil/class.js"), (pupil) => pupil.view(code));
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
