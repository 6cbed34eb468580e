// How soon a fuzzy query is on screen, in the real window. It prints figures and gates nothing.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Desktop } from "../rig/desktop";
import { Scratch } from "../rig/scratch";

const ROUNDS = 9;
const QUERIES = fs
  .readFileSync(`${import.meta.dirname}/path-queries.txt`, "utf8")
  .trim()
  .split("\n");

/** Runs in the page. Gives the time from the input to the end of the frame that shows its results. */
const MEASURE = `
  const [query] = arguments;
  const box = document.querySelector("[role=searchbox]");
  const frame = () => new Promise(requestAnimationFrame);
  const shown = () => document.querySelector("[role=tree]")?.textContent + document.querySelector("[role=status]")?.textContent;
  const type = (text) => { box.value = text; box.dispatchEvent(new Event("input", { bubbles: true })); };
  return (async () => {
    type("LICENSES");
    for (let n = 0; n < 10; n++) await frame();
    const [before, start] = [shown(), performance.now()];
    type(query);
    do await frame(); while (shown() === before);
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - start;
  })();`;

test("a fuzzy query, from the key to the paint", async () => {
  const app = await Desktop.start(new Scratch(), process.env.SIGHTLINE_BENCH_TREE as string);
  await app.type("Search files", "COPYING", "searchbox");
  await expect.poll(() => app.text("tree", "Search results")).toContain("COPYING");

  const lines = [];
  for (const query of QUERIES) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) times.push(await app.run(MEASURE, query));
    const median = times.sort((a, b) => a - b)[(ROUNDS - 1) / 2];
    const frames = median / (1000 / 60);
    lines.push(
      `  ${query.padEnd(20)} ${median.toFixed(0).padStart(4)} ms  ${frames.toFixed(1)} frames  3: ${frames <= 3 ? "met" : "MISSED"}`,
    );
  }
  console.log(`fuzzy query painted, in frames of 60 Hz\n${lines.join("\n")}`);
});
