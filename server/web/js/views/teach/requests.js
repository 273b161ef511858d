// What several of a teacher's views ask of the server.

import { ask } from "../../connection.js";

/** @param {string} code @param {Wire.ClassChange} change */
export const manage = (code, change) =>
  ask({ type: "manage", class: code, change }, ["class", "done"]);

/**
 * Asks for each page of a long answer in turn.
 * @template {{ next?: number | null }} Page
 * @param {(from: number | undefined) => Promise<Page>} askForPage
 */
async function allPages(askForPage) {
  const pages = [await askForPage(undefined)];
  for (let next = pages[0].next; next != null; next = pages.at(-1)?.next) {
    pages.push(await askForPage(next));
  }
  return pages;
}

/** @param {string} code */
export async function allTasks(code) {
  const pages = await allPages((from) => ask({ type: "tasks", class: code, from }, ["tasks"]));
  return pages.flatMap((page) => page.tasks);
}

/** @param {string} code @param {number} [set] */
export async function allResults(code, set) {
  const pages = await allPages((from) =>
    ask({ type: "results", class: code, set, from }, ["results"]),
  );
  return pages.flatMap((page) => page.pupils);
}

/** @param {string} code @param {Wire.ExportBy} by */
export async function wholeExport(code, by) {
  const pages = await allPages((from) =>
    ask({ type: "export", class: code, by, from }, ["exported"]),
  );
  return pages.map((page) => page.csv).join("");
}
