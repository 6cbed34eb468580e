// Measures a flood in a terminal, and a long day's turns and tabs. No figure fails a test.

import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { IN_PAGE, RENDERERS, SCALE, scratchFor, UNHURRIED } from "../rig/bench";
import { Desktop, ENTER } from "../rig/desktop";
import { median, report } from "../rig/race";
import { mebibytes } from "../rig/usage";

/** Runs in the page. Keeps the longest time between two frames. */
const WATCH_FRAMES = `
  let last = performance.now();
  window.longest = 0;
  requestAnimationFrame(function frame() {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
    requestAnimationFrame(frame);
  });`;

/** Runs in the page. Opens a tab, has five turns painted in it, and closes it. */
const ONE_TAB = `${IN_PAGE}
  return (async () => {
    const project = (await call("workspace.get", {})).project.id;
    const thread = await call("chat.create", { project, agent: null });
    for (let turn = 0; turn < 5; turn++) {
      const text = "Turn " + crypto.randomUUID();
      await call("chat.send", { thread, text, view: null });
      do await painted(); while (!shown(text) || (await call("thread.get", { thread })).state.activity !== "idle");
    }
    await call("tab.close", { thread });
  })();`;

describe.for(RENDERERS)("%s", (renderer) => {
  test("a flood in a terminal", UNHURRIED, async () => {
    const scratch = scratchFor(renderer).reply();
    const line = "a line of a build's output, of about the length that such lines have";
    scratch.write(
      "bin/flood",
      `#!/bin/sh\n/usr/bin/yes "${line}" | /usr/bin/head -c ${100 * SCALE}MB\n: > "$HOME/storefront/ended"\n`,
      0o755,
    );
    const app = await Desktop.start(scratch, scratch.project);
    await app.click("button", "More tabs");
    await app.click("menuitem", "New terminal");
    await expect.poll(app.terminal).toMatch(/\S/);
    await app.run(WATCH_FRAMES);

    app.xdotool("type", "flood\n");
    const sizes: number[] = [];
    const start = performance.now();
    while (!scratch.has("ended")) sizes.push(await sleep(500).then(() => mebibytes(app.pid)));

    const seconds = (performance.now() - start) / 1000;
    const longest = await app.run("return longest");
    const quarter = (at: number) =>
      median(sizes.slice((at * sizes.length) / 4, ((at + 1) * sizes.length) / 4));
    report(
      `${renderer}: memory in ${100 * SCALE} MB, last quarter / first`,
      [[quarter(3), quarter(0)]],
      1.15,
      "MiB",
    );
    process.stdout.write(
      `  it took ${seconds.toFixed(0)} s; the longest wait for a frame was ${longest.toFixed(0)} ms\n`,
    );
  });

  test("many turns and tabs", UNHURRIED, async () => {
    const scratch = scratchFor(renderer).reply({
      say: "A **reply**, with `code`:\n\n- one\n- two\n",
    });
    const app = await Desktop.start(scratch, scratch.project);
    await app.type("Message", `go${ENTER}`);
    const after = async (count: number) => {
      while (count--) await app.run(ONE_TAB);
      return sleep(5000).then(() => mebibytes(app.pid));
    };

    const early = await after(20);
    const late = await after(200 * SCALE - 20);

    report(
      `${renderer}: memory, ${1000 * SCALE} turns in ${200 * SCALE} tabs / 20 tabs`,
      [[late, early]],
      1.15,
      "MiB",
    );
  });
});
