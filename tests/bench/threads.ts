// Measures long threads and the search in messages. No figure fails a test.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { paragraphs, SCALE, thread, UNHURRIED } from "../rig/bench";
import { Desktop, runCommandLine } from "../rig/desktop";
import { seed } from "../rig/history";
import { Host } from "../rig/host";
import { race, report, timed } from "../rig/race";
import { Scratch } from "../rig/scratch";

const QUERIES = ["interrupt", "memory barrier", "the", "hugetlb", "内存", "no_such_word"];

/** Runs in the page. Returns the time from the request to the end of the frame that shows the thread's end. */
const OPEN = `
  const [thread, end] = arguments;
  const call = (name) => __TAURI_INTERNALS__.invoke("call", { name, args: { thread } });
  const frame = () => new Promise(requestAnimationFrame);
  const shown = () => [...document.querySelectorAll("article")].some((entry) => entry.textContent.includes(end) && getComputedStyle(entry).visibility === "visible");
  return (async () => {
    await call("tab.close");
    for (let n = 0; n < 20; n++) await frame();
    const start = performance.now();
    call("tab.select");
    do await frame(); while (!shown());
    await new Promise((painted) => setTimeout(painted));
    const time = performance.now() - start;
    await call("tab.close");
    return time;
  })();`;

test("opening a long thread", async () => {
  const scratch = new Scratch().reply();
  const [long, short] = await seed(scratch, [
    thread("long", 10_000 * SCALE),
    thread("short", 50),
    thread("other", 2),
  ]);
  const app = await Desktop.start(scratch);

  const times = await race(
    () => app.run(OPEN, long, "end of long"),
    () => app.run(OPEN, short, "end of short"),
  );

  report(`open ${10_000 * SCALE} messages / 50`, [times], 1.5);
});

test("a search in messages", UNHURRIED, async () => {
  expect(paragraphs.length).toBeGreaterThan(100_000);
  const scratch = new Scratch().reply();
  const threads = Array.from({ length: 100 * SCALE }, (_, index) =>
    thread(`T${index}`, 1000, 1000 * (index + 1)),
  );
  for (const id of await seed(scratch, threads))
    scratch.write(
      `export/${id}.md`,
      runCommandLine(scratch, ["export", id, "--data-dir", scratch.data]).stdout,
    );
  const host = new Host(scratch);
  const run = (program: string, ...args: string[]) => {
    const output = fs.openSync(`${scratch.root}/output`, "w");
    return timed(() => spawnSync(program, args, { stdio: ["ignore", output, "inherit"] })).finally(
      () => fs.closeSync(output),
    );
  };

  const all = [];
  for (const query of QUERIES) {
    const ours = () => timed(() => host.call("thread.search", { query, extent: null }));
    // The time that this process takes to start any program is subtracted.
    const rg = async () =>
      (await run("rg", "-iF", query, `${scratch.root}/export`)) - (await run("true"));
    all.push(await race(ours, rg));
    report(`  ${query}`, all.slice(-1));
  }
  report(`first page of a search in ${100_000 * SCALE} messages / rg`, all, 0.5);
});
