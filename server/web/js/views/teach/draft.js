// The set that a teacher is making. It lasts through a reload.

import { ask } from "../../connection.js";
import { savedValue } from "../../saved.js";

/** @type {import("../../saved.js").Saved<{ title: string, tasks: Wire.DraftTask[] }>} */
const savedDraft = savedValue("sessionStorage", "draft");

export const draft = savedDraft.get() ?? { title: "", tasks: [] };

addEventListener("pagehide", () => savedDraft.set(draft));

/** A task as it is sent to the server. @param {Wire.NewTask} task @returns {Wire.NewTask} */
export const asNewTask = ({ ask, position, step }) => ({ ask, position, step });

/** Has the server make some tasks, and adds them to the set. @param {Wire.DraftQuery} query */
export async function addToDraft(query) {
  const { tasks } = await ask({ type: "draft", ...query }, ["draft"]);
  draft.tasks.push(...tasks);
}

/** Adds tasks that have been a set before. @param {string} title @param {Wire.NewTask[]} tasks */
export async function addSetToDraft(title, tasks) {
  await addToDraft({ source: "tasks", tasks: tasks.map(asNewTask) });
  draft.title ||= title;
}

export function clearDraft() {
  draft.title = "";
  draft.tasks = [];
}
