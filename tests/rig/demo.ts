// What `cargo xtask run --demo` sets up, in a scratch machine.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { checkout, Scratch } from "./scratch";

export async function demo(): Promise<Scratch> {
  const [scratch, source] = [new Scratch(), `${checkout}/tests/demo`];
  const model = spawn(process.execPath, [`${source}/model.mjs`], { env: scratch.env });
  onTestFinished(() => void model.stdin.end());
  const [address] = await once(createInterface(model.stdout), "line");
  scratch.addSettings(
    fs.readFileSync(`${source}/settings.toml`, "utf8").replace("ADDRESS", address),
  );
  fs.copyFileSync(`${source}/check.mjs`, scratch.inProject("check.mjs"));
  for (const program of ["bash", "node"]) scratch.lend(program);
  return scratch;
}
