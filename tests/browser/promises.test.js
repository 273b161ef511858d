// What a release keeps in a browser opens in every later one. These values are never edited.

import assert from "node:assert/strict";
import { fullClass } from "./classroom.js";
import { heading, press, scenario, sees } from "./rig.js";

/** Opens the page in a new browser whose local storage holds these values. */
async function openWith(rig, values, hash = "") {
  const context = await rig.newProfile();
  const page = await context.newPage();
  await page.goto(`${rig.url}healthz`);
  await page.evaluate((entries) => {
    for (const [key, value] of entries) localStorage.setItem(key, JSON.stringify(value));
  }, Object.entries(values));
  return rig.open(hash, { beside: page });
}

const tokenOf = (page) =>
  page.evaluate(() => JSON.parse(sessionStorage.getItem("nimatron / player")).token);

scenario(
  "the first release's player, key and set-up are taken up",
  async (rig) => {
    const token = await tokenOf(await rig.player("ann", "", { key: "sesame" }));
    const ann = await openWith(rig, {
      "nimatron / players": [{ name: "ann", token }],
      "nimatron / key": "sesame",
      "nimatron / setup": {
        mode: "ai",
        preset: "kayles",
        level: "hard",
        first: "me",
        players: "2",
      },
    });
    await press(ann, "Continue as ann");
    await heading(ann, "Play Nim");
    assert.equal(await tokenOf(ann), token);
    assert.equal(await ann.locator("[name=preset]").inputValue(), "kayles");
    assert.equal(await ann.locator("[name=level]:checked").inputValue(), "hard");
  },
  ["--key", "sesame"],
);

scenario("a pupil who has no name outside their class is offered again", async (rig) => {
  const { code, pupils } = await fullClass(rig, ["Zoë"]);
  const token = await tokenOf(pupils[0]);
  const pupil = { class: code, className: "4b", name: "Zoë" };
  const players = [{ isNameless: true, pupil, name: "guest", token }];
  const zoe = await openWith(rig, { "nimatron / players": players }, `class/${code}`);
  await zoe.getByRole("button", { name: /Zoë/ }).click();
  await sees(zoe, "You are Zoë in 4b.");
  assert.equal(await tokenOf(zoe), token);
});
