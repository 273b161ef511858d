// Coming back after a reload, a kill and a dead connection.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import {
  begin,
  codeOf,
  confirm,
  enter,
  failedHealthCheck,
  heading,
  play,
  press,
  resign,
  scenario,
  sees,
  setUp,
  shows,
  tap,
} from "./rig.js";

scenario("a reload, or a new tab, resumes the game", async (rig) => {
  const [ann, bob] = await rig.pair();
  await play(ann, "Take 2 from row 1");
  await shows(bob, "Rows: 1, 5, 7.");
  await bob.reload();
  await play(bob, "Take 3 from row 3");
  const again = await rig.open("", { beside: ann });
  await ann.close();
  await press(again, "Continue as ann");
  await again.getByRole("link", { name: /Your move$/ }).click();
  await shows(again, "Rows: 1, 5, 4.");
});

scenario("a killed server is found again, and gets the move made meanwhile", async (rig) => {
  const [ann, bob, code] = await rig.pair();
  const watcher = await rig.player("cy", code);
  await tap(ann, "Take 4 from row 2");
  await rig.server.kill();
  await sees(ann, "Trying again");
  await confirm(ann);
  await rig.start([], rig.server.port);
  await play(bob, "Take 1 from row 1");
  for (const page of [ann, watcher]) await shows(page, "Rows: 2, 1, 7.");
  assert.equal(await ann.getByText("Trying again").count(), 0);
});

/** A list that gains each WebSocket that a page opens from now on. */
function socketsOf(page) {
  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket));
  return sockets;
}

const isBack = (page) => page.locator(".offline").waitFor({ state: "detached" });

scenario("no WebSocket is opened while the server is down, and one when it is up", async (rig) => {
  const ann = await rig.player("ann");
  const sockets = socketsOf(ann);
  await rig.server.kill();
  await sees(ann, "Trying again");
  for (let tries = 0; tries < 3; tries++) await failedHealthCheck(ann);
  assert.equal(sockets.length, 0);

  await rig.start([], rig.server.port);
  await isBack(ann);
  assert.equal(sockets.length, 1);
  await begin(ann, "Computer");
});

scenario("a proxy that answers the health check holds the page back only by a 5xx", async (rig) => {
  const ann = await rig.player("ann");
  const sockets = socketsOf(ann);
  let answer;
  await ann.route("**/healthz", (route) => route.fulfill(answer));

  // To the page, this is another site.
  const location = `http://127.0.0.1:${rig.server.port}/`;
  for (const ownAnswer of [{ status: 404 }, { status: 302, headers: { location } }]) {
    answer = { status: 502 };
    sockets.length = 0;
    await rig.server.kill();
    await sees(ann, "Trying again");
    await rig.start([], rig.server.port);
    for (let tries = 0; tries < 2; tries++) await ann.waitForResponse("**/healthz");
    assert.equal(sockets.length, 0);

    answer = ownAnswer;
    await isBack(ann);
  }
});

scenario("a page whose address has a proxy's password in it comes back too", async (rig) => {
  rig.url = rig.url.replace("//", "//ann:sesame@");
  const ann = await rig.player("ann");
  await rig.server.kill();
  await sees(ann, "Trying again");
  await rig.start([], rig.server.port);
  await isBack(ann);
});

scenario("a seek outlasts a reload and a kill", async (rig) => {
  const ann = await rig.player("ann");
  await setUp(ann, "Anyone");
  await sees(ann, "Looking for an opponent");
  await ann.reload();
  await sees(ann, "ann looking");
  await rig.server.kill();
  await rig.start([], rig.server.port);
  await setUp(await rig.player("bob"), "Anyone");
  await heading(ann, "Nim 3-5-7");
});

/** Opens a second tab of ann's browser, as ann. */
async function secondTab(rig, ann) {
  const tab = await rig.open("", { beside: ann });
  await press(tab, "Continue as ann");
  return tab;
}

scenario("a game made in another tab does not end a seek", async (rig) => {
  const ann = await rig.player("ann");
  await setUp(ann, "Anyone");
  await sees(ann, "ann looking");

  const code = await begin(await secondTab(rig, ann), "Friend");
  await rig.player("bob", code);
  await heading(ann, "Your move");
  assert.equal(await ann.getByText("Looking for an opponent").count(), 1);
});

scenario("a seek is sent again after a break in which another game was made", async (rig) => {
  const ann = await rig.player("ann");
  const tab = await secondTab(rig, ann);
  await setUp(ann, "Anyone");
  await sees(ann, "ann looking");

  await ann.goto(`${rig.url}healthz`);
  await begin(tab, "Friend", { preset: "kayles" });
  await ann.goto(rig.url);
  await setUp(await rig.player("bob"), "Anyone", { preset: "classic" });
  await heading(ann, "Nim 3-5-7");
});

/** Has a page seek, and then hear nothing until it reloads. Returns the list of its seeks. */
async function seekDeafly(page, against) {
  const seeks = [];
  let deafen;
  await page.routeWebSocket(/ws$/, (socket) => {
    const server = socket.connectToServer();
    deafen = () => server.onMessage(() => {});
    socket.onMessage((text) => {
      if (JSON.parse(text).type === "seek") seeks.push(text);
      server.send(text);
    });
  });
  await page.reload();
  await setUp(page, against);
  await sees(page, "ann looking");
  deafen();
  return seeks;
}

scenario("a seek that was matched unseen is not sent again", async (rig) => {
  const ann = await rig.player("ann");
  const seeks = await seekDeafly(ann, "Anyone");
  const bob = await rig.player("bob");
  await setUp(bob, "Anyone");
  await heading(bob, "Nim 3-5-7");
  await ann.reload();
  await heading(ann, "Nim 3-5-7");
  assert.equal(await ann.getByText("Looking for").count(), 0);
  assert.equal(seeks.length, 1);
});

scenario("nor is a rated one whose first leg has ended unseen", async (rig) => {
  const ann = await rig.player("ann");
  const seeks = await seekDeafly(ann, "Rated");
  const bob = await rig.player("bob");
  await setUp(bob, "Rated");
  const firstLeg = await codeOf(bob);
  await resign(bob);
  const secondLeg = await codeOf(bob, firstLeg);

  await ann.reload();
  assert.equal(await codeOf(ann), secondLeg);
  assert.equal(await ann.getByText("Looking for").count(), 0);
  assert.equal(seeks.length, 1);
});

scenario("a phone that wakes with a dead connection learns how its game ended", async (rig) => {
  const [ann, bob] = await rig.pair();
  let sleep;
  await bob.routeWebSocket(/ws$/, (socket) => {
    const server = socket.connectToServer();
    sleep = () => server.onMessage(() => {});
  });
  await bob.reload();
  await heading(bob, "ann to move");
  sleep();
  await resign(ann);
  await heading(ann, "You lose");
  await heading(bob, "ann to move");
  await bob.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  // Sooner than the silence after which any connection is given up.
  await bob.getByRole("heading", { name: "You win" }).waitFor({ timeout: 20_000 });
});

scenario("a server that has lost its players asks for a name again", async (rig) => {
  const ann = await rig.player("ann");
  await rig.server.kill();
  rmSync(join(rig.home, "data"), { recursive: true });
  await rig.start([], rig.server.port);
  await sees(ann, "does not know your player any more");
  await enter(ann, "anna");
  await ann.locator(".people").getByText("anna").waitFor();
});

scenario("a tab can change its player, and one that leaves the wall needs a name", async (rig) => {
  const tab = await rig.open("wall");
  await Promise.all([tab.waitForEvent("load"), tab.locator(".wall h1 a").click()]);
  await enter(tab, "ann");
  await tab.locator(".player summary").click();
  await press(tab, "Play as someone else");
  await enter(tab, "bob");
  await tab.locator(".player").getByText("bob").click();
  await press(tab, "Play as someone else");
  const offered = tab.getByRole("button", { name: "Continue as" }).locator("bdi");
  await offered.first().waitFor();
  assert.deepEqual(await offered.allTextContents(), ["bob", "ann"]);
});
