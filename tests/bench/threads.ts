// Many tabs, long threads and the search in messages. It prints figures and gates nothing.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { Desktop, runCommandLine } from "../rig/desktop";
import { type Past, seed } from "../rig/history";
import { Host } from "../rig/host";
import { race, report } from "../rig/race";
import { Scratch } from "../rig/scratch";

const QUERIES = ["interrupt", "memory barrier", "the", "hugetlb", "内存", "no_such_word"];

/** Real prose in several languages: the paragraphs of Linux's documentation. */
const paragraphs = fs
  .globSync(`${process.env.SIGHTLINE_BENCH_TREE}/Documentation/**/*.rst`)
  .sort()
  .flatMap((file) => fs.readFileSync(file, "utf8").split(/\n\s*\n/))
  .filter((text) => text.length > 40 && text.length < 2000);

/** Threads of one length end alike, so that each draws the same. */
function thread(title: string, length: number, end = 20_000): Past {
  return { title, messages: paragraphs.slice(end - length, end).with(-1, `The end of ${title}`) };
}

test("the start with 30 tabs", async () => {
  const apps = [];
  for (const count of [30, 1]) {
    const scratch = new Scratch().reply();
    await seed(
      scratch,
      Array.from({ length: count }, (_, index) => thread(`Tab ${index}`, 200)),
    );
    apps.push(await Desktop.start(scratch));
    await apps.at(-1).quit();
  }
  const start = (app: Desktop) => async () => {
    await app.launch();
    return app.startTime().finally(() => app.quit());
  };

  report("start, 30 tabs / 1 tab", [await race(start(apps[0]), start(apps[1]))], 1.15);
});

/** Runs in the page. Gives the time from the request to the end of the frame that shows the thread's end. */
const OPEN = `
  const [thread, end] = arguments;
  const call = (name) => __TAURI_INTERNALS__.invoke("call", { name, args: { thread } });
  const frame = () => new Promise(requestAnimationFrame);
  const shown = () => [...document.querySelectorAll("article")].some((it) => it.textContent.includes(end) && getComputedStyle(it).visibility === "visible");
  return (async () => {
    await call("close_tab");
    for (let n = 0; n < 20; n++) await frame();
    const start = performance.now();
    call("select_thread");
    do await frame(); while (!shown());
    await new Promise((painted) => setTimeout(painted));
    const time = performance.now() - start;
    await call("close_tab");
    return time;
  })();`;

test("opening a long thread", async () => {
  const scratch = new Scratch().reply();
  const [long, short] = await seed(scratch, [
    thread("long", 10_000),
    thread("short", 50),
    thread("other", 2),
  ]);
  const app = await Desktop.start(scratch);

  const times = await race(
    () => app.run(OPEN, long, "end of long"),
    () => app.run(OPEN, short, "end of short"),
  );

  report("open 10,000 messages / 50", [times], 1.5);
});

test("a search in 100,000 messages", async () => {
  expect(paragraphs.length).toBeGreaterThan(100_000);
  const scratch = new Scratch().reply();
  const threads = Array.from({ length: 100 }, (_, index) =>
    thread(`T${index}`, 1000, 1000 * (index + 1)),
  );
  for (const id of await seed(scratch, threads))
    scratch.write(
      `export/${id}.md`,
      runCommandLine(scratch, ["export", id, "--data-dir", scratch.data]).stdout,
    );
  const host = new Host(scratch);
  const timed = async (work: () => unknown) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const run = (program: string, ...args: string[]) => {
    const output = fs.openSync(`${scratch.root}/output`, "w");
    return timed(() => spawnSync(program, args, { stdio: ["ignore", output, "inherit"] })).finally(
      () => fs.closeSync(output),
    );
  };

  const all = [];
  for (const query of QUERIES) {
    const ours = () => timed(() => host.call("find_messages", { query, next: null }));
    // Less the time that this process takes to start any other.
    const rg = async () =>
      (await run("rg", "-iF", query, `${scratch.root}/export`)) - (await run("true"));
    all.push(await race(ours, rg));
    report(`  ${query}`, all.slice(-1));
  }
  report("first page of a search / rg", all, 0.5);
});
