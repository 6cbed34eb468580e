// Measures the start, the memory and the idle load, beside an empty window. No figure fails a test.

import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { LINUX, RENDERERS, SCALE, scratchFor, tabs, UNHURRIED } from "../rig/bench";
import { Desktop, ENTER } from "../rig/desktop";
import { seed } from "../rig/history";
import { median, race, report, reportLoad } from "../rig/race";
import { built } from "../rig/scratch";
import { loads, mebibytes } from "../rig/usage";

const TABS = 30 * SCALE;
/** The wait for the background work that follows a start or an action. */
const SETTLING_MS = 3000;

describe.for(RENDERERS)("%s", (renderer) => {
  const floor = () => Desktop.of(built("examples/floor"), scratchFor(renderer));

  async function ours(count: number, folder?: string): Promise<Desktop> {
    const scratch = scratchFor(renderer).reply("await_cancel");
    await seed(scratch, tabs(count), folder);
    return Desktop.start(scratch);
  }

  /** Ends an app, because two that ran at once would share their libraries' pages and the cores. */
  async function ended(app: Desktop): Promise<Desktop> {
    await app.kill();
    return app;
  }

  const once = (app: Desktop, measure: (app: Desktop) => Promise<number>) => async () => {
    await app.launch();
    return measure(app).finally(() => app.kill());
  };

  test("the start", UNHURRIED, async () => {
    const start = async (app: Promise<Desktop>) =>
      once(await ended(await app), (it) => it.startTime());
    const many = await start(ours(TABS));
    const one = await start(ours(1));
    const empty = await start(floor());

    report(`${renderer}: start, ${TABS} tabs / the floor`, [await race(many, empty)], 1.25);
    report(`${renderer}: start, ${TABS} tabs / 1 tab`, [await race(many, one)], 1.15);
  });

  test("the memory", UNHURRIED, async () => {
    const settled = (app: Desktop) => sleep(SETTLING_MS).then(() => mebibytes(app.pid));
    const app = await ended(await ours(TABS, LINUX));
    const empty = await ended(await floor());

    const sizes = await race(once(app, settled), once(empty, settled), 3);

    report(`${renderer}: memory, ${TABS} tabs and Linux / the floor`, [sizes], 1.2, "MiB");
  });

  test("the load at rest", UNHURRIED, async () => {
    const app = await ours(TABS);
    const empty = await floor();
    async function compare(what: string, target: number): Promise<void> {
      await sleep(SETTLING_MS);
      const rounds = [];
      while (rounds.length < 3) rounds.push(await loads([app.pid, empty.pid], 6000));
      const [own, least] = [0, 1].map((side) => median(rounds.map((it) => it[side])));
      reportLoad(`${renderer}: CPU ${what} - the floor`, [own, least], target);
    }

    await app.click("textbox", "Message");
    await compare("idle", 0.5);
    await app.type("Message", `go${ENTER}`);
    await expect.poll(app.scratch.messages).toEqual(["go"]);
    await compare("while a turn waits", 5);
    await app.click("button", "Stop");
    await app.click("button", "More tabs");
    await app.click("menuitem", "New terminal");
    await expect.poll(app.terminal).toMatch(/\S/);
    await compare("idle in a terminal", 0.5);
  });
});
