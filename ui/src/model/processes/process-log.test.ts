// Tests which lines of a live log are drawn, and when.

import { expect, test } from "vitest";
import { advance, openFakeWindow } from "../../testing/fake-host";

async function setUp() {
  const host = openFakeWindow();
  host.accept("process.watch", "process.unwatch");
  const { processes } = await import("./processes.svelte");
  const { ProcessLog, PAGE_LINES, REDRAW_MS } = await import("./process-log.svelte");
  const log = new ProcessLog("a");
  const unwatch = log.watch();
  const send = (text: string, isCut = false, process = "a") =>
    processes.onOutput?.(process, { text, end: 0, replaces: isCut, is_cut: isCut });
  async function print(text: string, isCut = false): Promise<void> {
    send(text, isCut);
    await advance(REDRAW_MS);
  }
  const drawn = () => log.lines.map((line) => line.raw).join("");
  return { host, log, unwatch, send, print, drawn, ProcessLog, PAGE_LINES, REDRAW_MS };
}

const numbers = (from: number, to: number): string =>
  Array.from({ length: to - from }, (_, index) => `${from + index}\n`).join("");

test("a burst is drawn twice, as its last page, and without another process's output", async () => {
  const { log, send, drawn, PAGE_LINES, REDRAW_MS } = await setUp();

  for (let line = 0; line < 1000; line++) send(`${line}\n`);
  send("other\n", false, "b");
  await advance(10 * REDRAW_MS);

  expect(log.version).toBe(2);
  expect(drawn()).toBe(numbers(1000 - PAGE_LINES, 1000));
  expect(log.text()).toBe(numbers(0, 1000));
});

test("a paused log keeps its lines, and grows by pages with no gap or overlap", async () => {
  const { log, print, drawn } = await setUp();
  await print(`${numbers(0, 500)}50`);
  log.pause();
  const before = drawn();

  await print(`0\n${numbers(501, 1000)}`);
  expect(drawn()).toBe(before);

  while (log.showEarlier() || log.showLater());
  expect(drawn()).toBe(numbers(0, 1000));
});

test("a paused log isn't joined to output that came after a gap", async () => {
  const { log, print, drawn } = await setUp();
  await print("old\n");
  log.pause();

  await print("new\nnewer\n", true);

  expect([log.showEarlier(), log.showLater(), log.isCut]).toEqual([false, false, true]);
  expect(drawn()).toBe("old\n");
  log.follow();
  expect(drawn()).toBe("new\nnewer\n");
});

test("a log that is opened again is watched only after the old watch has ended", async () => {
  const { host, unwatch, ProcessLog } = await setUp();
  const unwatching = host.hold("process.unwatch");

  unwatch();
  const again = new ProcessLog("a");
  again.watch();
  await advance();
  expect(host.argsOf("process.watch")).toHaveLength(1);

  host.fail("process.watch", "process-missing");
  unwatching[0].resolve(null);
  await advance();
  expect(again.errorText).toBe("error-process-missing");
});
