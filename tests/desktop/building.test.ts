// The app's build script, as `cargo install` runs it: with whatever Node.js is on PATH.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { built, checkout, Scratch } from "../rig/scratch";

const PINNED = fs.readFileSync(path.join(checkout, ".node-version"), "utf8").trim();

/** The stand-in for npm fails at the last step, so that the script goes no further. */
function buildWith(node) {
  const scratch = new Scratch();
  if (node) scratch.write("bin/node", `#!/bin/sh\necho ${node}\n`, 0o755);
  scratch.write("bin/npm", '#!/bin/sh\necho "npm $*"\ncase "$*" in *build) exit 1; esac\n', 0o755);
  const [script] = fs
    .globSync(built("build/sightline-*/build-script-build"))
    .filter((file) => /sightline-[\da-f]{16}\//.test(file))
    .sort((one, other) => fs.statSync(other).mtimeMs - fs.statSync(one).mtimeMs);
  const options = { cwd: scratch.project, env: { PATH: scratch.bin }, encoding: "utf8" } as const;
  return spawnSync(script, options).stdout;
}

test.for(["v20.19.0", "v24.0.0"])("the UI is built with the installed Node.js %s", (node) => {
  expect(buildWith(node).match(/^npm .*/gm)).toEqual(["npm ci --omit=dev", "npm run build"]);
});

test.for(["v18.20.4", "v20.18.3"])("with Node.js %s, npm fetches a newer one", (node) => {
  const through = `npm exec --yes --package=node-linux-${process.arch}@${PINNED} --`;
  expect(buildWith(node).match(/^npm .*/gm)).toEqual([
    `${through} npm ci --omit=dev`,
    `${through} npm run build`,
  ]);
});

test("with no Node.js, the build names what to install", () => {
  expect(buildWith(undefined)).toMatch(/cargo::error=.*the packages nodejs and npm/);
});
