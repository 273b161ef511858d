// The page uses nothing that the oldest browsers it supports lack, going by MDN's data, or
// else it makes up for the lack.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as css from "css-tree";
import ts from "typescript";
import { newHome, removeHome } from "./program.js";
import { begin, heading, scenario } from "./rig.js";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const WEB = fileURLToPath(new URL("../../server/web", import.meta.url));

/** The notice in `index.html` names the same versions. */
const OLDEST = { safari: 15, safari_ios: 15, chrome: 88, firefox: 91 };

/** What the styles use all the same. Each is made up for, or is only a nicety. */
const EXCUSED_IN_STYLES = [
  // Boards are measured by `board-sizes.js` instead.
  "properties.container-type",
  "types.length.container_query_length_units",
  // These have a prefixed twin beside them.
  "properties.print-color-adjust",
  "properties.user-select",
  // Only grids use this, and they had it long before flexible boxes did.
  "properties.align-content.start",
  // Without these the page looks a little different, and works the same.
  "at-rules.page",
  "properties.-webkit-tap-highlight-color",
  "properties.accent-color",
  "properties.align-content.safe",
  "properties.cursor",
  "properties.font-family.ui-monospace",
  "properties.forced-color-adjust",
  "properties.resize",
  "properties.text-wrap",
  "selectors.focus-visible",
];

/** `older-browsers.js` adds these. */
const EXCUSED_IN_SCRIPTS = ["javascript.builtins.Array.at", "javascript.builtins.Object.hasOwn"];

/** With syntax like this, an older browser runs none of the page. */
const STATIC_BLOCK = "javascript.classes.static.initialization_blocks";
const LOOKBEHIND = "javascript.regular_expressions.lookbehind_assertion";

/** The types that TypeScript and MDN have different names for. */
const OWNERS_AT_MDN = { ChildNode: "Element", IteratorObject: "Iterator", ParentNode: "Element" };

const featureAt = (root, path) => path.split(".").reduce((node, name) => node?.[name], root);

/** Whether MDN knows a feature, and one of those browsers lacks it. */
function isTooNew(feature) {
  if (!feature?.__compat) return false;
  return Object.entries(OLDEST).some(([browser, oldest]) => {
    const isEnough = ({ version_added: added, prefix, flags, alternative_name: otherName }) =>
      added && !prefix && !flags && !otherName && Number(added.replace("≤", "")) <= oldest;
    return ![feature.__compat.support[browser]].flat().some(isEnough);
  });
}

/** The paths in MDN's data of the features that a style sheet may be using. */
function styleFeatures(text) {
  const paths = [];
  css.walk(css.parse(text, { parseCustomProperty: true }), function (node) {
    const property = this.declaration?.property;
    if (node.type === "FeatureRange") paths.push("at-rules.media.range_syntax");
    if (this.atrulePrelude) return;
    if (node.type === "Declaration") paths.push(`properties.${node.property}`);
    if (node.type === "Identifier") paths.push(`properties.${property}.${node.name}`);
    if (node.type === "Atrule") paths.push(`at-rules.${node.name}`);
    if (node.type.startsWith("Pseudo")) paths.push(`selectors.${node.name}`);
    if (node.type === "Rule" && this.rule) paths.push("selectors.nesting");
    if (node.type === "Function") paths.push(`types.${node.name}`, `types.color.${node.name}`);
    if (node.type === "Dimension") paths.push(`types.length.${unitFeature(node.unit)}`);
  });
  return paths;
}

function unitFeature(unit) {
  if (unit.startsWith("cq")) return "container_query_length_units";
  return /^[dsl]v/.test(unit) ? "viewport_percentage_units_dynamic" : unit;
}

/** The paths in MDN's data of the features that some scripts may be using. */
function scriptFeatures(files) {
  const program = ts.createProgram(files, { allowJs: true, target: ts.ScriptTarget.ESNext });
  const checker = program.getTypeChecker();
  const paths = [];

  function visit(node) {
    const declaration =
      ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.valueDeclaration;
    if (declaration && program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
      const name = builtInName(declaration, node.text);
      paths.push(`javascript.builtins.${name}`, `api.${name}`);
    }
    if (ts.isClassStaticBlockDeclaration(node)) paths.push(STATIC_BLOCK);
    if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) paths.push(LOOKBEHIND);
    ts.forEachChild(node, visit);
  }
  for (const file of files) visit(program.getSourceFile(file));
  return paths;
}

/** MDN's name for a built-in, such as `Array.at`, `fetch` or `URL.canParse_static`. */
function builtInName({ parent }, name) {
  if (ts.isTypeLiteralNode(parent)) return `${parent.parent.name?.text}.${name}_static`;
  const owner = parent.name?.text.replace(/^Readonly|Constructor$/g, "");
  return owner ? `${OWNERS_AT_MDN[owner] ?? owner}.${name}` : name;
}

function filesIn(folder) {
  const names = readdirSync(join(WEB, folder), { recursive: true });
  return names.filter((name) => name.includes(".")).map((name) => join(WEB, folder, name));
}

const sortedOnce = (names) => [...new Set(names)].sort();

const tooNewInStyles = (text) =>
  sortedOnce(styleFeatures(text).filter((path) => isTooNew(featureAt(data.css, path))));

test("the styles need nothing newer than Safari 15, Chrome 88 and Firefox 91", () => {
  const tooNew = filesIn("css").flatMap((file) => tooNewInStyles(readFileSync(file, "utf8")));
  const excuseOrSelf = (path) => EXCUSED_IN_STYLES.find((it) => path.startsWith(`${it}.`)) ?? path;
  assert.deepEqual(sortedOnce(tooNew.map(excuseOrSelf)), sortedOnce(EXCUSED_IN_STYLES));
});

const tooNewInScripts = (files) =>
  sortedOnce(scriptFeatures(files).filter((path) => isTooNew(featureAt(data, path))));

test("the scripts need nothing newer than Safari 15, Chrome 88 and Firefox 91", () => {
  assert.deepEqual(tooNewInScripts(filesIn("js")), EXCUSED_IN_SCRIPTS);
});

test("each kind of newer feature would be noticed", (t) => {
  const folder = newHome();
  t.after(() => removeHome(folder));
  const script = join(folder, "new.js");
  writeFileSync(
    script,
    "URL.canParse(''); new Set().values().map(String); structuredClone(/(?<=a)b/); class A { static {} }",
  );
  assert.deepEqual(tooNewInScripts([script]), [
    "api.URL.canParse_static",
    "api.structuredClone",
    "javascript.builtins.Iterator.map",
    STATIC_BLOCK,
    LOOKBEHIND,
  ]);

  assert.deepEqual(tooNewInStyles("@media (width < 1px) { a { & b:has(i) { scale: 2 } } }"), [
    "at-rules.media.range_syntax",
    "properties.scale",
    "selectors.has",
    "selectors.nesting",
  ]);
});

scenario(
  "a browser is told that it is too old, unless it has the styles asked for",
  async (rig) => {
    const page = await rig.open();
    const notice = page.getByText("This browser is too old");
    await notice.waitFor({ state: "hidden" });

    const body = readFileSync(join(WEB, "css/base.css"), "utf8").replaceAll(
      "aspect-ratio",
      "unknown",
    );
    await page.route("**/base.css", (route) => route.fulfill({ contentType: "text/css", body }));
    await page.reload();
    await notice.waitFor();
  },
);

/** Loads a page again, as in a browser that has no container units. */
async function dropContainerUnits(page) {
  await page.addInitScript(() => {
    const supports = CSS.supports;
    CSS.supports = (...query) => !query.join().includes("cq") && supports(...query);
  });
  await page.route("**/*.css", (route) => {
    const text = readFileSync(join(WEB, new URL(route.request().url()).pathname), "utf8");
    // With no container, Chromium would take the units as shares of the screen.
    const body = text.replace(/container-type:.*;/g, "").replace(/(\d)cq[wh]/g, "$1unknown");
    route.fulfill({ contentType: "text/css", body });
  });
  await page.reload();
}

/** How a board is laid out, once it has a stone. */
async function layoutOf(board) {
  await board.locator(".stone").first().waitFor();
  return board.evaluate(async (node) => {
    // The page hears of a new size before the next frame.
    await new Promise(requestAnimationFrame);
    const stones = [...node.querySelectorAll(".stone")].map((it) => it.getBoundingClientRect());
    return {
      isContainer: getComputedStyle(node).containerType !== "normal",
      stoneSize: stones[0].width,
      lines: new Set(stones.map(({ top }) => top)).size,
    };
  });
}

/** Compares the board in a page with container units and in one without, at each screen size. */
async function assertSameStones(pages, selector, screens) {
  const [newer, older] = pages;
  await dropContainerUnits(older);

  const sizes = new Set();
  for (const screen of screens) {
    for (const page of pages) await page.setViewportSize(screen);
    const expected = await layoutOf(newer.locator(selector));
    const found = await layoutOf(older.locator(selector));

    const details = JSON.stringify({ screen, expected, found });
    assert(expected.isContainer && !found.isContainer, details);
    assert(Math.abs(found.stoneSize - expected.stoneSize) < 0.5, details);
    assert.equal(found.lines, expected.lines, details);
    sizes.add(expected.stoneSize);
  }
  assert.equal(sizes.size, screens.length, "each screen must call for stones of another size");
}

scenario("stones are the same size without container units, on a phone and a wall", async (rig) => {
  const ann = await rig.player("ann");
  const bob = await rig.player("bob", await begin(ann, "Friend"));
  await heading(ann, "Your move");
  await assertSameStones([ann, bob], ".picker .board", [
    { width: 390, height: 844 },
    { width: 430, height: 932 },
  ]);

  // The width limits the stones on the first of these, and the height on the second.
  const walls = [await rig.open("wall"), await rig.open("wall")];
  await assertSameStones(walls, ".tile:not(.idle) .board", [
    { width: 1024, height: 768 },
    { width: 1920, height: 540 },
  ]);
});
