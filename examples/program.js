#!/usr/bin/env node
// A perfect player of Nim: nimatron bot -- node program.js

const readline = require("node:readline");

/**
 * `^` on numbers keeps only 32 bits, and a heap may have 53.
 * @param {number} one
 * @param {number} other
 * @returns {number}
 */
function xor(one, other) {
  return Number(BigInt(one) ^ BigInt(other));
}

/**
 * @param {{heaps: number[], ending: string}} position
 * @returns {{heap: number, take: number}}
 */
function choose({ heaps, ending }) {
  const most = Math.max(...heaps);
  if (ending === "misere" && heaps.filter((size) => size > 1).length === 1) {
    // The endgame: leave an odd number of heaps of 1.
    const ones = heaps.filter((size) => size === 1).length;
    return { heap: heaps.indexOf(most), take: most - ((ones + 1) % 2) };
  }
  const nimSum = heaps.reduce(xor);
  for (const [heap, size] of heaps.entries()) {
    const stays = xor(size, nimSum);
    if (stays < size) return { heap, take: size - stays };
  }
  return { heap: heaps.indexOf(most), take: 1 }; // no move leaves a nim-sum of 0
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(choose(JSON.parse(line).position)));
});
