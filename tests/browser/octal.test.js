// Take-and-break games, and the analysis board's pictures of a whole game.

import assert from "node:assert/strict";
import {
  click,
  codeOf,
  confirm,
  fillIn,
  follow,
  heading,
  press,
  scenario,
  sees,
  shows,
  tap,
} from "./rig.js";

scenario("a game is made by ticking, told in words, and played", async (rig) => {
  const ann = await rig.player("ann");
  await fillIn(ann, "Friend", { preset: "treblecross", heaps: "9 100" });
  await ann.getByLabel("Taking 1 pin may leave one row").check();
  await ann.getByLabel("Taking 4 pins may leave two rows").check();
  await ann.getByLabel("Taking 3 pins may leave nothing").uncheck();
  assert.equal(await ann.getByLabel("Or type its code").inputValue(), "0.2064");
  await sees(ann, "or 4 pins side by side, only if pins are left on both sides.");
  await click(ann.locator(".submit button"));

  const bob = await rig.player("bob", await codeOf(ann));
  await heading(ann, "Your move");
  await tap(ann, "Knock down pins 2 to 4 of row 1");
  await tap(ann, "Knock down pins 2 to 5 of row 1");
  await confirm(ann);
  await shows(bob, "Rows: 1, 4, 100.");

  await bob.locator("[name=pins]").selectOption("4");
  await bob.getByLabel("Pin, row 3").fill("11");
  await confirm(bob);
  await shows(ann, "Rows: 1, 4, 10, 86.");
});

scenario("the analysis board plots a game's values and its lost pairs", async (rig) => {
  const ann = await rig.player("ann");
  await follow(ann, "Analyse");
  await click(ann.getByText("Set up another position"));
  await ann.locator("[name=preset]").selectOption("wythoff");
  await press(ann, "Set up");
  await ann.getByLabel("Longest row in the grid").selectOption("10");
  await shows(ann, "The lost pairs of rows: 0 and 0; 1 and 2; 3 and 5; 4 and 7; 6 and 10");
  assert.equal(await ann.locator(".winners .lost").count(), 9);

  await ann.locator("[name=preset]").selectOption("officers");
  await ann.getByLabel("Or type its code").fill("0.9");
  await sees(ann, "digits from 0 to 7");
  await ann.getByLabel("Or type its code").fill(".137");
  await press(ann, "Set up");
  await sees(ann, "From a row of 52 on, the values repeat every 34.");
  await ann.getByTitle("A row of 85 has the value 9").waitFor();
});
