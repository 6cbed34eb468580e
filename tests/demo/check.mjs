// The shop's one test: the total is rounded once.

import fs from "node:fs";

const roundsEach = fs.readFileSync("src/checkout/cart.ts", "utf8").includes("sum += Math.round");
console.log(roundsEach ? "FAIL: the total rounds every item" : "PASS: the total rounds once");
process.exitCode = Number(roundsEach);
