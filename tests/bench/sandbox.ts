// Measures what the sandbox adds to an agent's start and to a build. No figure fails a test.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { LINUX, SCALE, UNHURRIED } from "../rig/bench";
import { Host } from "../rig/host";
import { race, report, reportAdded, timed } from "../rig/race";
import { requireSandbox } from "../rig/sandbox";
import { built, Scratch } from "../rig/scratch";

const MAX_ADDED_MS = 50;
const MAX_BUILD_RATIO = 1.05;
const TOKEN = "Token.";
const SECRET_FILES = ".ssh/id_ed25519 .aws/credentials .gnupg/a .config/gh/hosts.yml .netrc";

/** A machine with what a sandbox must hide, mask and lay over: keys, a `.env` and caches. */
function usualMachine(): Scratch {
  const scratch = new Scratch().commit();
  for (const file of SECRET_FILES.split(" ")) scratch.write(`home/${file}`, "fake");
  for (const cache of [".cache", ".npm", ".cargo", ".rustup"]) scratch.write(`home/${cache}/a`, "");
  scratch.write(scratch.inProject(".env"), "PORT=3000\nSHOP_TOKEN=x7Kq9mZp2Lw4\n");
  const script = scratch.write("home/script.json", { turns: [{ steps: [{ say: TOKEN }] }] });
  const agent = `command = ${JSON.stringify(built("scripted-agent"))}\nargs = ['${script}']\n`;
  scratch.addSettings(`[agents.outside]\n${agent}[agents.inside]\n${agent}sandbox = true\n`);
  return scratch;
}

async function openProject(scratch: Scratch, folder: string): Promise<[Host, number]> {
  const host = new Host(scratch);
  await host.call("project.open", { path: folder });
  await host.call("agent.list", { afresh: false });
  return [host, (await host.call("workspace.get", {})).tabs[0].project.id];
}

/** Returns the time from a new chat to its first token. */
async function timeStart(host: Host, project: number, agent: string): Promise<number> {
  const { promise: shown, resolve } = Promise.withResolvers<number>();
  host.onevent = (event) => JSON.stringify(event).includes(TOKEN) && resolve(performance.now());
  const start = performance.now();
  const thread = await host.call("chat.create", { project, agent });
  await host.call("chat.send", { thread, text: "go on", view: null });
  const time = (await shown) - start;

  const state = async () => (await host.call("thread.get", { thread })).state;
  await expect.poll(async () => (await state()).activity).toBe("idle");
  expect((await state()).sandbox?.status.type).toBe(agent === "inside" ? "on" : "off");
  return time;
}

// These benchmarks have no input that could be scaled.
test.runIf(SCALE === 1)("the sandbox and an agent's start", UNHURRIED, async (context) => {
  requireSandbox(context);
  const scratch = usualMachine();
  const inNewHost = (agent: string) => async () => {
    const [host, project] = await openProject(scratch, scratch.project);
    return timeStart(host, project, agent).finally(() => host.quit());
  };
  const first = await race(inNewHost("inside"), inNewHost("outside"));
  reportAdded("a host's first agent: sandboxed, plain", first, MAX_ADDED_MS);

  for (const [what, folder] of [
    ["a small project", scratch.project],
    ["the Linux tree", LINUX],
  ]) {
    const [host, project] = await openProject(usualMachine(), folder);
    const medians = await race(
      () => timeStart(host, project, "inside"),
      () => timeStart(host, project, "outside"),
    );
    reportAdded(`a later agent in ${what}: sandboxed, plain`, medians, MAX_ADDED_MS);
    await host.quit();
  }
});

test.runIf(SCALE === 1)("the sandbox and a build", UNHURRIED, async (context) => {
  requireSandbox(context);
  const scratch = usualMachine();
  // The workspace uses this crate, so Cargo's cache has it. The sandbox reads that through a layer.
  const manifest = '[package]\nname = "shop"\nedition = "2024"\n[dependencies]\nregex = "1"\n';
  scratch.write(scratch.inProject("Cargo.toml"), manifest);
  scratch.write(scratch.inProject("src/main.rs"), 'fn main() { regex::Regex::new("a").unwrap(); }');
  const variables = {
    PATH: process.env.PATH ?? "",
    CARGO_HOME: process.env.CARGO_HOME ?? path.join(os.homedir(), ".cargo"),
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(os.homedir(), ".rustup"),
  };
  scratch.export(variables);
  const options = { cwd: scratch.project, env: { ...scratch.env, ...variables } };

  const build = (...wrapper: string[]) => {
    fs.rmSync(scratch.inProject("target"), { recursive: true, force: true });
    const [program, ...args] = [...wrapper, "cargo", "build", "--offline", "--quiet"];
    return timed(() => execFileSync(program, args, options));
  };
  const sandbox = [built("sightline-host"), "sandbox", "--data-dir", scratch.data, "--"];
  const medians = await race(() => build(...sandbox), build, 5);
  report("cargo build of regex: sandboxed, plain", [medians], MAX_BUILD_RATIO);
});
