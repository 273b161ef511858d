// Applies the server's messages about classes to the store.

import { forgetAnswers } from "./answers.js";
import { askOnce } from "./connection.js";
import { savedPlayer, savedValue, savePlayer } from "./saved.js";
import { attendedClasses, store } from "./store.js";

/** @import { Message, Of } from "./connection.js" */
/** @import { Class } from "./store.js" */

/** What to call when something happens that a pupil should be shown. */
export const classListeners = {
  /** The teacher has set work for now. @type {(code: string) => void} */
  onSet: () => {},
  /** Their games there are about to be forgotten. @type {(code: string) => void} */
  onLeft: () => {},
};

/**
 * The name that a player waits to be let in under. The server forgets that when they go away.
 * @type {import("./saved.js").Saved<{ player?: string, class: string, name: string }>}
 */
const savedApplication = savedValue("sessionStorage", "application");

/** @param {Message} message */
export function applyToClasses(message) {
  if (message.type === "welcome") return resume(message.classes ?? []);
  if (message.type === "class") return applyClass(message);
  if (message.type === "left_class") return leave(message.class, message.text);

  for (const known of store.classes.values()) {
    known.markbook?.apply(message);
    if (known.role === "pupil" && "class" in message && message.class === known.class) {
      applyToPupil(known, message);
    }
  }
}

/** Catches up after a break or a reload. @param {Wire.ClassListing[]} listings */
function resume(listings) {
  const isListed = (/** @type {string} */ code) => listings.some((one) => one.class === code);
  for (const [code, known] of store.classes) {
    known.markbook = undefined;
    if (!isListed(code) && known.role !== "applicant") {
      leave(code, "You are no longer in this class.");
    }
  }

  const waiting = savedApplication.get();
  if (waiting && waiting.player === savedPlayer.get()?.name && !isListed(waiting.class)) {
    const { class: game, name } = waiting;
    const again = askOnce({ type: "join", game, as: name, reclaim: true }, ["class"]);
    again.catch((refused) => leave(game, refused.message));
  }

  const pupil = savedPlayer.get()?.pupil;
  if (pupil && !isListed(pupil.class)) savePupil(undefined);
  store.ownClasses = new Map(listings.map((listing) => [listing.class, listing]));
  for (const { class: game, role } of listings) {
    if (role === "pupil") askOnce({ type: "watch", game }, ["class"]);
  }
}

/** @param {Of<"class">} message */
function applyClass(message) {
  const { class: code, name, role, you, pupils } = message;
  const before = store.classes.get(code);
  const hasLostPupil = pupils.length < (before?.pupils.length ?? 0);
  /** @type {Class} */
  const known = {
    ...message,
    tasks: before?.tasks ?? new Map(),
    arriving: role === "pupil" ? new Map() : undefined,
    markbook: hasLostPupil ? undefined : before?.markbook,
  };

  store.classes.set(code, known);
  store.ownClasses.set(code, { class: code, name, role });
  store.whyLeft.delete(code);
  finishArrival(known);
  if (role === "pupil" && you) savePupil({ class: code, className: name, name: you });
  if (role === "applicant" && you) {
    savedApplication.set({ player: savedPlayer.get()?.name, class: code, name: you });
  } else {
    forgetApplication(code);
  }
}

/** @param {string} code */
function forgetApplication(code) {
  if (savedApplication.get()?.class === code) savedApplication.set(null);
}

/** @param {Class} known */
function finishArrival(known) {
  if (!known.arriving || known.arriving.size < known.open_tasks) return;
  known.tasks = known.arriving;
  known.arriving = undefined;
}

/** @param {Class} known @param {Message} message */
function applyToPupil(known, message) {
  const tasks = known.arriving ?? known.tasks;
  if (message.type === "class_settings") {
    known.settings = message.settings;
  } else if (message.type === "task") {
    const beginsSet = !known.arriving && message.task === message.set;
    tasks.set(message.task, message);
    if (beginsSet && !message.homework) classListeners.onSet(known.class);
  } else if (message.type === "tasks_closed") {
    for (const number of message.tasks) tasks.delete(number);
    known.open_tasks -= message.tasks.length;
  } else if (message.type === "answered") {
    const task = tasks.get(message.task);
    if (task) task.progress = message.progress;
  }
  finishArrival(known);
}

/** @param {string} code @param {string} why */
function leave(code, why) {
  classListeners.onLeft(code);
  store.classes.delete(code);
  store.ownClasses.delete(code);
  store.whyLeft.set(code, why);
  forgetApplication(code);
  for (const rooms of [store.games, store.tournaments]) {
    for (const [room, { class: owner }] of rooms) {
      if (owner === code) rooms.delete(room);
    }
  }
  if (savedPlayer.get()?.pupil?.class === code) savePupil(undefined);
  forgetAnswers();
}

/** @param {import("./saved.js").Player["pupil"]} pupil */
function savePupil(pupil) {
  const player = savedPlayer.get();
  if (player?.isNameless) savePlayer({ ...player, pupil });
}

/** Whether a teacher has paused the player's screen. */
export const isPaused = () => attendedClasses().some(({ settings }) => settings.paused);

/** Whether it is no use to offer the coach, because the server would refuse. */
export const isHelpOff = () =>
  attendedClasses().some(
    ({ settings: { help }, tasks }) => help === "never" || (help !== "always" && tasks.size > 0),
  );

/** Whether a teacher has turned the player's chat off. */
export const isChatOff = () => attendedClasses().some(({ settings }) => !settings.chat);
