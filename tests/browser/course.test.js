// The course and the analysis board.

import assert from "node:assert/strict";
import { click, follow, heading, play, press, scenario, sees, shows } from "./rig.js";

/** The move that the course teaches for Nim. */
function taughtMove(heaps, isMisere) {
  const long = heaps.filter((heap) => heap > 1).length;
  const singles = heaps.filter((heap) => heap === 1).length;
  const sum = heaps.reduce((all, heap) => all ^ heap);

  let row = heaps.findIndex((heap) => (heap ^ sum) < heap);
  let leave = heaps[row] ^ sum;
  if (isMisere && long < 2) {
    row = heaps.indexOf(Math.max(...heaps));
    leave = long === 1 && singles % 2 === 0 ? 1 : 0;
  }
  return `Take ${heaps[row] - leave} from row ${row + 1}`;
}

/** Plays a move, and waits for the lesson's answer. */
async function playInLesson(page, move) {
  const before = await page.locator(".board").getAttribute("aria-label");
  await play(page, move);
  await page.getByLabel(before, { exact: true }).waitFor({ state: "detached" });
}

scenario("a wrong move is punished, and a step goes on after a reload", async (rig) => {
  const ann = await rig.player("ann", "learn");
  await follow(ann, "Begin: Your first game");
  await play(ann, "Take 2 from row 1");
  await sees(ann, "I take 2 from row 1, which is the last move, and I win.");
  await shows(ann, "Rows: 2.");
  await press(ann, "Try again");
  await press(ann, "Hint");
  await sees(ann, "What else could you leave?");

  await playInLesson(ann, "Take 1 from row 1");
  const left = await ann.locator(".tally").textContent();
  await ann.reload();
  await play(ann, `Take ${left} from row 1`);
  await heading(ann, "Well done");
  await press(ann, "Next step");

  await ann.getByRole("button", { name: "won", exact: true }).dblclick();
  await heading(ann, "You face a row of 2. Is that won or lost?");
  await follow(ann, "Learn");
  await follow(ann, "Go on: Won or lost?");
  await heading(ann, "You face a row of 2. Is that won or lost?");

  await ann.goto(`${rig.url}#learn/4`);
  await heading(ann, "One number says it all");
});

scenario("the method that is taught beats the hard computer in both endings", async (rig) => {
  const ann = await rig.player("ann", "learn/final-normal");
  for (const isMisere of [false, true]) {
    await shows(ann, "Rows: 3, 5, 7.");
    for (let turn = 0; turn < 8 && (await ann.locator(".picker").count()); turn++) {
      const heaps = (await ann.locator(".tally").allTextContents()).map(Number);
      await playInLesson(ann, taughtMove(heaps, isMisere));
      assert.equal(await ann.getByRole("button", { name: "Hint" }).count(), 0);
    }
    await sees(ann, "You have beaten the hard computer");
    await press(ann, "Next step");
  }
  await follow(ann, "Learn");
  await sees(ann, "You have done 2 of");
});

scenario("the analysis board judges both sides' moves, and its link shares it", async (rig) => {
  const ann = await rig.player("ann");
  await follow(ann, "Analyse");
  await heading(ann, "15 moves, 3 winning");
  await click(ann.getByText("Set up another position"));
  await ann.getByLabel("Rows", { exact: true }).fill("2 3");
  await press(ann, "Set up");
  await heading(ann, "5 moves, 1 winning");

  await press(ann, "Take 1 from row 2 ✓ wins");
  await heading(ann, "The second player is to move, and loses against best play.");
  await play(ann, "Take 2 from row 1");
  await shows(ann, "Rows: 0, 2.");
  await press(ann, "← Take back");
  await shows(ann, "Rows: 2, 2.");

  const link = new URL(await ann.getByLabel("Link to this board").inputValue());
  const bob = await rig.player("bob", link.hash.slice(1));
  await shows(bob, "Rows: 2, 2.");
  await bob.keyboard.press("ArrowRight");
  await shows(bob, "Rows: 0, 2.");

  await bob.goto(`${rig.url}${link.hash.slice(0, 40)}`);
  await sees(bob, "That is not a whole link");
});

scenario(
  "the analysis board and the lessons are refused where help is",
  async (rig) => {
    const [ann] = await rig.pair();
    for (const hash of ["analysis", "learn/first-game"]) {
      await ann.goto(`${rig.url}#${hash}`);
      await sees(ann, "The host allows no help during a game");
    }
  },
  ["--no-hints"],
);
