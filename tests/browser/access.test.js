// Screen readers, keyboards, small screens and reduced motion.

import assert from "node:assert/strict";
import axe from "axe-core";
import { heading, hears, play, scenario, sees, shows } from "./rig.js";
import { classTour, tour } from "./tour.js";

/** Runs in the page. A link within a sentence may be as small as its words. */
function smallTargets() {
  const targets = document.querySelectorAll(
    "a, button, summary, select, label, input:not(label *)",
  );
  return [...targets].flatMap((target) => {
    const { width, height } = target.getBoundingClientRect();
    const isSmall = target.checkVisibility() && Math.min(width, height) < 43.5;
    return isSmall && !target.matches("p a, h1 a") ? [`${target.outerHTML.slice(0, 80)}`] : [];
  });
}

/** What is wrong with a view, on a phone by day and on a laptop by night. */
async function faultsOf(page, name) {
  const found = [];
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ["light", 360],
    ["dark", 1280],
  ]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
    for (const { id, impact, nodes } of violations) {
      const isSerious = impact === "serious" || impact === "critical";
      if (isSerious) found.push(`${name}, ${colorScheme}: ${id} at ${nodes[0].html}`);
    }
    const drawn = await page.evaluate(() => document.documentElement.scrollWidth);
    if (width === 360) {
      const small = await page.evaluate(smallTargets);
      found.push(...small.map((target) => `${name}: ${target} is too small for a finger`));
    }
    if (drawn > width) found.push(`${name}: ${drawn} px on a screen of ${width}`);
  }
  return found;
}

for (const [whose, visit] of [
  ["a player's", tour],
  ["a class's", classTour],
]) {
  scenario(
    `none of ${whose} views has a serious axe violation, a small target, or too great a width`,
    async (rig) => {
      const found = [];
      await visit(rig, async (page, name) => found.push(...(await faultsOf(page, name))));
      assert.deepEqual(found, []);
    },
  );
}

scenario("a game is begun and played by keyboard alone", async (rig) => {
  const ann = await rig.open();
  const keys = async (...names) => {
    for (const name of names) await ann.keyboard.press(name);
  };
  const tabTo = async (selector) => {
    await ann.locator(selector).waitFor();
    for (let tabs = 0; !(await ann.locator(`${selector}:focus`).count()); tabs++) {
      assert(tabs < 30, `Tab never reaches ${selector}`);
      await keys("Tab");
    }
  };
  await tabTo("[name=name]");
  await keys("a", "Enter");
  await tabTo(".submit button");
  await keys("Enter");
  await tabTo("[data-cursor][aria-disabled=false]");
  await keys("ArrowDown", "End", "ArrowLeft", "Space");
  await sees(ann, "Take 2 from row 2");
  await keys("Escape");
  await sees(ann, "Tap the board to choose a move");
  await keys("ArrowDown", "Home", "Enter", "Enter");
  await hears(ann, "You took 7 from row 3. Rows: 3, 5, 0.");
  await heading(ann, "Your move");
  await ann.locator(".stone:focus[aria-disabled=false]").waitFor();
});

scenario("taken stones are animated, unless motion is reduced", async (rig) => {
  const [ann, bob] = await rig.pair();
  await bob.emulateMedia({ reducedMotion: "reduce" });
  await play(ann, "Take 2 from row 1");
  for (const [page, animation] of [
    [ann, "lift"],
    [bob, "none"],
  ]) {
    await shows(page, "Rows: 1, 5, 7.");
    const names = (stones) => stones.map((it) => getComputedStyle(it, "::after").animationName);
    assert.deepEqual(await page.locator(".gone").evaluateAll(names), [animation, animation]);
  }
});
