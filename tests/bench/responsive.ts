// Measures keys, streamed chunks and tabs, in long chats. No figure fails a test.

import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import {
  FRAME_MS,
  IN_PAGE,
  paragraphs,
  RENDERERS,
  SCALE,
  scratchFor,
  tabs,
  thread,
  UNHURRIED,
} from "../rig/bench";
import { Desktop } from "../rig/desktop";
import { seed } from "../rig/history";
import { median, race, report } from "../rig/race";
import { cpuMs } from "../rig/usage";

const call = (app: Desktop, name: string, args: object) =>
  app.run(`${IN_PAGE} return call(...arguments)`, name, args);
const words = (count: number) => "Some more words, as a model writes them.\n\n".repeat(count / 7);

/** Runs in the page. Notes the time from each key to the end of the frame that shows it. */
const WATCH_KEYS = `${IN_PAGE}
  addEventListener("keydown", ({ timeStamp }) => painted().then(() => keys.push(performance.now() - timeStamp)), true);`;

/** Runs in the page. Returns the time from a click on a tab to the end of the frame that shows its chat. */
const SWITCH = `${IN_PAGE}
  const [title] = arguments;
  return rest(20).then(async () => {
    const start = performance.now();
    document.querySelector("[role=tab][aria-label='" + title + "']").click();
    do await painted(); while (!shown("The end of " + title));
    return performance.now() - start;
  });`;

describe.for(RENDERERS)("%s", (renderer) => {
  test("a key", UNHURRIED, async () => {
    const scratch = scratchFor(renderer).reply({ stream: words(7000) });
    const past = [thread("long", 10_000 * SCALE), thread("empty", 1), ...tabs(3)];
    past[1].messages = [];
    const [long, empty, ...others] = await seed(scratch, past);
    const app = await Desktop.start(scratch);
    await app.run(WATCH_KEYS);

    const typed = (front: string, streaming: string[]) => async () => {
      for (const thread of streaming) {
        await call(app, "tab.select", { thread });
        await call(app, "chat.send", { thread, text: "go", view: null });
      }
      await call(app, "tab.select", { thread: front });
      await sleep(1500);
      await app.run("window.keys = []");
      app.xdotool("type", "--delay", "170", "typedwords");
      await expect.poll(() => app.run("return keys.length")).toBe(10);
      const times = await app.run("return keys");
      expect((await call(app, "thread.get", { thread: front })).draft).toContain("typedwords");
      for (const thread of streaming) await call(app, "chat.stop", { thread });
      return times.reduce((sum: number, time: number) => sum + time) / times.length;
    };

    const what = `${renderer}: key to paint, ${10_000 * SCALE} messages`;
    report(`${what}, 3 others stream`, [await race(typed(long, others), typed(empty, []), 5)], 1.5);
    const withOwn = typed(long, [long, ...others.slice(1)]);
    report(`${what}, it and 2 stream`, [await race(withOwn, typed(empty, []), 5)], 1.5);
  });

  test("a chunk", UNHURRIED, async () => {
    const CHUNKS = 140;
    const scratch = scratchFor(renderer).reply();
    const [id] = await seed(scratch, tabs(1));
    const app = await Desktop.start(scratch);
    const prose = `${paragraphs.filter((it) => !/```|~~~|</.test(it)).join("\n\n")}\n\n`;
    const ends = (text: string) =>
      expect
        .poll(
          () => app.run(`return [...document.querySelectorAll("article p")].at(-1).textContent`),
          { interval: 500, timeout: 600_000 },
        )
        .toContain(text);

    /** Measures the processor's time for a chunk, once the reply has `length` characters. */
    const cost = (length: number) => async () => {
      const gate = `${scratch.root}/${crypto.randomUUID()}`;
      const start = `${prose.slice(0, prose.indexOf("\n\n", length))}\n\nBegun.\n\n`;
      scratch.reply(
        { say: start },
        { await_file: gate },
        { stream: `${words(CHUNKS)}Ended.` },
        "await_cancel",
      );
      const thread = await call(app, "chat.create", {
        project: (await call(app, "workspace.get", {})).project.id,
        agent: null,
      });
      await call(app, "chat.send", { thread, text: "go", view: null });
      await ends("Begun.");
      await sleep(2000 * Math.sqrt(SCALE));
      const before = cpuMs(app.pid);
      scratch.write(gate, "");
      await sleep(CHUNKS * 22);
      const spent = cpuMs(app.pid) - before;
      await ends("Ended.");
      await call(app, "tab.close", { thread });
      await call(app, "tab.select", { thread: id });
      return spent / CHUNKS;
    };

    // The baseline has more than a screenful of text, so that it has to scroll too.
    const costs = await race(cost(1_000_000 * SCALE), cost(4000), 3);

    report(`${renderer}: a chunk at ${SCALE} MB of a reply / at its start`, [costs], 1.5);
  });

  test("switching tabs", UNHURRIED, async () => {
    const scratch = scratchFor(renderer).reply();
    await seed(
      scratch,
      tabs(30 * SCALE).map((it, at) => thread(it.title, 200, 20_000 + 200 * at)),
    );
    const app = await Desktop.start(scratch);
    const time = async (order: number[]) => {
      const times = [];
      for (const at of order) times.push(await app.run(SWITCH, `Tab ${at}`));
      return [median(times), FRAME_MS] as [number, number];
    };

    const first = await time([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    const again = await time([8, 7, 9, 8, 7, 9, 8, 7, 9]);

    report(`${renderer}: to a tab used lately, of ${30 * SCALE} / a frame`, [again], 2);
    report(`${renderer}: to one not yet shown / a frame`, [first], 2);
  });
});
