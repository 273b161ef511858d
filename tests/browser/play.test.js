// Games, from the form to the result.

import assert from "node:assert/strict";
import {
  begin,
  codeOf,
  confirm,
  follow,
  heading,
  hears,
  play,
  press,
  resign,
  say,
  scenario,
  sees,
  setUp,
  shows,
  tap,
} from "./rig.js";

scenario("a browser beats a terminal that joined its invite", async (rig) => {
  const ann = await rig.player("ann");
  assert.equal(await ann.evaluate(() => isSecureContext), false);
  const code = await begin(ann, "Friend", { heaps: "2 3", ending: "normal" });
  const terminal = rig.terminal("play", "--plain", "--name", "tom", "--join", code);
  await play(ann, "Take 1 from row 2");
  terminal.type("1 2");
  await hears(ann, "tom took 2 from row 1. Rows: 0, 2. Your move");
  await play(ann, "Take 2 from row 2");
  await heading(ann, "You win");
  await terminal.read(/You lose/);
});

scenario("a browser's seek meets a terminal's", async (rig) => {
  const ann = await rig.player("ann");
  await setUp(ann, "Anyone");
  await sees(ann, "Looking for an opponent");
  rig.terminal("play", "--plain", "--name", "tom");
  await heading(ann, "Nim 3-5-7");
  await ann.getByLabel("Players").getByText("tom").waitFor();
  assert.equal(await ann.getByText("Looking for").count(), 0);
});

scenario("the form's limit follows the row until it is typed in", async (rig) => {
  const ann = await rig.player("ann");
  await ann.getByText("More options").click();
  await ann.locator("[name=preset]").selectOption("fibonacci");
  await ann.locator("[name=heaps]").fill("30");
  await sees(ann, "Take up to 29 at first");
  assert.equal(await ann.locator("[name=limit]").inputValue(), "29");

  await ann.locator("[name=limit]").fill("19");
  await ann.locator("[name=heaps]").fill("12");
  await shows(ann, "Rows: 12.");
  await sees(ann, "Take up to 19 at first");

  await ann.locator("[name=preset]").selectOption("fibonacci-misere");
  await ann.locator("[name=heaps]").fill("x");
  await sees(ann, "is not a whole number");
  await ann.locator("[name=heaps]").fill("30");
  await ann.locator("[name=heaps]").press("Enter");
  await heading(ann, "Fibonacci Nim 30");
  await sees(ann, "Take up to 4 at first");
});

scenario("a move is chosen on the stones in each variant", async (rig) => {
  const ann = await rig.player("ann");
  const bob = await rig.player("bob");
  const games = [
    ["classic", ["Take 2 from row 3"], "Rows: 3, 5, 5."],
    ["1-3-4", ["Take 4 from row 2"], "Rows: 9, 8, 15.", "Take 2 from row 2"],
    ["greedy", ["Take 3 from row 5"], "Rows: 3, 5, 5, 6, 5.", "Take 1 from row 1"],
    ["fibonacci", ["Take 2 from row 1"], "Rows: 18.", "Take 20 from row 1"],
    ["wythoff", ["Take 3 from row 1"], "Rows: 6, 10."],
    ["kayles", ["Knock down pin 4 of row 2", "Knock down pins 4 and 5 of row 2"], "Rows: 4, 3, 6."],
    ["moore", ["Take 2 from row 1", "Take 2 from row 1 and 5 from row 4"], "Rows: 1, 5, 6, 2."],
    ["100", ["Say 7"], "The count is 7 of 100.", "Say 11"],
    [
      "sum",
      ["Take 3 from row 1 in game 2"],
      "Game 1: Rows: 3, 5. Game 2: Rows: 7. Game 3: Rows: 7.",
    ],
  ];
  for (const [preset, taps, left, illegal] of games) {
    const code = await begin(ann, "Friend", { preset });
    await bob.goto(`${rig.url}#${code.toLowerCase()}`);
    for (const name of taps) await tap(ann, name);
    if (illegal) assert.equal(await ann.getByLabel(illegal, { exact: true }).count(), 0, illegal);
    if (preset === "wythoff") await ann.getByLabel("Both rows", { exact: true }).check();
    await confirm(ann);
    await shows(bob, left);
  }
});

scenario("a row too long to draw takes a typed number", async (rig) => {
  const [ann, bob] = await rig.pair({ heaps: "9007199254740991 3" });
  await ann.getByLabel("Take 1 from row 2").waitFor();
  await ann.getByLabel("Take, row 1").fill("9007199254740992");
  await sees(ann, "Tap the board to choose a move");
  await ann.getByLabel("Take, row 1").fill("9007199254740988");
  await ann.keyboard.press("Enter");
  await shows(bob, "Rows: 3, 3.");
});

scenario("a bad position or code is refused in plain words", async (rig) => {
  const ann = await rig.player("ann");
  await setUp(ann, "Computer", { heaps: "3 many" });
  await ann.getByRole("alert").getByText("Under “Rows”, many is not a whole number").waitFor();
  await ann.getByLabel("Have a code?").fill("zzzzzz");
  await press(ann, "Join");
  await heading(ann, "Nothing to show");
});

scenario("text that is too long for a request is refused, and the page goes on", async (rig) => {
  const ann = await rig.player("ann");
  await setUp(ann, "Computer", { heaps: "1 ".repeat(40_000) });
  await ann.getByRole("alert").getByText("too long to send").waitFor();

  await ann.locator("[name=heaps]").fill("1 2");
  await press(ann, "Play the computer");
  await heading(ann, "Nim 1-2");
});

scenario("two tabs of one browser chat, and play a rematch with a score", async (rig) => {
  const ann = await rig.player("ann");
  const code = await begin(ann, "Friend", { heaps: "2", clock: "600+5" });
  const bob = await rig.player("bob", code, { beside: ann });
  await say(bob, "good luck");
  await sees(ann, "bob good luck");
  await bob.getByRole("timer").getByText(/^9:/).waitFor();
  await play(ann, "Take 2 from row 1");
  await heading(bob, "You win");
  await press(ann, "Rematch");
  await follow(bob, "Accept");
  await heading(bob, "Your move");
  assert.deepEqual(await bob.locator(".score").allTextContents(), ["Games won: 1", "Games won: 0"]);
  await resign(bob);
  await sees(ann, "bob resigned.");
  const second = await codeOf(ann);
  await press(ann, "Rematch");
  await codeOf(ann, second);
  await press(bob, "Decline");
  await heading(ann, "The rematch is off");
});

scenario("the lobby leads to a seat at a listed game, and to watching one", async (rig) => {
  const ann = await rig.player("ann");
  await ann.getByText("Friend").click();
  await ann.getByLabel("Let anyone in the lobby join").check();
  await begin(ann, "Friend", { players: "3" });
  for (const name of ["bob", "cy"]) {
    await (await rig.player(name)).getByRole("link", { name: /^ann.*Join$/ }).click();
    await ann.getByLabel("Players").getByText(name).waitFor();
  }
  const dee = await rig.player("dee");
  const wall = await rig.open("wall");
  await dee.getByRole("link", { name: /^ann v bob v cy.*Watch$/ }).click();
  await play(ann, "Take 7 from row 3");
  await heading(dee, "bob to move");
  await shows(wall, "Rows: 3, 5, 0.");
});

scenario(
  "a game between people opens over one with the computer, and wins the wall",
  async (rig) => {
    const ann = await rig.player("ann");
    const bob = await rig.player("bob");
    const wall = await rig.open("wall");
    for (let game = 0; game < 9; game += 1) {
      await press(ann, "Play the computer");
      await heading(ann, "Your move");
      await ann.getByRole("link", { name: "Play", exact: true }).click();
    }
    await wall.locator(".tile").nth(5).waitFor();
    for (const page of [ann, bob]) {
      await page.getByText("Anyone", { exact: true }).click();
      await press(page, "Find an opponent");
      if (page === ann) await ann.locator(".entry").first().click();
    }
    await ann.getByLabel("Players").getByText("bob").waitFor();
    await wall.locator(".tile").getByText("bob").waitFor();
  },
);

scenario("a name and a line of chat that are full of markup stay text", async (rig) => {
  const name = '<img src=x onerror="a()"><u>';
  const line = "<script>a()</script><u>&amp;</u>";
  const [marked, bob] = await rig.pair({}, [name, "bob"]);
  await say(marked, line);
  await play(marked, "Take 1 from row 1");
  await hears(bob, `${name} took 1`);
  const lobby = await rig.player("cy");
  const wall = await rig.open("wall");
  for (const [page, text] of [
    [bob, `${name} ${line}`],
    [lobby, `${name} v bob`],
    [wall, name],
  ]) {
    await sees(page, text);
    assert.equal(await page.locator("body :is(u, script, [onerror])").count(), 0);
  }
});
