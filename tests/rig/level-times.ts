// A Vitest reporter that shows where a run's time went.

import path from "node:path";
import type { Reporter, TestModule } from "vitest/node";

const LISTED_FILES = 8;

/** Prints the total time of each level's files, and the slowest files. Files overlap in time. */
export class LevelTimes implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const levels = new Map<string, number>();
    const files = new Map<string, number>();
    for (const module of modules) {
      const level = module.project.name;
      const { duration } = module.diagnostic();
      levels.set(level, (levels.get(level) ?? 0) + duration);
      files.set(`${level}/${path.basename(module.moduleId, ".test.ts")}`, duration);
    }
    console.log(`Levels: ${slowest(levels, Infinity)}`);
    console.log(`Slowest files: ${slowest(files, LISTED_FILES)}`);
  }
}

function slowest(durations: Map<string, number>, count: number): string {
  return [...durations]
    .sort(([, one], [, other]) => other - one)
    .slice(0, count)
    .map(([name, ms]) => `${name} ${Math.round(ms / 1000)} s`)
    .join(", ");
}
