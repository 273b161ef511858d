// What a teacher and their pupils do in the page.

import { click, follow, heading, press, sees } from "./rig.js";

/** Opens a class as a new teacher, and gives their tab and its code. */
export async function openClass(rig, roster = [], options = {}) {
  const teacher = await rig.player("Ms Hale", "teach", options);
  await teacher.getByLabel("Name of the class").fill("4b");
  await teacher.getByLabel("Pupils (leave").fill(roster.join("\n"));
  await press(teacher, "Open the class");
  return [teacher, await classCode(teacher)];
}

export async function classCode(teacher) {
  await teacher.waitForURL(/#class\//);
  return teacher.url().split("/").at(-1);
}

/** Taps a name on the roster, whether or not it is in use. */
export const tapName = (page, name) =>
  click(page.locator(".names").getByText(name, { exact: true }));

export async function typeName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
}

/** A pupil scans the class's QR code on a tablet of their own, and taps their name. */
export async function arrive(rig, code, name, options = {}) {
  const page = await rig.open(`class/${code}`, options);
  await tapName(page, name);
  await sees(page, `You are ${name} in 4b.`);
  return page;
}

/** A class whose pupils have all arrived. */
export async function fullClass(rig, names) {
  const [teacher, code] = await openClass(rig, names);
  const pupils = [];
  for (const name of names) pupils.push(await arrive(rig, code, name));
  await sees(teacher, `${names.length} of ${names.length} here`);
  return { teacher, code, pupils };
}

/** Chooses one of a row of radio buttons. */
export const choose = (page, label) =>
  click(page.locator(".choice").getByText(label, { exact: true }));

/** Adds to the set, which then has so many tasks. */
export async function addToSet(teacher, count) {
  await press(teacher, "Add to the set");
  await heading(teacher, `The set: ${count} task${count === 1 ? "" : "s"}`);
}

export async function paste(teacher, ask, lines, count = lines.length) {
  await choose(teacher, "Paste");
  await teacher.getByLabel("Positions, one a line").fill(lines.join("\n"));
  await choose(teacher, ask);
  await addToSet(teacher, count);
}

/** Sends the class a set of positions. */
export async function assign(teacher, ask, lines) {
  await follow(teacher, "Set");
  await paste(teacher, ask, lines);
  await press(teacher, "Send to the class");
  await teacher.locator(".grid").waitFor();
}

/** Sends the class the steps of the course's first lesson. */
export async function assignFirstLesson(teacher) {
  await follow(teacher, "Set");
  await choose(teacher, "Lesson");
  const options = teacher.getByLabel("A lesson of the course").locator("option");
  await options.first().waitFor({ state: "attached" });
  await press(teacher, "Add to the set");
  await press(teacher, "Send to the class");
  await teacher.locator(".grid").waitFor();
}

/** Waits until a pupil's row of the live grid has these marks. */
export const hasMarks = (teacher, name, marks) =>
  teacher.getByRole("row", { name: [name, ...marks].join(" "), exact: true }).waitFor();
