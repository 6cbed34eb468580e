// Checks the app's build script as `cargo install` runs it, with whatever Node.js is on PATH.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { built, Scratch } from "../rig/scratch";

/** A stand-in for npm. It prints its arguments, and fails at the UI's build to end the script there. */
const NPM = '#!/bin/sh\necho "npm $*"\ncase "$*" in *build) exit 1; esac\n';

/** Runs the newest build script with only `programs` on PATH, and returns what it printed. */
function buildWith(programs: { node?: string; npm?: string }): string {
  const scratch = new Scratch();
  for (const [name, script] of Object.entries(programs))
    scratch.write(`bin/${name}`, script, 0o755);
  const [script] = fs
    .globSync(built("build/sightline-*/build-script-build"))
    .filter((file) => /sightline-[\da-f]{16}\//.test(file))
    .sort((one, other) => fs.statSync(other).mtimeMs - fs.statSync(one).mtimeMs);
  const options = { cwd: scratch.project, env: { PATH: scratch.bin }, encoding: "utf8" } as const;
  return spawnSync(script, options).stdout;
}

const nodeOfVersion = (version: string): string => `#!/bin/sh\necho v${version}\n`;

test.for(["20.19.0", "24.0.0"])("the UI is built with the installed Node.js %s", (version) => {
  const output = buildWith({ node: nodeOfVersion(version), npm: NPM });

  expect(output.match(/^npm .*/gm)).toEqual(["npm ci --omit=dev", "npm run build"]);
});

test.for(["18.20", "20.18"])(
  "with Node.js %s, the build names the version that it needs and stops",
  (version) => {
    const output = buildWith({ node: nodeOfVersion(`${version}.3`), npm: NPM });

    expect(output).toMatch(/cargo::error=.*Node.js 20.19 or later/);
    expect(output).toContain(`the one on PATH is ${version}`);
    expect(output).not.toMatch(/^npm /m);
  },
);

test("with no Node.js or no npm, the build names what to install", () => {
  expect(buildWith({ npm: NPM })).toMatch(/cargo::error=.*the packages nodejs and npm/);
  expect(buildWith({ node: nodeOfVersion("24.0.0") })).toMatch(
    /cargo::error=.*npm, which is not on PATH/,
  );
});
