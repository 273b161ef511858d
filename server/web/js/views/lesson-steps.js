// The lesson's text, from two equal rows to the misère twist.

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {number[]} heaps
 * @property {Wire.Ending} [ending] By default, normal.
 * @property {"groups" | "columns"} [shows] Groups on the stones, or those and the binary columns.
 * @property {boolean} [toTheEnd] The lesson replies until the game is over. Otherwise one winning
 *   move ends the step.
 * @property {string} idea What the step teaches.
 * @property {string} task
 * @property {string} onMistake Follows a move that loses.
 * @property {string} conclusion Follows the step's last move.
 */

/** @type {Step[]} */
export const STEPS = [
  {
    title: "Two equal rows",
    heaps: [3, 5],
    idea: "A move takes any number of stones from one row. Whoever takes the last stone wins.",
    task: "Make the two rows equal.",
    onMistake: "The rows are not equal yet.",
    conclusion: "Whatever I take now, I must make them unequal again.",
  },
  {
    title: "The mirror",
    heaps: [4, 6],
    toTheEnd: true,
    idea: "Hand me equal rows, then copy each of my moves in the other row. You will always have a reply.",
    task: "Keep the rows equal, to the last stone.",
    onMistake: "Now I could make them equal, and copy you.",
    conclusion: "Two empty rows are equal too, so the last stone had to be yours.",
  },
  {
    title: "Groups and partners",
    heaps: [1, 2, 5],
    shows: "groups",
    idea: "With more rows, split each into groups of 1, 2, 4, 8…, the largest first. A group's partner is one of its size in another row. A dashed outline marks a group with none.",
    task: "Leave every group a partner. The groups change as you choose.",
    onMistake: "Some group still has no partner.",
    conclusion: "This is the mirror again: any move breaks a pair, and a reply can mend it.",
  },
  {
    title: "The nim-sum",
    heaps: [3, 4, 5],
    shows: "columns",
    toTheEnd: true,
    idea: "Those groups are each row's number in binary. Add up the sizes of the odd columns, and you have the nim-sum. It is 0 when every group has a partner.",
    task: "Leave a nim-sum of 0 each turn, and win.",
    onMistake: "The nim-sum is not 0.",
    conclusion: "That is the whole secret of Nim, for any number of rows.",
  },
  {
    title: "The misère twist",
    heaps: [1, 2, 4],
    ending: "misere",
    shows: "columns",
    toTheEnd: true,
    idea: "Now whoever takes the last stone loses. Play just as before, until your move would leave only single stones. Then leave an odd number of them.",
    task: "Make me take the last stone.",
    onMistake: "Leave a nim-sum of 0 or, if only single stones remain, an odd number of them.",
    conclusion: "You can now win every game of Nim that can be won.",
  },
];
