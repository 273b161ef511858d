// The wall, as it is seen from the back of a room.

import assert from "node:assert/strict";
import { Entrant, enterAll, NAMES, organise } from "./crowd.js";
import { heading, scenario, sees } from "./rig.js";

const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** The names that are wholly on the screen, each of which must be in type of 32 px or more. */
async function legibleNames(wall, selector) {
  const names = await wall.locator(`${selector} bdi`).evaluateAll((nodes) =>
    nodes.map((node) => {
      const box = node.getBoundingClientRect();
      const frame = node.closest(".entrants, .seat, main").getBoundingClientRect();
      const isInside =
        ["left", "top"].every((side) => box[side] >= frame[side] - 1) &&
        ["right", "bottom"].every((side) => box[side] <= frame[side] + 1);
      const size = Number.parseFloat(getComputedStyle(node).fontSize);
      return { name: node.textContent, size, isInside: isInside && box.bottom <= innerHeight };
    }),
  );
  for (const { name, size } of names) assert(size >= 32, `${name} is in ${size} px`);
  return names.filter(({ isInside }) => isInside).map(({ name }) => name);
}

const sorted = (names) => [...names].sort();

scenario("thirty are all on the wall, from joining to the podium", async (rig) => {
  const [code, act] = await organise(rig, { format: "swiss", rounds: 5, first_move_ms: 600_000 });
  const wall = await rig.open("wall", PROJECTOR);
  const entrants = await enterAll(rig, NAMES, code);
  await heading(wall, "30 entrants so far");
  await sees(wall, code);
  assert.deepEqual(await legibleNames(wall, ".entrants"), NAMES);
  assert.equal((await entrants[0].ask({ type: "lobby", follow: false })).player_count, 31);

  await act("start");
  await heading(wall, "Round 1 of 5");
  await wall.locator(".tile .clock").nth(3).waitFor();
  assert.deepEqual(sorted(await legibleNames(wall, ".entrants")), sorted(NAMES));
  assert.deepEqual(await legibleNames(wall, ".tile"), NAMES.slice(0, 4));

  await act("drop", { name: NAMES[29] });
  for (const [index, entrant] of entrants.entries()) entrant.play(1 + (index % 5));
  await heading(wall, "Finished");

  // The podium is tallest when its three have long names.
  const best = (await act("standings")).standings.slice(0, 3);
  for (const [place, { name }] of best.entries()) {
    const rename = { type: "rename", name: `Bartholomew Featherstonehaugh ${place}` };
    await entrants[NAMES.indexOf(name)].ask(rename);
  }
  await wall.reload();
  await heading(wall, "Finished");
  const { standings } = await act("standings");
  const inOrder = standings.map(({ name }) => name);
  assert.match(inOrder[0], /^Bartholomew/);
  assert.deepEqual(await legibleNames(wall, ".podium"), inOrder.slice(0, 3));
  assert.deepEqual(await legibleNames(wall, ".entrants"), inOrder.slice(3, 29));
});

scenario("entrants who do not fit are shown a screenful at a time", async (rig) => {
  const [code] = await organise(rig, { format: "timed", duration_ms: 60_000 });
  const names = Array.from({ length: 120 }, (_, index) => `Entrant ${index}`);
  await enterAll(rig, names, code);
  const wall = await rig.open("", PROJECTOR);
  await wall.clock.install();
  await wall.goto(`${rig.url}#wall/${code}`);
  await wall.reload();
  await heading(wall, "120 entrants so far");

  const seen = new Set();
  for (let turn = 0; turn < 20 && seen.size < names.length; turn += 1) {
    await wall.locator(".entrants li").first().waitFor({ state: "attached" });
    for (const name of await legibleNames(wall, ".entrants")) seen.add(name);
    await wall.clock.runFor(5000);
  }
  assert.deepEqual(sorted(seen), sorted(names));
});

scenario("a removed player leaves the wall, and is told so after a reload", async (rig) => {
  const [code, act] = await organise(rig, { format: "timed", duration_ms: 600_000 });
  const wall = await rig.open(`wall/${code}`, PROJECTOR);
  const eve = await rig.player("Rude Eve", code);
  await eve.getByRole("button", { name: "Join" }).click();
  await Entrant.enter(rig, "bob", code);
  await heading(wall, "2 entrants so far");
  await act("start");
  await wall.locator(".tile").getByText("Rude Eve").first().waitFor();

  await rig.admin("remove", "Rude Eve");
  await sees(eve, "The host has removed you");
  for (let reloads = 0; reloads < 2; reloads++) {
    await eve.reload();
    await sees(eve, "The host has removed you");
  }
  await wall.waitForFunction(() => !document.body.textContent.includes("Rude Eve"));
});
