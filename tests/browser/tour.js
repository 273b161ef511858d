// Visits every view, in each state that looks different.

import { addToSet, arrive, openClass, tapName } from "./classroom.js";
import {
  begin,
  codeOf,
  confirm,
  enter,
  follow,
  heading,
  loseMatch,
  play,
  press,
  resign,
  say,
  sees,
  setUp,
  tap,
} from "./rig.js";

export async function tour(rig, look) {
  const ann = await rig.open();
  const at = async (name, selector, page = ann) => {
    await page.locator(selector).first().waitFor();
    await look(page, name);
  };
  await at("sign-in", ".sign-in");
  await enter(ann, "ann");
  const code = await begin(ann, "Friend", { clock: "600+5" });
  await at("invite", ".qr");
  const bob = await rig.player("bob", code);
  await rig.player("cy", `watch/${code}`);
  await sees(ann, "1 person is watching");
  await say(bob, "Good luck!");
  await play(ann, "Take 2 from row 1");
  await play(bob, "Take 1 from row 2");
  await ann.getByLabel("Show why").check();
  await tap(ann, "Take 1 from row 3");
  await sees(ann, "Take 1 from row 3: the next player");
  await at("game", ".band");
  await confirm(ann);
  await resign(bob);
  await at("over", ".status.over");
  await follow(ann, "Review");
  await at("review", ".moves");
  await follow(ann, "History");
  await at("history", ".entry");
  await begin(ann, "Computer", { preset: "sum" });
  await ann.getByLabel("Show why").check();
  await at("sum", ".reasoning");
  await follow(ann, "Quiz");
  await press(ann, "Show the answer");
  await at("quiz", ".reasoning");
  await follow(ann, "Learn");
  await at("course", ".entry");
  await follow(ann, "Count the groups");
  await at("lesson", ".cells");
  await press(ann, "won");
  await at("refuted", ".status.mistake");
  await follow(ann, "Analyse");
  await press(ann, "Take 1 from row 1 ✓ wins");
  await ann.getByText("Set up another position").click();
  await ann.locator("[name=preset]").selectOption("dawsons-chess");
  await ann.locator(".plot").waitFor();
  await ann.locator(".winners").waitFor();
  await at("analysis", ".moves [aria-current]");
  await ann.goto(`${rig.url}#organise`);
  await at("organise", ".setup");
  await press(ann, "Make the tournament");
  const cup = await codeOf(ann);
  await bob.goto(`${rig.url}#${cup}`);
  await press(bob, "Join");
  await heading(ann, "2 entrants so far");
  await at("tournament", ".qr");
  const wall = await rig.open("wall");
  await at("wall-gathering", ".gathering .qr", wall);
  await press(ann, "Start");
  await at("wall", ".tile .clock", wall);
  await loseMatch(bob, ann);
  await at("match", ".outlook");
  await at("wall-podium", ".podium", wall);
  await wall.close();
  await ann.goto(`${rig.url}#tournaments`);
  await at("tournaments", ".entry");
  await ann.goto(`${rig.url}#ratings`);
  await at("ratings", ".ranks");
  await follow(ann, "bob");
  await at("profile", ".entry");
  await follow(ann, "Challenge");
  await at("challenge", ".setup");
  await press(ann, "Send the challenge");
  await at("challenged", ".banner .primary", bob);
  await ann.goto(`${rig.url}#you`);
  await press(ann, "Make a link code");
  await at("devices", ".qr");
  await setUp(ann, "Anyone", { preset: "kayles" });
  await at("lobby", ".banner");
}

/** The same for a class: its teacher's views, its projector, and a pupil's. */
export async function classTour(rig, look) {
  const [teacher, code] = await openClass(rig, ["Ann", "Ben"]);
  const at = async (name, selector, page = teacher) => {
    await page.locator(selector).first().waitFor();
    await look(page, name);
  };
  const ann = await arrive(rig, code, "Ann");
  const tablet = await rig.open(`class/${code}`);
  await at("roster", ".names", tablet);
  await tapName(tablet, "Ann");
  await tapName(teacher, "Ben");
  await at("pupils", ".applicants .banner");
  await press(teacher, "Turn away");
  await follow(teacher, "Set");
  await addToSet(teacher, 1);
  await at("set", ".placing");
  await follow(teacher, "Worksheet");
  await at("worksheet", ".problems");
  await press(teacher, "Back to the set");
  await press(teacher, "Send to the class");
  await play(ann, "Take 2 from row 1");
  await at("task", ".status.mistake", ann);
  await at("live", ".grid .wrong");
  await follow(teacher, "Projector");
  await press(teacher, "Close and reveal");
  await at("projector", ".reasoning");
  await follow(teacher, "Back to the class");
  await follow(teacher, "Games");
  await press(teacher, "Play them all myself");
  await play(ann, "Take 2 from row 1");
  await at("games", ".own-board");
  await follow(teacher, "Results");
  await at("results", ".totals td");
  await teacher.goto(`${rig.url}#teach`);
  await at("teach", "textarea");
}
