// Checks what closed tabs leave behind in WebKit's web process. A process's share of the libraries'
// memory changes whenever another WebKit starts or ends, so vitest.config.ts runs this folder alone.

import { expect, test } from "vitest";
import { Desktop } from "../../rig/desktop";
import { Scratch } from "../../rig/scratch";
import { mebibytes } from "../../rig/usage";

/** The most that a closed terminal may leave. A copy of the fonts is 3.5 MiB, and growing caches about 0.5. */
const MAX_MIB_PER_TERMINAL = 2;

test("closed terminals leave no copies of the fonts behind", async () => {
  const scratch = new Scratch();
  const app = await Desktop.start(scratch, scratch.project);
  const memoryAfter = async (terminals: number): Promise<number> => {
    for (let count = 0; count < terminals; count++) {
      app.xdotool("key", "ctrl+grave");
      await expect.poll(app.terminal).toMatch(/\S/);
      await app.run(`
        const call = (name, args) => __TAURI_INTERNALS__.invoke("call", { name, args });
        return call("workspace.get", {}).then(({ selected }) => call("tab.close", { thread: selected }));`);
      await expect.poll(app.terminal).toBe("");
    }
    return mebibytes(app.pid, /WebKitWebProcess$/);
  };

  const warm = await memoryAfter(4);
  const late = await memoryAfter(16);

  expect(warm).toBeGreaterThan(0);
  expect((late - warm) / 16).toBeLessThan(MAX_MIB_PER_TERMINAL);
});
