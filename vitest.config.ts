// The levels of TypeScript tests, each a Vitest project, and how they share the machine.

import os from "node:os";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";
import type { ProjectConfig } from "vitest/node";
import { LevelTimes } from "./tests/rig/level-times.ts";
import { SlowestFirst } from "./tests/rig/slowest-first.ts";

// A wait ends on its condition. This limit is only there to end a test that has failed.
const patience = Number(process.env.SIGHTLINE_PATIENCE_MS ?? 120_000);
const onLinux = process.platform === "linux";

// Each test has its own home, display and ports, so files run side by side. A test spends part of its
// time waiting, which is why there is one more worker than cores.
const workers = Math.min(os.availableParallelism() + 1, 8);

/** A level of tests that start real processes. It has no tests if `files` is false. */
function level(
  name: string,
  files: string | false,
  more: ProjectConfig = {},
): { test: ProjectConfig } {
  return {
    test: {
      name,
      include: files ? [files] : [],
      env: { SIGHTLINE_PATIENCE_MS: String(patience) },
      testTimeout: 4 * patience,
      hookTimeout: patience,
      expect: { poll: { timeout: patience, interval: 25 } },
      ...more,
    },
  };
}

/** For tests that measure the machine. They run one at a time, after all the others. */
const ALONE: ProjectConfig = { maxWorkers: 1, sequence: { groupOrder: 1 } };

export default defineConfig({
  test: {
    maxWorkers: workers,
    sequence: { sequencer: SlowestFirst },
    reporters: ["verbose", new LevelTimes()],
    projects: [
      {
        plugins: [svelte({ configFile: false })],
        test: { name: "ui", include: ["ui/src/**/*.test.ts"], testTimeout: patience },
      },
      level("chromium", "tests/chromium/*.test.ts"),
      level("clients", "tests/clients/*.test.ts"),
      level("desktop", onLinux && "tests/desktop/*.test.ts"),
      level("faults", onLinux && "tests/faults/*.test.ts"),
      level("built-in", onLinux && "tests/built-in/*.test.ts"),
      level("agents", onLinux && "tests/agents/*.test.ts"),
      level("desktop-alone", onLinux && "tests/desktop/alone/*.test.ts", ALONE),
      level("bench", "SIGHTLINE_BENCH_TREE" in process.env && "tests/bench/*.ts", ALONE),
      level(
        "screenshots",
        "SIGHTLINE_SCREENSHOTS" in process.env && "tests/desktop/screenshots.ts",
        ALONE,
      ),
    ],
  },
});
