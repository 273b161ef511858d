// The coach, reviews and the quiz.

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
    await sees(bob, "the nim-sum is 2 + 1 = 3");
    assert.equal(await bob.locator(".stone.spare").count(), 3);
    for (const hint of ["Can I win?", "Where?", "Show the move"]) await press(bob, hint);
    await confirm(bob);
    await shows(ann, "Rows: 1, 4, 5.");
    await sees(bob, "The coach goes on when it is your turn.");
    assert.equal(await bob.locator(".reasoning").count(), 0);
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
  await ann.keyboard.press("ArrowRight");
  await shows(ann, "Rows: 1, 0.");
  await press(ann, "Analyse");
  await heading(ann, "The second player is to move, and can force a win.");
  await ann.goBack();
  await sees(ann, "This decided the game.");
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
    const withSeed = (type) => `${type},"seed":${seed++}`;
    socket.onMessage((text) => server.send(text.replace('"type":"puzzle"', withSeed)));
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
    if (question.endsWith("?")) await press(ann, sum ? "Yes, I can win" : "No, I cannot");
    else await play(ann, `Take ${heaps[row] - (heaps[row] ^ sum)} from row ${row + 1}`);
    await heading(ann, `Right in a row: ${level}`);
    await press(ann, "Next puzzle");
  }
  assert.equal(asked.size, 2);
  await press(ann, "Show the answer");
  await heading(ann, "Right in a row: 0");
  await ann.getByLabel("Binary columns").waitFor();
});

scenario("a review lists every move, and offers no lost position to retry", async (rig) => {
  const [ann, bob] = await rig.pair({ heaps: "6 6", ending: "normal" });
  for (let round = 0; round < 6; round++) {
    await play(ann, "Take 1 from row 1");
    await play(bob, "Take 1 from row 2");
  }
  await follow(ann, "Review");
  await sees(ann, "The position was lost");
  assert.equal(await ann.getByRole("button", { name: "Retry from here" }).count(), 0);
  const list = await ann.locator(".moves").evaluate((node) => ({
    moves: node.children.length,
    isCut: node.scrollHeight > node.clientHeight,
  }));
  assert.deepEqual(list, { moves: 12, isCut: false });
});

scenario("a puzzle outlasts a reload, is answered once, and refutes a wrong move", async (rig) => {
  const ann = await rig.player("ann");
  let guesses = 0;
  ann.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      guesses += payload.includes('"guess"');
    }),
  );
  // The first release kept the level in the browser.
  await ann.evaluate(() => localStorage.setItem("nimatron / levels", '{"nim":4}'));
  await follow(ann, "Quiz");

  const question = ann.getByRole("heading", { name: "It is your move" });
  const rows = async () => {
    await question.waitFor();
    return (await ann.locator(".tally").allTextContents()).map(Number);
  };
  for (let tries = 0; tries < 40 && (await question.textContent()).endsWith("?"); tries++) {
    await press(ann, "Show the answer");
    await press(ann, "Next puzzle");
  }
  const heaps = await rows();
  await ann.reload();
  assert.deepEqual(await rows(), heaps);
  assert.equal(await ann.getByLabel("Level").inputValue(), "4");

  const sum = heaps.reduce((all, heap) => all ^ heap);
  const moves = heaps.flatMap((heap, row) => [1, heap].map((take) => ({ row, take, heap })));
  const { row, take } = moves.find(({ heap, take }) => heap - take !== (heap ^ sum));
  await tap(ann, `Take ${take} from row ${row + 1}`);
  await ann.locator(".picker .button").dblclick();
  await sees(ann, "The winning reply is marked");
  await shows(ann, `Rows: ${heaps.with(row, heaps[row] - take).join(", ")}.`);
  assert.equal(guesses, 1);
});
