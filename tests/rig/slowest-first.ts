// The order in which Vitest starts the test files.

import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The files that take longest. In a fresh clone Vitest has no times, and goes by a file's size. */
const SLOW_FILES = /\/tests\/(agents\/|faults\/|chromium\/every-page)/;

/** Starts the slow files first, so that no worker is left with one at the end. */
export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const sorted = await super.sort(files);
    const isSlow = (file: TestSpecification): boolean => SLOW_FILES.test(file.moduleId);
    return [...sorted.filter(isSlow), ...sorted.filter((file) => !isSlow(file))];
  }
}
