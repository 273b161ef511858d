// The main flows, in Firefox and WebKit. `.ci/browsers` installs both, and runs this.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Key } from "selenium-webdriver";
import { newHome, removeHome, serve } from "../program.js";
import { ENGINE_NAMES, Tab } from "./tab.js";

const GAME_CODE = /^[A-Z0-9]{6}$/;

/** A server, and the tabs of one engine that are open on it. */
class Rig {
  #home = newHome();
  #tabs = [];

  constructor(engine) {
    this.engine = engine;
  }

  async start(port = 0) {
    this.server = await serve(this.#home, [], port);
    this.url = `http://127.0.0.1:${this.server.port}/`;
  }

  async open(hash) {
    const tab = await Tab.open(this.engine, `${this.url}#${hash}`);
    this.#tabs.push(tab);
    return tab;
  }

  async player(name, hash = "") {
    const tab = await this.open(hash);
    await tab.type("main input", name);
    await tab.press("Enter");
    await tab.find("nav");
    return tab;
  }

  /** Two players at one table, with the first to move. */
  async pair() {
    const ann = await this.player("ann");
    await ann.click(".choice label", "Friend");
    await ann.click(".submit button");
    const code = await ann.hash(GAME_CODE);
    const bob = await this.player("bob", code);
    await ann.sees("Your move");
    return [ann, bob, code];
  }

  async stop() {
    await Promise.all(this.#tabs.map((tab) => tab.close()));
    await this.server.kill();
    removeHome(this.#home);
  }
}

function flow(name, body) {
  for (const engine of ENGINE_NAMES) {
    test(`${engine}: ${name}`, { timeout: 300_000 }, async (t) => {
      const rig = new Rig(engine);
      await rig.start();
      t.after(() => rig.stop());
      await body(rig);
    });
  }
}

/** Runs in the page. The share of a board's width that its longest row fills. */
function filledShare() {
  const width = (selector) => document.querySelector(selector).offsetWidth;
  return width(".rows .row:last-child") / width(".board");
}

async function resign(tab) {
  await tab.press("Resign");
  await tab.press("Yes, resign");
}

flow("two friends play, chat, reload and review their game", async (rig) => {
  const [ann, bob] = await rig.pair();
  await ann.play("Take 3 from row 1");
  await bob.shows("Rows: 0, 5, 7.");
  await bob.type(".aside form input", "good luck");
  await bob.press("Send");
  await ann.find(".chat-log", "good luck");

  await bob.browser.navigate().refresh();
  await bob.play("Take 5 from row 2");
  await ann.play("Take 6 from row 3");
  await bob.play("Take 1 from row 3");
  await ann.sees("You win");
  await bob.press("Review");
  await bob.find(".moves", "mistake");
  await bob.photograph(`${rig.engine}-review`);
});

flow("the computer is played with the coach, on a board that fits", async (rig) => {
  const ann = await rig.player("ann");
  await ann.click(".submit button");
  await ann.sees("Your move");
  await ann.click(".toggle", "Show why");
  await ann.find(".stone.band");
  await ann.click('.stone[aria-label="Take 1 from row 3"]');
  await ann.photograph(`${rig.engine}-game`);

  const share = await ann.browser.executeScript(filledShare);
  assert(share > 0.5 && share <= 1, `${share}`);
  assert.equal(
    await ann.browser.executeScript('return document.body.innerText.includes("too old")'),
    false,
  );

  await ann.click(".picker .button", "Take 1 from row 3");
  await ann.sees("Computer took");
});

flow("a game goes on after the server is killed, with the move made meanwhile", async (rig) => {
  const [ann, bob] = await rig.pair();
  await rig.server.kill();
  await ann.find(".dock", "Trying again");
  await ann.play("Take 4 from row 2");
  await rig.start(rig.server.port);
  await bob.play("Take 1 from row 1");
  await ann.shows("Rows: 2, 1, 7.");
});

flow("a lesson is taken, and a position analysed", async (rig) => {
  const ann = await rig.player("ann", "learn");
  await ann.press("Begin");
  await ann.play("Take 2 from row 1");
  await ann.sees("I take 2 from row 1, which is the last move, and I win.");

  await ann.browser.get(`${rig.url}#analysis`);
  await ann.play("Take 1 from row 1");
  await ann.shows("Rows: 2, 5, 7.");
});

flow("a teacher sets a task, and sees a pupil solve it", async (rig) => {
  const teacher = await rig.player("Ms Hale", "teach");
  await teacher.type("main form input", "4b");
  await teacher.type("main textarea", `Zoe${Key.ENTER}Li`);
  await teacher.press("Open the class");
  const pupil = await rig.open(await teacher.hash(/^class\//));
  await pupil.press("Zoe");
  await teacher.sees("1 of 2 here");

  await teacher.click(".tabs a", "Set");
  await teacher.click(".choice label", "Paste");
  await teacher.type("main textarea", "3 5 7");
  await teacher.press("Add to the set");
  await teacher.sees("The set: 1 task");
  await teacher.press("Send to the class");

  await pupil.play("Take 1 from row 1");
  await teacher.find(".grid .first", "✓");
  await teacher.photograph(`${rig.engine}-class`);
});

flow("a tournament is played, and shown on the wall", async (rig) => {
  const ann = await rig.player("ann", "organise");
  await ann.press("Make the tournament");
  const code = await ann.hash(GAME_CODE);
  const wall = await rig.open(`wall/${code}`);
  const bob = await rig.player("bob", code);
  await bob.press("Join");
  await ann.sees("2 entrants so far");
  await ann.press("Start");
  await wall.find(".tile .stone");
  await wall.photograph(`${rig.engine}-wall`);

  for (const leg of [1, 2]) {
    await ann.sees(`game ${leg} of 2`);
    await resign(ann);
  }
  await wall.find(".podium .first", "bob");
});
