// The list of lessons, with how far the player has come.

import { lookUp } from "../answers.js";
import { h } from "../dom.js";
import { card, entry, entryList, linkButton, placeholder } from "../parts/controls.js";

/** @param {Wire.LessonListing} lesson @param {number} index */
function lessonCard({ title, steps }, index) {
  const entries = steps.map(({ step, title, done }) =>
    entry({ hash: `learn/${step}`, title, detail: null, action: done && "✓ done" }),
  );
  return card(`${index + 1}. ${title}`, entryList(entries));
}

/** @param {Wire.Course} course */
function outline({ lessons, next }) {
  const steps = lessons.flatMap((lesson) => lesson.steps);
  const doneCount = steps.filter(({ done }) => done).length;
  const nextTitle = steps.find(({ step }) => step === next)?.title;
  const nextLabel = `${doneCount ? "Go on" : "Begin"}: ${nextTitle}`;
  const cards = lessons.map(lessonCard);

  return h(
    "div.narrow",
    h("h1", "Learn to win"),
    h("p.lead", "Begin with four stones, and end by beating the hard computer."),
    h("p.quiet", `You have done ${doneCount} of ${steps.length} steps.`),
    next
      ? linkButton(nextLabel, `learn/${next}`, { primary: true })
      : linkButton("Try the quiz", "quiz", { primary: true }),
    cards.filter((_, index) => !lessons[index].further),
    h("h2", "Further lessons"),
    cards.filter((_, index) => lessons[index].further),
  );
}

export const courseView = () => () => {
  const { answer, error } = lookUp({ type: "course" }, "course");
  return answer ? outline(answer) : placeholder(error);
};
