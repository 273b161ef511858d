// Link codes, names, challenges, profiles, and two people at one device.

import assert from "node:assert/strict";
import {
  begin,
  codeOf,
  follow,
  heading,
  loseMatch,
  play,
  press,
  resign,
  scenario,
  sees,
  setUp,
} from "./rig.js";

const isCalled = (page, name) =>
  page.locator(".player summary").getByText(name, { exact: true }).waitFor();

async function openAccount(page) {
  await page.locator(".player summary").click();
  await follow(page, "Your name and devices");
}

async function linkCode(page) {
  await press(page, "Make a link code");
  const code = await page.locator(".invite .code").textContent();
  await press(page, "Done");
  return code;
}

scenario("a scanned or typed link code brings a device, which can be signed out", async (rig) => {
  const ann = await rig.player("ann");
  await begin(ann, "Computer");
  await openAccount(ann);

  const scanned = await linkCode(ann);
  const phone = await rig.open(`link/${scanned}`);
  await heading(phone, "Your games");
  await phone.reload();
  await isCalled(phone, "ann");

  const tablet = await rig.open(`link/${scanned}`);
  await sees(tablet, "That link code");
  await tablet.getByText("Played here before?").click();
  await tablet.getByLabel("Link code").fill(` ${(await linkCode(ann)).toLowerCase()} `);
  await press(tablet, "Use it");
  await isCalled(tablet, "ann");

  await ann.reload();
  await sees(ann, "You are signed in on 3 devices");
  await press(ann, "Sign the others out");
  await press(ann, "Yes, sign the others out");
  await sees(ann, "This is your only device.");
  await sees(phone, "signed out");
});

scenario("whoever is given a suffix is told why, and can link or choose again", async (rig) => {
  const ann = await rig.player("ann");
  const other = await rig.player("ann");
  await sees(other, "The name ann is taken, so you are ann-2.");
  await follow(other, "Choose again");
  await other.getByLabel("Your name").fill("anna");
  await press(other, "Change");
  await isCalled(other, "anna");
  await press(await rig.open("", { beside: other }), "Continue as anna");

  const same = await rig.player("ann");
  await follow(same, "That is me");
  await openAccount(ann);
  await same.getByLabel("Link code").fill("WRONG");
  await press(same, "Use it");
  await sees(same, "That link code");
  await isCalled(same, "ann-2");

  await same.getByLabel("Link code").fill(await linkCode(ann));
  await press(same, "Use it");
  await isCalled(same, "ann");
  await heading(same, "Play Nim");
});

scenario("a challenge waits for a player who is away, and its clock for both", async (rig) => {
  const [ann, bob] = [await rig.player("ann"), await rig.player("bob")];
  await bob.goto("about:blank");
  const code = await begin(ann, "By name", { player: "Bob", clock: "60+1" });
  await heading(ann, "Waiting for bob to accept");
  await ann.goto("about:blank");

  await bob.goto(rig.url);
  await sees(bob, /ann challenges you: Nim 3-5-7 · last move loses · 1:00/);
  assert.match(await bob.title(), /Will you play/);
  await follow(bob, "Accept");
  await sees(bob, "The clocks wait until ann can be here too.");

  await ann.goto(rig.url);
  assert.equal(await codeOf(ann), code);
  await follow(ann, "Play");
  await sees(ann, "● Your move");
  assert.match(await ann.title(), /Your move/);
  await ann.goBack();
  await play(ann, "Take 1 from row 1");
  await heading(bob, "Your move");
});

scenario("a challenger is told of a refusal, at once or on return", async (rig) => {
  const [ann, bob] = [await rig.player("ann"), await rig.player("bob", "ratings")];
  await begin(ann, "By name", { player: "bob" });
  await press(bob, "Decline");
  await sees(ann, "bob declined.");

  await begin(ann, "By name", { player: "bob" });
  await ann.goto("about:blank");
  await press(bob, "Later");
  await follow(bob, "Play");
  await bob.locator(".people").getByText("ann").waitFor({ state: "detached" });
  await press(bob, "Decline");
  await ann.goto(rig.url);
  await sees(ann, "While you were away, your game against bob was called off. bob declined.");

  await openAccount(bob);
  await bob.getByLabel("Others may challenge me").click();
  await bob.getByRole("checkbox", { checked: false }).waitFor();
  await ann.goto(`${rig.url}#player/bob`);
  await sees(ann, "This player takes no challenges.");
});

scenario("a match changes a rating, and a profile shows that", async (rig) => {
  const [ann, bob] = [await rig.player("ann"), await rig.player("bob")];
  await setUp(ann, "Rated");
  await setUp(bob, "Rated");
  await loseMatch(bob, ann);
  await sees(ann, "Your rating is 1662 (+162).");

  await ann.goto(`${rig.url}#player/bob`);
  await sees(ann, "Against you, bob has won 0 games and lost 2.");
  await sees(ann, "1338 (−162)");
});

scenario("two people play on one device, through a reload", async (rig) => {
  const ann = await rig.player("ann");
  await begin(ann, "Two of us here");
  await play(ann, "Take 3 from row 1");
  await heading(ann, "Friend to move");
  await ann.reload();
  await play(ann, "Take 5 from row 2");
  await heading(ann, "ann to move");
  await resign(ann);
  await heading(ann, "Friend wins");
});

scenario("a seek takes an open table that fits", async (rig) => {
  const host = rig.terminal("play", "--name", "bob", "--invite", "--public", "--first", "opponent");
  await host.read(/Invite code/);
  const ann = await rig.player("ann");
  await setUp(ann, "Anyone");
  await heading(ann, "Your move");
  assert.equal(await ann.locator(".banner").count(), 0);
});
