// A teacher and a class of pupils, each in a browser of their own.

import assert from "node:assert/strict";
import {
  addToSet,
  arrive,
  assign,
  assignFirstLesson,
  choose,
  classCode,
  fullClass,
  hasMarks,
  openClass,
  paste,
  tapName,
  typeName,
} from "./classroom.js";
import {
  click,
  download,
  follow,
  heading,
  play,
  press,
  say,
  scenario,
  sees,
  shows,
  tap,
} from "./rig.js";

const textOf = (page) => page.locator("#page").innerText();

const chooseFile = (page, buffer) =>
  page.locator("[type=file]").setInputFiles({ name: "4b.csv", mimeType: "text/csv", buffer });

scenario("a lesson runs from the roster to the results, through a kill", async (rig) => {
  const names = ["Zoë Adler", "<b>Li</b>", "=Seán"];
  const { teacher, code, pupils } = await fullClass(rig, names);
  const [zoe, li, sean] = pupils;
  const projector = await rig.open(`projector/${code}`, { beside: teacher });
  await press(projector, "Continue as Ms Hale");
  await sees(projector, "3 pupils here");

  await assign(teacher, "Find a winning move", ["3 5 7", "1 2 3"]);
  await play(zoe, "Take 1 from row 1");
  await press(zoe, "Next");
  await press(zoe, "No move wins");
  await press(zoe, "Next");
  await heading(zoe, "You have solved every task");
  await play(li, "Take 2 from row 1");
  await heading(li, "Not quite. Now for try 2.");
  await play(li, "Take 3 from row 1");
  await hasMarks(teacher, "Zoë Adler", ["✓", "✓"]);
  await hasMarks(teacher, "<b>Li</b>", ["✗2!", "no answer"]);
  await sees(teacher, "<b>Li</b> at task 1");
  await sees(teacher, "Right row, wrong number: 1");

  await rig.server.kill();
  await rig.start([], rig.server.port);
  await play(li, "Take 1 from row 2");
  await play(sean, "Take 1 from row 1");
  await hasMarks(teacher, "<b>Li</b>", ["✓3", "no answer"]);
  await heading(projector, "3 of 3 have answered");
  assert.deepEqual(await projector.locator(".bars li").allTextContents(), [
    "Take 1 from row 12",
    "Take 2 from row 11",
  ]);
  await press(projector, "Close and reveal");
  await sees(projector, "✓ Take 1 from row 1");
  await projector.locator(".reasoning").waitFor();
  assert.doesNotMatch(await textOf(projector), /Zoë|Li\b|Seán/);
  await heading(sean, "Task 2: Nim 1-2-3");

  await press(teacher, "Pause the class");
  await heading(sean, "Look up, and listen");
  await sean.reload();
  await heading(sean, "Look up, and listen");
  await press(teacher, "Paused: go on");
  await heading(sean, "Task 2: Nim 1-2-3");

  await follow(teacher, "Results");
  await teacher.getByRole("row", { name: /^Zoë Adler 2 2 2 2 / }).waitFor();
  const rows = (await download(teacher, "CSV by pupil")).trimEnd().split(/\r?\n/);
  assert.deepEqual(
    rows.map((row) => row.split(",")[0]),
    ["\uFEFFname", "Zoë Adler", "<b>Li</b>", "'=Seán"],
  );
  const { answers } = JSON.parse(await download(teacher, "JSON")).pupils[1];
  assert.deepEqual([answers.length, answers[0].correct, answers[0].tries], [1, false, 3]);
});

scenario("a roster is read from a file, or the trouble with it is named", async (rig) => {
  const teacher = await rig.player("Ms Hale", "teach");
  const sheet = "Class 4b;\nSurname;First name\nAdler;Zoë\n\nWei;Li\n";
  await chooseFile(teacher, Buffer.from(sheet, "latin1"));
  await sees(teacher, 'save the file as "CSV UTF-8"');
  await chooseFile(teacher, Buffer.from(`\uFEFF${sheet}`, "utf16le"));
  await sees(teacher, "2 names:");
  await teacher.getByLabel("Name of the class").fill("4b");
  await press(teacher, "Open the class");
  await arrive(rig, await classCode(teacher), "Zoë Adler");
});

scenario("pupils type a code and a name, and the teacher decides who is in", async (rig) => {
  const [teacher, code] = await openClass(rig);
  await teacher.getByLabel("I let each pupil in myself").click();
  await teacher.locator(":checked[type=checkbox]").nth(1).waitFor();

  const pupil = await rig.open();
  await pupil.getByLabel("In a class?").fill("AAAAAA");
  await press(pupil, "Join");
  await sees(pupil, "You typed AAAAAA.");
  await pupil.getByLabel("Class code").fill(` ${code.toLowerCase()}`);
  await press(pupil, "Join");
  await typeName(pupil, "Batman");
  await press(teacher, "Turn away");
  await sees(pupil, "Your teacher has not let you in");
  await typeName(pupil, "an");
  await press(teacher, "Let in");
  await tapName(teacher, "an");
  await teacher.getByLabel("Name of an").fill("Ann");
  await press(teacher, "Rename");
  await sees(pupil, "You are Ann in 4b.");

  await teacher.getByLabel("Locked").click();
  await teacher.locator(":checked[type=checkbox]").nth(2).waitFor();
  const late = await rig.open(`class/${code}`);
  await typeName(late, "Ben");
  await sees(late, "This class is locked. If you are in it, give your whole name.");

  await tapName(teacher, "Ann");
  await press(teacher, "Delete this pupil");
  await press(teacher, "Yes, delete this pupil");
  await sees(pupil, "Your teacher has taken you out of this class.");
  await press(teacher, "Delete the class");
  await press(teacher, "Yes, delete the class");
  await sees(teacher, "None yet.");
});

scenario("one tap by the teacher moves a name and its results to another tablet", async (rig) => {
  const { teacher, code, pupils } = await fullClass(rig, ["Ann"]);
  await assign(teacher, "Say who wins", ["2 2", "1 2"]);
  await press(pupils[0], "No, I cannot");
  await heading(pupils[0], "Well done");

  const tablet = await rig.open(`class/${code}`);
  await tapName(tablet, "Ann");
  await sees(teacher, "Ann asks for their name on a new device.");
  await press(teacher, "Let in");
  await tablet.getByLabel("Task 1, solved").waitFor();
  await heading(tablet, "Task 2: Nim 1-2");
  await sees(pupils[0], "Your teacher has moved your name to another tablet or computer.");

  // A new tab is asked who it is, since a tablet may be shared.
  const tab = await rig.open(`class/${code}`, { beside: tablet });
  await press(tab, "Continue as Ann (4b)");
  await heading(tab, "Task 2: Nim 1-2");
});

scenario("a set is built, saved, printed, and then set as homework", async (rig) => {
  const { teacher, pupils } = await fullClass(rig, ["Ann"]);
  await follow(teacher, "Set");
  await tap(teacher, "Make row 1 have 2");
  await addToSet(teacher, 1);
  await paste(teacher, "Beat the computer", ["2"], 2);
  await choose(teacher, "Deal");
  await teacher.getByLabel("How many").fill("2");
  await addToSet(teacher, 4);
  await teacher.getByLabel("Title").fill("Week 1");
  await press(teacher, "Save");
  await sees(teacher, "“Week 1” is saved.");

  await follow(teacher, "Worksheet");
  await sees(teacher, "1. Nim 2-5-7. No first move wins.");
  assert.equal(await teacher.locator(".problems .board").count(), 4);
  await press(teacher, "Back to the set");
  await press(teacher, "Empty it");
  await press(teacher, "Yes, empty it");
  await choose(teacher, "Saved");
  await sees(teacher, "A set that you have saved");
  await addToSet(teacher, 4);
  await press(teacher, "Set as homework");

  const [ann] = pupils;
  await heading(ann, "Homework: Week 1");
  await click(ann.getByLabel("Task 2, new"));
  await press(ann, "Play");
  await heading(ann, "Your move");
  assert.equal(await ann.getByRole("heading", { name: "Coach" }).count(), 0);
  await play(ann, "Take 1 from row 1");
  await follow(ann, "Back to the class");
  await heading(ann, "Well done");
  await hasMarks(teacher, "Ann", ["no answer", "✓", "no answer", "no answer"]);
});

scenario("a lesson of the course is set, and its steps are marked", async (rig) => {
  const { teacher, pupils } = await fullClass(rig, ["Ann"]);
  await assignFirstLesson(teacher);

  const [ann] = pupils;
  await heading(ann, "Task 1: Your first game");
  await play(ann, "Take 2 from row 1");
  await press(ann, "Try again");
  await play(ann, "Take 1 from row 1");
  await ann.getByLabel("Rows: 4.").waitFor({ state: "detached" });
  await play(ann, `Take ${await ann.locator(".tally").textContent()} from row 1`);
  await press(ann, "Next");
  await heading(ann, "Task 2: Won or lost?");
  await teacher.getByRole("row", { name: /^Ann ✓2 no answer/ }).waitFor();
});

scenario("a lesson that is added before the list has come is refused in words", async (rig) => {
  const [teacher] = await openClass(rig);
  await follow(teacher, "Set");
  await sees(teacher, "Add to the set");
  await rig.server.kill();
  await sees(teacher, "Trying again");
  await choose(teacher, "Lesson");
  await press(teacher, "Add to the set");
  await sees(teacher, "The lessons have not come yet.");
});

scenario("the class plays in pairs, then against the teacher, then a tournament", async (rig) => {
  const { teacher, pupils } = await fullClass(rig, ["Ann", "Ben", "Cy"]);
  const [ann, ben] = pupils;
  const outsider = await rig.player("outsider");
  const endGames = async () => {
    await press(teacher, "End the games");
    await press(teacher, "Yes, end the games");
    await follow(ann, "Back to the class");
  };

  await follow(teacher, "Games");
  await press(teacher, "Pair at random");
  await sees(teacher, "Computer (medium)");
  await teacher.locator(".small-board").nth(1).waitFor();
  // Whoever plays the computer has nobody to talk to.
  const isAnnAlone = await teacher.getByText("Ann v Computer").count();
  const [name, talker] = isAnnAlone ? ["Ben", ben] : ["Ann", ann];
  await say(talker, "I will win");
  await outsider.goto(`${rig.url}#watch/${new URL(talker.url()).hash.slice(1)}`);
  await heading(outsider, "Nothing to show");
  await follow(teacher, "Chat");
  await sees(teacher, `${name} I will win`);
  await teacher.getByLabel("Pupils may chat").click();
  await talker.getByLabel("Message").waitFor({ state: "detached" });
  await follow(teacher, "Games");
  await endGames();

  await press(teacher, "Play them all myself");
  await heading(ann, "Your move");
  await play(ann, "Take 3 from row 1");
  await heading(teacher, "Your move against Ann");
  await play(teacher, "Take 2 from row 3");
  await shows(ann, "Rows: 0, 5, 5.");
  await endGames();

  await follow(teacher, "Start a tournament");
  await press(teacher, "Start the tournament");
  await follow(teacher, "Back to the class");
  await teacher.locator(".small-board:not(.over)").waitFor();
  await heading(teacher, "Tournament: 0 of 3 matches played");
  await press(teacher, "End the games");
  await press(teacher, "Yes, end the games");
  await sees(ann, "The tournament has been called off.");
  await follow(outsider, "Back to the lobby");
  await heading(outsider, "Play Nim");
  assert.doesNotMatch(await textOf(outsider), /Ann|Ben|4b|Ms Hale's/);
});

scenario(
  "thirty pupils at one address mistype the code, and all get the first task",
  async (rig, t) => {
    const start = performance.now();
    const names = Array.from({ length: 30 }, (_, index) => `Pupil ${index + 1}`);
    const [teacher, code] = await openClass(rig, names);
    await assign(teacher, "Beat the computer", ["2 3"]);

    const comeIn = async (name) => {
      const page = await rig.open("class/AAAAAA");
      await page.getByLabel("Class code").fill(code);
      await press(page, "Join");
      await tapName(page, name);
      await heading(page, "Task 1: Nim 2-3");
    };
    for (let first = 0; first < names.length; first += 5) {
      await Promise.all(names.slice(first, first + 5).map(comeIn));
    }
    await sees(teacher, "30 of 30 here");
    t.diagnostic(
      `${Math.round((performance.now() - start) / 1000)} s from the teacher's first visit`,
    );
  },
);

scenario("a second set keeps the ending, and a pause brings no old game back", async (rig) => {
  const { teacher, pupils } = await fullClass(rig, ["Ann"]);
  const [ann] = pupils;
  await follow(teacher, "Set");
  await choose(teacher, "Wins");
  await assign(teacher, "Beat the computer", ["2 3"]);
  await press(ann, "Play");
  await follow(ann, "Back to the class");
  await assign(teacher, "Say who wins", ["1 1"]);
  await heading(ann, "Task 2: Nim 1-1");

  await press(teacher, "Pause the class");
  await heading(ann, "Look up, and listen");
  await press(teacher, "Paused: go on");
  await press(ann, "No, I cannot");
  await heading(ann, "Well done");
});

scenario(
  "a pupil who reloads while waiting is still let in, and sees each task from its top",
  async (rig) => {
    const [teacher, code] = await openClass(rig, ["Ann"]);
    await click(teacher.getByLabel("I let each pupil in myself"));
    await assign(teacher, "Find a winning move", ["3 5 7 9", "1 2 4 6"]);
    const ann = await rig.open(`class/${code}`, { viewport: { width: 360, height: 560 } });
    await tapName(ann, "Ann");
    await sees(ann, "Wait for your teacher to let you in");
    await ann.reload();
    await sees(ann, "Wait for your teacher to let you in");
    await sees(teacher, "Ann asks to join.");
    await press(teacher, "Let in");

    await play(ann, "Take 1 from row 1");
    await heading(ann, "Not quite. Now for try 2.");
    await press(ann, "Task 2, new");
    await heading(ann, "Task 2: Nim 1-2-4-6");
    assert.equal(await ann.evaluate(() => scrollY), 0);
  },
);

scenario("a lesson that is set waits while its pupil has a game", async (rig) => {
  const { teacher, pupils } = await fullClass(rig, ["Ann"]);
  const [ann] = pupils;
  await assignFirstLesson(teacher);
  await follow(teacher, "Games");
  await press(teacher, "Pair at random");
  await follow(ann, "Back to the class");
  await sees(ann, "Task 1 is a lesson. Finish your game first.");
});
