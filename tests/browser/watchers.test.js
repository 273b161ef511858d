// Who watches a game, and games that stay out of the lobby.

import assert from "node:assert/strict";
import {
  begin,
  codeOf,
  confirm,
  follow,
  heading,
  press,
  resign,
  scenario,
  sees,
  shows,
  tap,
} from "./rig.js";

const UNLISTED = "Unlisted: only people with the code can watch";

scenario("a player sees watchers come and go, while the chosen move stays put", async (rig) => {
  const [ann, bob, code] = await rig.pair();
  await tap(ann, "Take 2 from row 1");
  const place = () => ann.locator(".picker").boundingBox();
  const before = await place();

  const eve = await rig.player("<i>eve</i>", `watch/${code}`);
  for (const player of [ann, bob]) {
    await sees(player, "1 person is watching and can read the chat: <i>eve</i>.");
  }
  await sees(ann, "The people watching can read this too.");
  assert.deepEqual(await place(), before);
  await bob.reload();
  await sees(bob, "1 person is watching");

  await follow(eve, "Play");
  await sees(ann, "Nobody is watching now.");
  assert.equal(await ann.getByText("The people watching").count(), 0);
  await confirm(ann);
  await shows(ann, "Rows: 1, 5, 7.");
  assert.equal(await ann.locator(".watchers").textContent(), "");
});

scenario("a class of watchers is counted, and a phone is told of the first", async (rig) => {
  const ann = await rig.player("ann", "", { viewport: { width: 360, height: 500 } });
  const code = await begin(ann, "Computer");
  await heading(ann, "Your move");
  for (let pupil = 1; pupil <= 13; pupil++) {
    rig.terminal("play", "--plain", "--name", `pupil-${pupil}`, "--watch", code);
    if (pupil === 1) await ann.locator(".toasts").getByText("1 person is watching.").waitFor();
  }
  await sees(ann, /^13 people are watching: (pupil-\d+, ){9}pupil-\d+ and 3 more\.$/);
});

scenario("an unlisted game says so, and it and its rematch stay out of the lobby", async (rig) => {
  const ann = await rig.player("ann");
  await begin(ann, "Friend");
  await sees(ann, "Once this game starts, anyone can find it in the lobby");
  await press(ann, "Leave");

  await ann.getByLabel("Let anyone in the lobby join").check();
  await ann.getByLabel(UNLISTED).check();
  await press(ann, "Make an invite");
  const code = await codeOf(ann);
  await sees(ann, "This game is unlisted");
  const bob = await rig.player("bob");
  await sees(bob, "None to join or watch just now.");

  await bob.goto(`${rig.url}#${code}`);
  await heading(ann, "Your move");
  await resign(bob);
  await press(ann, "Rematch");
  await follow(bob, "Accept");
  await heading(bob, "Your move");
  await bob.getByText("Unlisted", { exact: true }).waitFor();
  await sees(await rig.player("eve"), "None to join or watch just now.");
});

scenario("a server that ignores the choice is not believed to keep it", async (rig) => {
  const ann = await rig.player("ann");
  await ann.routeWebSocket(/ws$/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => server.send(text.replace(',"unlisted":true', "")));
  });
  await ann.reload();
  await ann.getByLabel(UNLISTED).check();
  await press(ann, "Play the computer");
  await sees(ann, "This server cannot keep a game unlisted.");
});
