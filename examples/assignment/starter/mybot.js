// A player of Nim. Check it with: nimatron grade -- node mybot.js

const readline = require("node:readline");

/**
 * Gives a heap, counted from 0, and the number of stones to take from it.
 * @param {number[]} heaps
 * @param {boolean} _misere
 * @returns {{heap: number, take: number}}
 */
function choose(heaps, _misere) {
  // This is legal, but seldom wins. Put your strategy here.
  return { heap: heaps.indexOf(Math.max(...heaps)), take: 1 };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { heaps, ending } = JSON.parse(line).position;
  console.log(JSON.stringify(choose(heaps, ending === "misere")));
});
