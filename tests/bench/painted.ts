// Measures how soon a fuzzy query is on screen, in the real window. No figure fails a test.

import fs from "node:fs";
import { expect, test } from "vitest";
import { FRAME_MS, LINUX, RENDERERS, SCALE, scratchFor } from "../rig/bench";
import { Desktop } from "../rig/desktop";
import { median, report } from "../rig/race";

const ROUNDS = 9;
const QUERIES = fs
  .readFileSync(`${import.meta.dirname}/path-queries.txt`, "utf8")
  .trim()
  .split("\n");

/** Runs in the page. Returns the time from the input to the end of the frame that shows its results. */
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

// At most 100 results are drawn, whatever the size; bench-files times the search itself.
test.runIf(SCALE === 1).for(RENDERERS)("%s: a fuzzy query", async (renderer) => {
  const app = await Desktop.start(scratchFor(renderer), LINUX);
  await app.type("Search files", "COPYING", "searchbox");
  await expect.poll(() => app.text("tree", "Search results")).toContain("COPYING");

  const medians = [];
  for (const query of QUERIES) {
    const times = [];
    while (times.length < ROUNDS) times.push(await app.run(MEASURE, query));
    medians.push(median(times));
  }
  report(`${renderer}: a fuzzy query, painted / a frame`, [[median(medians), FRAME_MS]], 3);
});
