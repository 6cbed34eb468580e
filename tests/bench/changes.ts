// Measures the snapshot before a turn, and opening a long diff. No figure fails a test.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { LINUX, SCALE } from "../rig/bench";
import { Desktop, ENTER } from "../rig/desktop";
import { Host } from "../rig/host";
import { race, report, timed } from "../rig/race";
import { Scratch } from "../rig/scratch";

// This benchmark isn't scaled, because ten Linux trees are too large to have undo.
test.runIf(SCALE === 1)("the snapshot before a turn", { timeout: 900_000 }, async () => {
  const scratch = new Scratch().reply({ say: "Done" });
  const tree = `${LINUX}-repository`;
  const git = (...args: string[]) => execFileSync("git", args, { cwd: tree, stdio: "ignore" });
  if (!fs.existsSync(`${tree}/.git/logs`)) {
    execFileSync("cp", ["-aT", LINUX, tree]);
    // Debian adds a rule that ignores everything.
    const rules = fs.readFileSync(`${tree}/.gitignore`, "utf8");
    fs.writeFileSync(`${tree}/.gitignore`, rules.replace(/^\/\*$/m, ""));
    git("init");
    git("add", ".");
    git(
      ..."-c user.name=Bench -c user.email=bench@example.com -c gc.auto=0 commit -m Linux".split(
        " ",
      ),
    );
  }
  const host = new Host(scratch);
  await host.call("project.open", { path: tree });
  const thread = (await host.call("workspace.get", {})).tabs[0].id;
  const view = () => host.call("thread.get", { thread });

  const length = () => view().then(({ page }) => page.start + page.entries.length);
  /** Returns the time from Send until the agent, which waits for the snapshot, has answered. */
  async function turn(): Promise<number> {
    const before = await length();
    const time = await timed(async () => {
      await host.call("chat.send", { thread, text: "go", view: null });
      while ((await length()) < before + 2);
    });
    await expect.poll(async () => (await view()).state.activity, { timeout: 120_000 }).toBe("idle");
    return time;
  }
  const first = await timed(async () => {
    do await turn();
    while (!(await host.call("change.list_records", { thread })).length);
  });
  const times = await race(turn, () => timed(() => git("status")));

  expect((await view()).page.entries.at(-1)?.type).toBe("reply");
  report("a send with its snapshot / git status", [times], 1.5);
  const stored = fs.statSync(`${scratch.data}/undo.db`).size / 2 ** 20;
  process.stdout.write(
    `  the first took ${(first / 1000).toFixed(0)} s and ${stored.toFixed(0)} MiB\n`,
  );
});

test("an edit that a formatter has rewritten", { timeout: 900_000 }, async () => {
  /** Times a turn in which the agent reports one new line, while every line of the file has changed. */
  async function turn(count: number): Promise<number> {
    const lines = (indent: string) =>
      Array.from({ length: count }, (_, n) => `${indent}line ${n}\n`).join("");
    const scratch = new Scratch();
    const path = scratch.inProject("long.txt");
    scratch.write(path, lines(""));
    const content = [{ type: "diff", path, oldText: lines(""), newText: `${lines("")}new\n` }];
    const call = { sessionUpdate: "tool_call", toolCallId: "e", title: "Edit", kind: "edit" };
    scratch.reply(
      { write: ["long.txt", `${lines("  ")}  new\n`] },
      { update: { ...call, status: "completed", content } },
    );
    const host = new Host(scratch);
    await host.call("project.open", { path: scratch.project });
    const thread = (await host.call("workspace.get", {})).tabs[0].id;
    return timed(async () => {
      await host.call("chat.send", { thread, text: "go", view: null });
      while (!(await host.call("change.list_records", { thread })).length);
    });
  }

  const times = await race(
    () => turn(50_000),
    () => turn(5_000),
  );

  report("a turn with a formatter on 50,000 lines / on 5,000", [times], 10);
});

/** Runs in the page. Returns the time from the click to the end of the frame that shows the lines. */
const MEASURE = `
  const [name] = arguments;
  const frame = () => new Promise(requestAnimationFrame);
  const shown = () => document.querySelector("[role=grid]")?.ariaLabel.endsWith(name) && document.querySelectorAll("[role=grid] code").length > 20;
  return (async () => {
    for (let n = 0; n < 20; n++) await frame();
    const start = performance.now();
    [...document.querySelectorAll("[role=option]")].find((it) => it.textContent.includes(name)).click();
    do await frame().then(() => new Promise((painted) => setTimeout(painted))); while (!shown());
    return performance.now() - start;
  })();`;

test("a long diff, from the click to the paint", async () => {
  const scratch = new Scratch();
  const source = fs
    .readFileSync(`${LINUX}/kernel/bpf/verifier.c`, "utf8")
    .repeat(2 * SCALE)
    .split("\n");
  // With every fourth line changed, four lines are five of the diff.
  const writes = Object.entries({ "long.c": 20_000 * SCALE, "short.c": 200 }).map(
    ([name, rows]) => {
      const lines = source.slice(0, rows * 0.8);
      scratch.write(scratch.inProject(name), lines.join("\n"));
      return {
        write: [name, lines.map((line, n) => (n % 4 ? line : `${line} /* new */`)).join("\n")],
      };
    },
  );
  const app = await Desktop.start(scratch.reply(...writes), scratch.project);
  await app.type("Message", `go${ENTER}`);
  await app.click("button", "Review");
  await app.find("tab", "Changes");
  await app.run(MEASURE, "short.c");

  const times = await race(
    () => app.run(MEASURE, "long.c"),
    () => app.run(MEASURE, "short.c"),
  );

  report(`a diff of ${20_000 * SCALE} lines / of 200`, [times], 2);
});
