// Swiss and timed tournaments in the page, and what their entrants are told.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Entrant, enterAll, NAMES, organise } from "./crowd.js";
import { click, codeOf, enter, follow, heading, play, press, scenario, sees } from "./rig.js";

const SPANS = new URL("../../protocol/tests/fixtures/spans.json", import.meta.url);
const PHONE = { viewport: { width: 360, height: 720 } };
const ONE_STONE = { variant: "nim", ending: "normal", heaps: [1] };

async function assertFitsPhone(page) {
  const overflows = () =>
    [document.documentElement, ...document.querySelectorAll("section > .scroll")].filter(
      (node) => node.scrollWidth > node.clientWidth,
    ).length;
  assert.equal(await page.evaluate(overflows), 0);
}

scenario("the form fits a format to the time, and a double tap makes one", async (rig) => {
  const ann = await rig.player("ann", "organise", PHONE);
  await sees(ann, "Round robin suits you best");
  await ann.getByLabel("How many will play?").fill("30");
  await ann.getByLabel("How many minutes").fill("15");
  await sees(ann, "for 13 minutes. There is a winner within 15 minutes.");
  await click(ann.locator(".choice").getByText("Swiss"));
  await ann.getByLabel("Rounds").fill("9");
  await sees(ann, "That is more time than you have. Timed would suit you better.");
  await ann.getByLabel("Each match starts from").selectOption("fixed");
  await ann.locator("[name=heaps]").fill("2,4");
  await assertFitsPhone(ann);

  await ann.getByRole("button", { name: "Make the tournament" }).dblclick();
  await codeOf(ann);
  await sees(ann, "Swiss, 9 rounds · Nim 2-4");
  await ann.goto(`${rig.url}#tournaments`);
  await sees(ann, "Swiss · 1 entrant");
  assert.equal(await ann.locator(".entry").count(), 1);
});

scenario("the page rounds a span of time as the server and the terminal do", async (rig) => {
  const spans = JSON.parse(readFileSync(SPANS, "utf8"));
  const page = await rig.open();
  const inWords = async (all) => {
    const { spanText } = await import("./js/words.js");
    return all.map(([ms]) => [ms, spanText(ms)]);
  };
  assert.deepEqual(await page.evaluate(inWords, spans), spans);
});

scenario("a drawn match is shown as drawn, with the rating and the final place", async (rig) => {
  const [code, act] = await organise(rig, { format: "swiss", rounds: 1, position: ONE_STONE });
  const ratings = await rig.player("cy", "ratings", PHONE);
  await sees(ratings, "None is rated yet.");
  const ann = await rig.player("ann", code);
  await press(ann, "Join");
  await sees(ann, "You are in.");
  (await Entrant.enter(rig, NAMES[1], code)).play();
  await act("start");

  await sees(ann, /Make your first move within \d+ seconds/);
  await play(ann, "Take 1 from row 1");
  await heading(ann, "You drew the match 1–1");
  await sees(ann, "Your rating is 1500 (+0).");
  await ann.reload();
  await sees(ann, "Finished: you are 2nd of 2.");
  await follow(ann, "Review");
  await heading(ann, "Review: Nim 1");
  await follow(ann, "Friday cup");
  await sees(ann, `First place: ${NAMES[1]}.`);
  await follow(ann, "Finished games");
  await sees(ann, "ann won");
  await follow(ann, "Play");
  await follow(ann, "Past ones");
  await sees(ann, `Won by ${NAMES[1]}`);

  await sees(ratings, NAMES[1]);
  await assertFitsPhone(ratings);
});

scenario("a latecomer joins, misses a first move, is paused and comes back", async (rig) => {
  const terms = { format: "timed", duration_ms: 600_000, first_move_ms: 1000, position: ONE_STONE };
  const [code, act] = await organise(rig, terms);
  const [bob] = await enterAll(rig, ["bob", "gone"], code);
  bob.play();
  await act("start");
  await act("drop", { name: "gone" });

  const ann = await rig.player("ann", "ratings", PHONE);
  await press(ann, "Find a rated match");
  await sees(ann, "Looking for a rated match");
  await ann.goto(`${rig.url}#${code}`);
  await sees(ann, "It has begun, but you can still join.");
  await press(ann, "Join");
  await sees(ann, "You made no first move in time.");
  await sees(ann, "so you have been paused");
  assert.equal(await ann.getByText("Looking for a rated match").count(), 0);

  bob.leave();
  await ann.goto(`${rig.url}#`);
  await ann.reload();
  await sees(ann, "Friday cup · You missed your turn");
  await press(ann, "Come back");
  await ann.goto(`${rig.url}#${code}`);
  await sees(ann, "Waiting for an opponent.");
  await press(ann, "Pause");
  await sees(ann, "You have paused");
});

scenario("the organiser sees who is away, drops an entrant and finishes early", async (rig) => {
  const ann = await rig.player("ann", "organise", PHONE);
  await ann.getByLabel("I play too").uncheck();
  await press(ann, "Make the tournament");
  const code = await codeOf(ann);
  const entrants = await enterAll(rig, NAMES.slice(0, 4), code);
  entrants[3].leave();
  await sees(ann, `Away: ${NAMES[3]}`);
  await ann.getByText("Drop an entrant").click();
  await ann.getByLabel("Which entrant?").selectOption(NAMES[3]);
  await press(ann, "Drop them");
  await press(ann, "Yes, drop them");
  await press(ann, "Start");

  // The first screen has only one box for a code.
  const late = await rig.open();
  await late.getByLabel("In a class?").fill(code);
  await Promise.all([late.waitForEvent("load"), press(late, "Join")]);
  await enter(late, "late");
  await sees(late, "It is too late to join this one");
  await press(ann, "Finish it");
  await press(ann, "Yes, finish it");
  await heading(ann, "The last matches");
  for (const entrant of entrants.slice(0, 3)) entrant.play(99);
  await heading(ann, "Finished");
  await assertFitsPhone(ann);

  await ann.getByText("Cross table").click();
  const last = await ann
    .getByLabel("Cross table")
    .locator("tbody tr:last-child td")
    .allTextContents();
  assert.deepEqual(last, ["3", "", "", "·"]);
});

scenario("large standings are paged, and each page stays current", async (rig) => {
  const [code] = await organise(rig, { format: "swiss", rounds: 3 });
  await enterAll(rig, Array(101).fill("guest"), code);
  const ann = await rig.player("ann", code);
  await press(ann, "Lower →");
  await sees(ann, "guest-101");
  await Entrant.enter(rig, "newcomer", code);
  await sees(ann, "101 to 102 of 102");
  await sees(ann, "newcomer");
});

scenario("a leaderboard of a hundred fits a phone, and breaks no word of a name", async (rig) => {
  const [code, act] = await organise(rig, { format: "swiss", rounds: 1, position: ONE_STONE });
  const entrants = await enterAll(rig, Array(100).fill("Maximiliana"), code);
  const ann = await rig.player("ann", "ratings", PHONE);
  for (const entrant of entrants) entrant.play();
  await act("start");

  await ann.locator(".ranks tbody tr").nth(99).waitFor();
  await assertFitsPhone(ann);
  const name = ann.getByText("Maximiliana", { exact: true });
  const { height, lineHeight } = await name.evaluate((node) => ({
    height: node.offsetHeight,
    lineHeight: Number.parseFloat(getComputedStyle(node).lineHeight),
  }));
  assert(height < 1.5 * lineHeight, `the name is ${height} px high`);
});

scenario(
  "an invite lets a guest past the key, and does not show it",
  async (rig) => {
    const ann = await rig.player("ann", "organise", { key: " sesame " });
    await press(ann, "Make the tournament");
    const code = await codeOf(ann);
    const link = await ann.getByLabel("Invite link").inputValue();
    assert(!link.includes("sesame"));
    assert.equal(
      await ann.locator(".qr").getAttribute("src"),
      `qr.svg?${encodeURIComponent(link)}`,
    );

    const bob = await rig.open();
    await bob.goto(link);
    await enter(bob, "bob");
    await press(bob, "Join");
    await heading(ann, "2 entrants so far");
    assert.equal(bob.url(), `${rig.url}#${code}`);

    // A pass that is out of date does not displace one that works.
    await bob.goto(`${rig.url}?pass=stale#${code}`);
    await sees(bob, "You are in.");
  },
  ["--key", "sesame"],
);
