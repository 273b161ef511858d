// Typed numbers, double taps, pasting, and what must stay in sight or must not be lost.

import assert from "node:assert/strict";
import {
  begin,
  failedHealthCheck,
  fillIn,
  follow,
  heading,
  play,
  press,
  resign,
  say,
  scenario,
  sees,
  setUp,
  shows,
} from "./rig.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

/** Whether an element is on the screen, with nothing over its top or its bottom. */
const isUncovered = (locator) =>
  locator.evaluate((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 2, bottom - 2].every((y) => node.contains(document.elementFromPoint(middle, y)));
  });

scenario("the box for a large row is empty at each turn", async (rig) => {
  const [ann, bob] = await rig.pair({ heaps: "100" });
  await ann.getByLabel("Take, row 1").focus();
  await sees(ann, "Tap the board to choose a move");
  await ann.keyboard.press("Enter");
  await sees(ann, "That number is no move in this row.");
  await ann.keyboard.type("1\n");
  await heading(bob, "Your move");
  await bob.getByLabel("Take, row 1").fill("5");
  await press(bob, "Take 5 from row 1");

  await sees(ann, "bob took 5");
  await sees(ann, "Tap the board to choose a move");
  await ann.keyboard.type("2\n");
  await shows(bob, "Rows: 92.");
});

scenario("typed rows are shown as understood, or refused, beside the button", async (rig) => {
  const ann = await rig.player("ann", "", PHONE);
  await fillIn(ann, "Computer", { heaps: "1-5" });
  await sees(ann, "That is 2 rows, of 1 and 5.");

  await ann.locator("[name=heaps]").fill("1,000");
  await ann.evaluate(() => scrollTo(0, 0));
  assert.equal(
    await ann.locator(".error").textContent(),
    "Write a large number as 1000, not 1,000.",
  );
  assert(await isUncovered(ann.locator(".error")));
});

scenario("a double tap makes one game, and skips no result", async (rig) => {
  const ann = await rig.player("ann", "", PHONE);
  await ann.locator(".submit button").dblclick();
  await heading(ann, "Your move");
  await follow(ann, "Play");
  await ann.locator(".submit button").evaluate((button) => [button.click(), button.click()]);
  await heading(ann, "Your move");
  await follow(ann, "Play");
  await ann.locator(".people").waitFor();
  assert.equal(await ann.locator(".entry").count(), 2);

  await begin(ann, "Two of us here", { heaps: "1" });
  await ann.locator(".stone").dblclick();
  // The page sees both taps at one time, however slow the machine is.
  await ann.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }));
  const { x, y, height } = await ann.locator(".picker .button").boundingBox();
  await ann.touchscreen.tap(x + 60, y + height / 2);
  await heading(ann, "Friend wins");
  const swallowed = ann.evaluate(
    () =>
      new Promise((done) =>
        addEventListener("click", (event) => done(event.defaultPrevented), true),
      ),
  );
  // Once this has run, so has the call before it, and the listener is in place.
  await ann.evaluate(() => {});
  await ann.touchscreen.tap(x + 60, y + height / 2);
  assert(await swallowed);
});

scenario("notices cover no control on a phone", async (rig) => {
  const [ann, bob] = [await rig.player("ann", "", PHONE), await rig.player("bob")];
  await setUp(ann, "Anyone", { preset: "kayles" });
  await begin(ann, "Computer");
  await begin(bob, "By name", { player: "ann" });
  await sees(ann, "bob challenges you");

  assert(await isUncovered(ann.getByRole("link", { name: "Play", exact: true })));
  assert(await isUncovered(ann.locator(".picker .button")));
  await ann.evaluate(() => scrollTo(0, document.body.scrollHeight));
  assert(await isUncovered(ann.getByRole("button", { name: "Resign" })));
});

scenario("a link, a command or the address of a view can be pasted as a code", async (rig) => {
  const ann = await rig.player("ann");
  const code = await begin(ann, "Friend");
  const bob = await rig.player("bob");
  const paste = async (text) => {
    await follow(bob, "Play");
    await bob.getByLabel("Have a code?").fill(text);
    await press(bob, "Join");
  };

  for (const text of [`#watch/${code}`, `${rig.url}#WATCH/${code.toLowerCase()} `]) {
    await paste(text);
    await bob.getByRole("button", { name: "Take a seat" }).waitFor();
  }
  await paste(`nimatron play nim.test --join ${code}`);
  await heading(ann, "Your move");
});

scenario("chat goes on around a rematch, whose offer outlasts a reload", async (rig) => {
  const [ann, bob] = await rig.pair();
  await play(ann, "Take 1 from row 1");
  await resign(bob);
  await press(ann, "Rematch");
  await sees(bob, "ann offers a rematch.");
  await ann.reload();
  await bob.reload();
  await sees(bob, "ann offers a rematch.");

  await say(ann, "one more?");
  await sees(bob, "one more?");
  await say(bob, "let me think");
  await sees(ann, "let me think");
  await press(bob, "Decline");
  await sees(ann, "bob declined.");
  await say(ann, "next time");
  await sees(bob, "next time");
});

scenario("a refused line of chat stays in its box", async (rig) => {
  const [ann] = await rig.pair();
  const field = ann.getByLabel("Message");
  await field.evaluate((input) => input.removeAttribute("maxlength"));
  await say(ann, "a".repeat(281));
  await ann.locator(".toasts p").waitFor();
  assert.equal(await field.inputValue(), "a".repeat(281));
});

scenario("a clock stands where it was when the connection broke", async (rig) => {
  const [ann] = await rig.pair({ clock: "600+5" });
  const clock = ann.locator(".on-turn .clock");
  await clock.getByText(/^9:5[0-8]$/).waitFor();
  await rig.server.kill();
  await sees(ann, "Trying again");
  const atTheBreak = await clock.textContent();
  assert.match(atTheBreak, /^9:/);

  // The page draws itself again at each try to connect.
  await ann.evaluate(() => {
    const later = performance.now() + 60_000;
    performance.now = () => later;
  });
  await failedHealthCheck(ann);
  assert.equal(await clock.textContent(), atTheBreak);
});
