// The levels of TypeScript tests, each a Vitest project, and how they share the machine.

import os from "node:os";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { LevelTimes } from "./tests/rig/level-times.ts";
import { SlowestFirst } from "./tests/rig/slowest-first.ts";

// A wait ends on its condition. This limit is only there to end a test that has failed.
const patience = Number(process.env.SIGHTLINE_PATIENCE_MS ?? 60_000);
const onLinux = process.platform === "linux";
const isBench = Boolean(process.env.SIGHTLINE_BENCH_TREE);
const isScreenshots = Boolean(process.env.SIGHTLINE_SCREENSHOTS);

// Each test has its own home, display and ports, so files run side by side. A test spends part of its
// time waiting, which is why there is one more worker than cores.
const workers = Math.min(os.availableParallelism() + 1, 8);

/** A level whose tests start real processes. Levels with a higher `groupOrder` run later. */
function level(
  name: string,
  files: string | false,
  groupOrder = 0,
): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      include: files ? [files] : [],
      sequence: { groupOrder },
      env: { SIGHTLINE_PATIENCE_MS: String(patience) },
      testTimeout: 4 * patience,
      hookTimeout: patience,
      expect: { poll: { timeout: patience, interval: 25 } },
    },
  };
}

export default defineConfig({
  test: {
    maxWorkers: isBench || isScreenshots ? 1 : workers,
    sequence: { sequencer: SlowestFirst },
    reporters: ["verbose", new LevelTimes()],
    projects: [
      {
        plugins: [svelte({ configFile: false })],
        test: { name: "ui", include: ["ui/src/**/*.test.ts"] },
      },
      level("chromium", "tests/chromium/*.test.ts"),
      level("clients", "tests/clients/*.test.ts"),
      level("desktop", onLinux && "tests/desktop/*.test.ts"),
      level("faults", onLinux && "tests/faults/*.test.ts"),
      level("built-in", onLinux && "tests/built-in/*.test.ts"),
      level("agents", onLinux && "tests/agents/*.test.ts"),
      // This test counts the traffic of the whole network namespace, so nothing may run beside it.
      level("network", onLinux && "tests/network/silence.test.ts", 1),
      level("bench", isBench && "tests/bench/*.ts"),
      level("screenshots", isScreenshots && "tests/desktop/screenshots.ts"),
    ],
  },
});
