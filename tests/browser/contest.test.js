// Rated matches and tournaments.

import assert from "node:assert/strict";
import {
  codeOf,
  download,
  follow,
  heading,
  loseMatch,
  press,
  scenario,
  sees,
  setUp,
} from "./rig.js";

scenario("a rated match plays both games, and fills the leaderboard", async (rig) => {
  const ann = await rig.player("ann");
  const bob = await rig.player("bob");
  for (const page of [ann, bob]) await setUp(page, "Rated");
  await loseMatch(ann, bob);

  await bob.getByRole("main").getByRole("link", { name: "Ratings" }).click();
  await sees(bob, "You are number 1");
  const names = await bob.getByLabel("People").locator("tbody bdi").allTextContents();
  assert.deepEqual(names, ["bob", "ann"]);
});

scenario("a tournament is made, joined, played, shown on the wall and exported", async (rig) => {
  const formula = '=SUM(1,2)&"é";@a';
  const ann = await rig.player("ann", "organise");
  await ann.getByLabel("Name").fill("Friday cup");
  await press(ann, "Make the tournament");
  const code = await codeOf(ann);
  const wall = await rig.open(`wall/${code}`);
  const bob = await rig.player(formula, code);
  const cy = await rig.player("cy", code);
  for (const page of [bob, cy]) await press(page, "Join");
  await sees(wall, "3 entrants so far");
  await sees(wall, code);
  await press(cy, "Withdraw");
  await press(cy, "Yes, withdraw");
  await heading(ann, "2 entrants so far");
  await press(ann, "Start");
  await wall.locator(".tile").getByText(formula).first().waitFor();
  await loseMatch(ann, bob);
  await wall.locator(".podium .first").getByText(formula).waitFor();
  await sees(cy, `First place: ${formula}.`);

  await follow(ann, "Standings");
  const [head, first, second] = (await download(ann, "Save CSV")).split("\n");
  assert.match(head, /^\ufeffrank,name,kind,points,/);
  assert(first.startsWith(`1,"'=SUM(1,2)&""é"";'@a",human,2,1,0,0,`), first);
  assert.match(second, /^2,ann,human,0,0,0,1,.*,false,0,0$/);
  const { name, standings } = JSON.parse(await download(ann, "Save JSON"));
  assert.deepEqual([name, standings[0].name, standings[0].points], ["Friday cup", formula, 2]);
});

scenario("a maker who has entered and withdrawn can still call the tournament off", async (rig) => {
  const ann = await rig.player("ann", "organise");
  await press(ann, "Make the tournament");
  const code = await codeOf(ann);
  await press(ann, "Withdraw");
  await press(ann, "Yes, withdraw");
  await sees(ann, "Call it off");
  await ann.reload();

  const bob = await rig.player("bob", code);
  await press(bob, "Join");
  await press(ann, "Call it off");
  await press(ann, "Yes, call it off");
  await sees(bob, "Called off");
});
