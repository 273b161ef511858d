// A server, and Chromium with its players, for one test.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { newHome, removeHome, run, serve } from "./program.js";

/** Chromium maps it to loopback. Unlike `localhost`, and like a LAN, it is no secure context. */
export const HOST = "nim.test";

let browser;

function findChromium() {
  // The shell has no windows to draw, so it does the same work in less time.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((dir) =>
    names.map((it) => join(dir, it)),
  );
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  assert(found, "Install Chromium, or set CHROMIUM to its path.");
  return found;
}

before(async () => {
  const rules = `MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  const args = ["--disable-gpu", "--no-proxy-server", `--host-resolver-rules=${rules}`];
  browser = await chromium.launch({ executablePath: findChromium(), args });
});

after(() => browser?.close());

class Rig {
  home = newHome();
  faults = [];
  #programs = [];
  #contexts = [];

  async start(flags = [], port = 0) {
    this.server = await serve(this.home, flags, port);
    this.#programs.push(this.server);
    this.url = `http://${HOST}:${this.server.port}/`;
  }

  /** Runs a terminal client, such as `play`, against the server. */
  terminal(command, ...args) {
    const program = run(this.home, [command, `127.0.0.1:${this.server.port}`, ...args]);
    this.#programs.push(program);
    return program;
  }

  /** Runs one of the host's commands to its end. */
  async admin(...args) {
    await run(this.home, ["admin", ...args, "--data", "data"]).closed;
  }

  /** A browser profile of its own, which is closed with the test. */
  async newProfile(options = {}) {
    const context = await browser.newContext(options);
    this.#contexts.push(context);
    return context;
  }

  /** Opens a tab: in a browser profile of its own, or in that of the tab `beside`. */
  async open(hash = "", { beside, ...options } = {}) {
    const context = beside?.context() ?? (await this.newProfile(options));
    const page = await context.newPage();
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (line) => {
      if (/Content Security Policy|Trusted/.test(line.text())) this.faults.push(line.text());
    });
    await page.goto(`${this.url}#${hash}`);
    return page;
  }

  async player(name, hash = "", { key, ...options } = {}) {
    const page = await this.open(hash, options);
    await enter(page, name);
    if (key) {
      await page.getByLabel("Key").fill(key);
      await press(page, "Enter");
    }
    await page.getByRole("navigation").waitFor();
    return page;
  }

  /** Two players at one table, with the first to move. */
  async pair(choices = {}, names = ["ann", "bob"]) {
    const first = await this.player(names[0]);
    const code = await begin(first, "Friend", choices);
    const second = await this.player(names[1], code);
    await heading(first, "Your move");
    return [first, second, code];
  }

  async stop() {
    for (const context of this.#contexts) await context.close();
    for (const program of this.#programs) await program.kill();
    removeHome(this.home);
  }
}

/** A test with a server of its own. An uncaught error, or a breach of the policy, fails it. */
export function scenario(name, body, flags = []) {
  test(name, { timeout: 240_000 }, async (t) => {
    const rig = new Rig();
    t.after(() => rig.stop());
    await rig.start(flags);
    await body(rig, t);
    assert.deepEqual(rig.faults, []);
  });
}

/** The mouse comes from afar, so that the page takes no two clicks for a double tap. */
export async function click(locator) {
  await locator.page().mouse.move(0, 0);
  await locator.click();
}

export const press = (page, name) => click(page.getByRole("button", { name, exact: true }));

export const follow = (page, name) => click(page.getByRole("link", { name, exact: true }));

export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

export const sees = (page, text) => page.locator("#page").getByText(text).first().waitFor();

export const hears = (page, text) => page.locator("#spoken").getByText(text).first().waitFor();

/** Waits for a board that is described so, as in `Rows: 3, 5, 7.` */
export const shows = (page, board) => page.getByLabel(board, { exact: true }).first().waitFor();

/** Waits until the page has asked whether its server is back, and got no answer. */
export const failedHealthCheck = (page) =>
  page.waitForEvent("requestfailed", (request) => request.url().endsWith("/healthz"));

/** Presses a button that saves a file, and gives the file's text. */
export async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return readFileSync(await file.path(), "utf8");
}

export async function enter(page, name) {
  await page.getByLabel("name").fill(name);
  await press(page, "Enter");
}

/** The code in the address, once there is one other than `old`. */
export async function codeOf(page, old) {
  await page.waitForURL(({ hash }) => /^#[A-Z0-9]{6}$/.test(hash) && hash !== `#${old}`);
  return new URL(page.url()).hash.slice(1);
}

/** Fills in the form for a new game, each field by its name, and sends it. */
export async function setUp(page, against, choices) {
  await fillIn(page, against, choices);
  await click(page.locator(".submit button"));
}

export async function fillIn(page, against, choices = {}) {
  await follow(page, "Play");
  await page.locator(".choice").getByText(against).click();
  if (against !== "Rated") await page.getByText("More options").click();
  for (const [name, value] of Object.entries(choices)) {
    const field = page.locator(`[name=${name}]`);
    const type = await field.first().evaluate((node) => node.type);
    if (type === "radio") await page.locator(`[name=${name}][value=${value}] + span`).click();
    else if (type === "text") await field.fill(value);
    else await field.selectOption(value);
  }
}

export async function begin(page, against, choices) {
  await setUp(page, against, choices);
  return codeOf(page);
}

export const tap = (page, name) =>
  click(page.locator(".board").getByRole("button", { name, exact: true }).first());

export const confirm = (page) => click(page.locator(".picker .button:not([aria-disabled])"));

export async function say(page, text) {
  await page.getByLabel("Message").fill(text);
  await press(page, "Send");
}

export async function play(page, move) {
  await tap(page, move);
  await confirm(page);
}

export async function resign(page) {
  await press(page, "Resign");
  await press(page, "Yes, resign");
}

/** A match in which nobody moves is not rated, so the loser moves when they are first. */
export async function loseMatch(loser, winner) {
  for (const leg of [1, 2]) {
    await sees(loser, `Rated: game ${leg} of 2`);
    assert.equal(await loser.getByRole("heading", { name: "Coach" }).count(), 0);
    if (await loser.getByRole("heading", { name: "Your move" }).count()) {
      await play(loser, "Take 1 from row 1");
      await heading(winner, "Your move");
    }
    await resign(loser);
  }
  await heading(winner, "You won the match 2–0");
}
