// Sets up the demo of `cargo xtask run --demo` in a scratch folder.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import type { Desktop } from "./desktop";
import { checkout, Scratch } from "./scratch";

export async function demo(): Promise<Scratch> {
  const scratch = new Scratch();
  const source = `${checkout}/tests/demo`;
  const model = spawn(process.execPath, [`${source}/model.mjs`], { env: scratch.env });
  onTestFinished(() => {
    model.stdin.end();
  });
  const [address] = await once(createInterface(model.stdout), "line");
  scratch.addSettings(
    fs.readFileSync(`${source}/settings.toml`, "utf8").replace("ADDRESS", address),
  );
  fs.copyFileSync(`${source}/check.mjs`, scratch.inProject("check.mjs"));
  for (const program of ["bash", "node"]) scratch.addToPath(program);
  return scratch;
}

/** Makes the demo's tests get a card, with or without a sandbox. */
export async function askFirst(app: Desktop): Promise<void> {
  await app.click("button", "Guardrails: Edit freely");
  await app.click("menuitemradio", "Ask first Only safe requests pass");
  await app.find("button", "Guardrails: Ask first");
}
