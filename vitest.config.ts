import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

// Waits end on their condition. The limits are only there to end a test that has failed.
const patience = Number(process.env.SIGHTLINE_PATIENCE_MS ?? 60_000);
const slow = {
  env: { SIGHTLINE_PATIENCE_MS: String(patience) },
  testTimeout: 4 * patience,
  hookTimeout: patience,
  expect: { poll: { timeout: patience, interval: 25 } },
};
const onLinux = process.platform === "linux";

export default defineConfig({
  test: {
    fileParallelism: false,
    reporters: ["verbose"],
    projects: [
      {
        plugins: [svelte({ configFile: false })],
        test: { name: "ui", include: ["ui/src/**/*.test.ts"] },
      },
      { test: { name: "chromium", include: ["tests/chromium/*.test.ts"], ...slow } },
      { test: { name: "desktop", include: onLinux ? ["tests/desktop/*.test.ts"] : [], ...slow } },
      { test: { name: "faults", include: onLinux ? ["tests/faults/*.test.ts"] : [], ...slow } },
      { test: { name: "built-in", include: onLinux ? ["tests/built-in/*.test.ts"] : [], ...slow } },
      { test: { name: "agents", include: onLinux ? ["tests/agents/*.test.ts"] : [], ...slow } },
      {
        test: {
          name: "bench",
          include: process.env.SIGHTLINE_BENCH_TREE ? ["tests/bench/*.ts"] : [],
          ...slow,
        },
      },
      {
        test: {
          name: "screenshots",
          include: process.env.SIGHTLINE_SCREENSHOTS ? ["tests/desktop/screenshots.ts"] : [],
          ...slow,
        },
      },
    ],
  },
});
