// Refusals that come unasked, and those that are about another game.

import assert from "node:assert/strict";
import {
  begin,
  codeOf,
  follow,
  heading,
  play,
  press,
  resign,
  scenario,
  sees,
  setUp,
  shows,
} from "./rig.js";

scenario(
  "a pupil who has walked away from a game is led back to it, and can then start another",
  async (rig) => {
    const ann = await rig.player("ann");
    const first = await begin(ann, "Computer");
    await setUp(ann, "Computer");
    await sees(ann, `you are in game ${first}`);
    await follow(ann, "Go to that game");
    assert.equal(await codeOf(ann), first);

    await resign(ann);
    await heading(ann, "You lose");
    assert.notEqual(await begin(ann, "Computer"), first);
    assert.equal(await ann.locator(".banner").count(), 0);
  },
  ["--no-hints"],
);

scenario("a notice stays until read or past, and a limit explains a break", async (rig) => {
  const ann = await rig.player("ann");
  let socket;
  let isRefusing = false;
  await ann.routeWebSocket(/ws$/, (opened) => {
    socket = opened;
    if (isRefusing) opened.onMessage(() => {});
    else opened.connectToServer();
  });
  await ann.reload();
  const game = await begin(ann, "Computer");
  const tell = (message) => socket.send(JSON.stringify(message));

  tell({ type: "notice", text: "Your game AAAAAA is called off." });
  await sees(ann, "Your game AAAAAA is called off.");
  await press(ann, "OK");
  await ann.locator(".banner").waitFor({ state: "detached" });

  isRefusing = true;
  tell({ type: "error", code: "limit_reached", message: "The server is full." });
  await socket.close();
  await sees(ann, "The server is full. Trying again…");
  isRefusing = false;
  await ann.locator(".banner").waitFor({ state: "detached" });

  tell({ type: "notice", text: "The computer waits.", game });
  await sees(ann, "The computer waits.");
  await play(ann, "Take 2 from row 1");
  await shows(ann, "Rows: 1, 5, 7.");
  await ann.locator(".banner").waitFor({ state: "detached" });
});
