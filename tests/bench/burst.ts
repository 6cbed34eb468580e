// Measures a burst of tool calls in the real window. No figure fails a test.

import { describe, test } from "vitest";
import { IN_PAGE, RENDERERS, SCALE, scratchFor, UNHURRIED } from "../rig/bench";
import { burst } from "../rig/burst";
import { Desktop } from "../rig/desktop";
import { race, report } from "../rig/race";

const FEW = 250 * SCALE;
const MANY = 2000 * SCALE;

/**
 * Runs in the page. Has a new chat take a burst, in front or behind another tab. Returns the time until
 * its end is painted, and the longest wait for a frame meanwhile.
 */
const TAKE_BURST = `${IN_PAGE}
  const [count, behind] = arguments;
  return (async () => {
    const { project, selected } = await call("workspace.get", {});
    const thread = await call("chat.create", { project: project.id, agent: null });
    const idle = async () => (await call("thread.get", { thread })).state.activity === "idle";
    await call("chat.send", { thread, text: "start", view: null });
    do await painted(); while (!shown("Ready.") || !(await idle()));
    if (behind) await call("tab.select", { thread: selected });
    await rest(10);

    let [last, longest, watching] = [performance.now(), 0, true];
    const start = last;
    requestAnimationFrame(function frame() {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
      if (watching) requestAnimationFrame(frame);
    });
    await call("chat.send", { thread, text: count + " calls", view: null });
    if (behind) {
      do await rest(3); while (await call("thread.is_busy", { thread }));
      await call("tab.select", { thread });
    }
    do await painted(); while (!shown("Made " + count + " calls."));
    const time = performance.now() - start;
    watching = false;
    await call("tab.close", { thread });
    return { time, longest };
  })();`;

describe.for(RENDERERS)("%s", (renderer) => {
  test.for(["in front", "behind"])("a burst of tool calls %s", UNHURRIED, async (place) => {
    const turns = [MANY, FEW].map((count) => ({ when: `${count} calls`, steps: burst(count) }));
    const scratch = scratchFor(renderer).script({
      turns: [...turns, { steps: [{ say: "Ready." }] }],
    });
    const app = await Desktop.start(scratch, scratch.project);
    let longest = 0;
    const timeOfEach = (count: number) => async () => {
      const taken = await app.run(TAKE_BURST, count, place === "behind");
      longest = Math.max(longest, taken.longest);
      return (1000 * taken.time) / count;
    };

    const medians = await race(timeOfEach(MANY), timeOfEach(FEW), 3);

    report(`${renderer}: a tool call among ${MANY} / ${FEW}, ${place}`, [medians], 1.5, "µs");
    process.stdout.write(`  the longest wait for a frame was ${longest.toFixed(0)} ms\n`);
  });
});
