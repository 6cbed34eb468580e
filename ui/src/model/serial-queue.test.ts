// Tests the order in which a queue runs its tasks, and which ones it replaces.

import { setImmediate as nextTask } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SerialQueue } from "./serial-queue";

test("a failed task rejects its caller alone", async () => {
  const queue = new SerialQueue();

  const failed = queue.run(() => Promise.reject("broken"));
  const next = queue.run(async () => "fine");

  await expect(failed).rejects.toBe("broken");
  await expect(next).resolves.toBe("fine");
  await expect(queue.idle()).resolves.toBe("fine");
});

test("the caller of a replaced task gets the result of the one that replaced it", async () => {
  const queue = new SerialQueue();

  const results = [queue.replace(async () => "old"), queue.replace(async () => "new")];

  expect(await Promise.all(results)).toEqual(["new", "new"]);
});

test("tasks run one at a time and in order, but for those replaced before they start", async () => {
  const steps = fc.array(fc.constantFrom("run", "replace", "replace", "finish"), {
    maxLength: 25,
    size: "max",
  });
  const property = fc.asyncProperty(steps, async (script) => {
    const queue = new SerialQueue();
    const started: number[] = [];
    const expected: number[] = [];
    const finishers: (() => void)[] = [];
    let lastMethod = "";
    const finishRunningTask = async () => {
      expect(finishers.length).toBeLessThanOrEqual(1);
      finishers.pop()?.();
      await nextTask();
    };

    for (const [id, step] of script.entries()) {
      if (step === "finish") {
        await finishRunningTask();
        continue;
      }
      const lastIsWaiting = started.at(-1) !== expected.at(-1);
      if (step === "replace" && lastMethod === "replace" && lastIsWaiting) expected.pop();
      expected.push(id);
      lastMethod = step;
      void queue[step](() => {
        started.push(id);
        return new Promise<void>((finish) => finishers.push(finish));
      });
    }
    do await finishRunningTask();
    while (finishers.length > 0);
    await queue.idle();

    expect(started).toEqual(expected);
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});
