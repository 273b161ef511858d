// The coach, reviews, the quiz and the lesson.

import assert from "node:assert/strict";
import { begin, confirm, follow, heading, play, press, scenario, sees, shows, tap } from "./rig.js";

scenario(
  "the coach colours the stones, and the table sees only help that was asked for",
  async (rig) => {
    const [ann, bob] = await rig.pair({ preset: "3-4-5" });
    await play(ann, "Take 1 from row 1");
    await tap(bob, "Take 1 from row 1");
    await bob.getByLabel("Show why").check();
    await sees(bob, "Take 1 from row 1: that wins");
    await sees(ann, "1 hint");
    assert.equal(await ann.locator(".seat", { hasText: "hint" }).locator("b").textContent(), "bob");
    assert.equal(await bob.locator(".band").count(), 10);
    assert.equal(await bob.locator(".spare").count(), 0);
    await tap(bob, "Take 1 from row 1");
    await sees(bob, "the nim-sum is 3");
    assert.equal(await bob.locator(".stone.spare").count(), 3);
    for (const hint of ["Can I win?", "Where?", "Show the move"]) await press(bob, hint);
    await confirm(bob);
    await shows(ann, "Rows: 1, 4, 5.");
  },
);

scenario(
  "a host who allows no hints or chat leaves the page with neither",
  async (rig) => {
    const [ann, bob] = await rig.pair();
    await play(ann, "Take 1 from row 1");
    await shows(bob, "Rows: 2, 5, 7.");
    assert.equal(await bob.getByRole("heading", { name: /Coach|Chat/ }).count(), 0);
  },
  ["--no-hints", "--no-chat"],
);

scenario("history leads to a review, which marks the mistake and retries from it", async (rig) => {
  const ann = await rig.player("ann");
  await begin(ann, "Computer", { heaps: "1 2", ending: "normal", level: "hard" });
  await play(ann, "Take 2 from row 2");
  await heading(ann, "You lose");
  await follow(ann, "History");
  await ann.getByRole("link", { name: /Lost$/ }).click();
  await ann.getByRole("button", { name: "You took 2 from row 2 ✗ mistake" }).waitFor();
  await sees(ann, "This decided the game. Better: take 1 from row 2.");
  await press(ann, "Next →");
  await shows(ann, "Rows: 1, 0.");
  await press(ann, "← Back");
  await press(ann, "Retry from here");
  await play(ann, "Take 1 from row 2");
  await ann
    .getByLabel(/^Rows: (0, 1|1, 0)\.$/)
    .getByLabel(/^Take 1/)
    .click();
  await confirm(ann);
  await heading(ann, "You win");
});

scenario("the quiz rises a level with each right answer, and explains", async (rig) => {
  const ann = await rig.player("ann");
  let seed = 0;
  await ann.routeWebSocket(/ws$/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => server.send(text.replace('"type":"puzzle"', `$&,"seed":${seed++}`)));
  });
  await ann.reload();
  await follow(ann, "Quiz");
  const asked = new Set();
  for (let level = 1; level <= 4; level++) {
    const question = await ann.getByRole("heading", { name: "It is your move" }).textContent();
    asked.add(question);
    assert.equal(await ann.getByLabel("Level").inputValue(), `${level}`);
    const heaps = (await ann.locator(".tally").allTextContents()).map(Number);
    const sum = heaps.reduce((all, heap) => all ^ heap);
    const row = heaps.findIndex((heap) => (heap ^ sum) < heap);
    if (question.endsWith("?")) await press(ann, sum ? "Yes, I can win" : "No, it is lost");
    else await play(ann, `Take ${heaps[row] - (heaps[row] ^ sum)} from row ${row + 1}`);
    await heading(ann, `Right in a row: ${level}`);
    await press(ann, "Next puzzle");
  }
  assert.equal(asked.size, 2);
  await press(ann, "Show the answer");
  await heading(ann, "Right in a row: 0");
  await ann.getByLabel("Binary columns").waitFor();
});

scenario("the lesson can be played through, and turns back a losing move", async (rig) => {
  const ann = await rig.player("ann", "learn");
  await play(ann, "Take 1 from row 1");
  await sees(ann, "Not quite.");
  // For each step: how many to take and from which row, turn by turn, and the rows at each turn.
  const steps = [
    { "3, 5": [2, 2] },
    { "4, 6": [2, 2], "4, 2": [2, 1], "2, 1": [1, 1], "1, 0": [1, 1] },
    { "1, 2, 5": [2, 3] },
    {
      "3, 4, 5": [2, 1],
      "1, 4, 3": [2, 2],
      "1, 2, 2": [1, 1],
      "0, 2, 1": [1, 2],
      "0, 1, 0": [1, 2],
    },
    { "1, 2, 4": [1, 3], "1, 2, 2": [1, 1], "0, 2, 1": [2, 2] },
  ];
  for (const step of steps) {
    for (const [rows, [take, row]] of Object.entries(step)) {
      await shows(ann, `Rows: ${rows}.`);
      await play(ann, `Take ${take} from row ${row}`);
    }
    await heading(ann, "Well played");
    await follow(ann, step === steps.at(-1) ? "Try the quiz" : "Next step");
  }
  await heading(ann, "Quiz");
});
