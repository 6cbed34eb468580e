// What the tests of the sandbox share: the check that the system has one, and a turn with its cards.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, type TestContext } from "vitest";
import type { SandboxAnswer, ToolCall } from "../../ui/src/ipc/generated";
import type { Chat } from "./published-chat";
import { patience, type Scratch } from "./scratch";

/** Asks bubblewrap and not Sightline, so that a fault of Sightline's fails a test and skips none. */
function findObstacle(): string | null {
  if (process.platform !== "linux") return "only Linux has one";
  const flags = "--unshare-user --unshare-pid --unshare-net --ro-bind / / --proc /proc";
  const trial = spawnSync("bwrap", [...flags.split(" "), "true"], { encoding: "utf8" });
  return trial.status === 0 ? null : (trial.error?.message ?? trial.stderr.trim());
}

/** Why this system has no sandbox, or null if it has one. */
export const sandboxObstacle = findObstacle();

/** How many more tools an agent has here than without a sandbox: the way out, or none. */
export const SANDBOX_TOOLS = sandboxObstacle === null ? 1 : 0;

export function requireSandbox(test: TestContext): void {
  test.skip(sandboxObstacle !== null, `this system has no sandbox: ${sandboxObstacle}`);
}

/** Links programs of the system into the scratch PATH, unless they are there. */
export function linkPrograms(scratch: Scratch, names: string): void {
  for (const name of names.split(" ")) {
    const link = path.join(scratch.bin, name);
    const program = ["/usr/bin", "/bin"].map((it) => path.join(it, name)).find(fs.existsSync);
    expect(program, `${name} is installed`).toBeDefined();
    if (!fs.existsSync(link)) fs.symlinkSync(program ?? "", link);
  }
}

export async function sandboxOf(chat: Chat) {
  const { sandbox } = await chat.state();
  return sandbox ?? expect.fail("The thread has no sandbox state.");
}

export interface Answers {
  /** Whether a card in the transcript is allowed. By default none is. */
  allows?: (call: ToolCall) => boolean;
  /** The answer on a network card. The default is to deny. */
  network?: SandboxAnswer;
}

/** Sends a message, and answers each card until the turn ends. Returns the cards and the hosts asked for. */
export async function runTurn(chat: Chat, message: string, answers: Answers = {}) {
  const { host, thread } = chat;
  const cards: ToolCall[] = [];
  const hosts: string[] = [];
  await chat.send(message);
  // A turn of forty calls, some of them builds, takes longer than a single wait.
  while ((await chat.waitUntilSettled(3 * patience)) === "waiting") {
    const { state, page } = await chat.view();
    const [request] = state.sandbox?.requests ?? [];
    const index = page.entries.findIndex((it) => it.type === "tool" && it.call.state === "asking");
    const entry = page.entries[index];
    if (request) {
      hosts.push(request.target);
      const answer = answers.network ?? "deny";
      await host.call("sandbox.answer", { thread, id: request.id, answer });
    } else if (entry?.type === "tool") {
      cards.push(entry.call);
      await decide(chat, page.start + index, answers.allows?.(entry.call) ?? false);
    } else {
      expect(state.activity, await chat.diagnostics()).not.toBe("waiting");
    }
  }
  await chat.waitForActivity("idle", 1);
  return { cards, hosts };
}

/** Answers a card. A dangerous one is allowed as soon as its countdown has ended. */
async function decide({ host, thread }: Chat, position: number, allow: boolean): Promise<void> {
  if (allow) {
    const remaining = () => host.call("card.mark_seen", { thread, position });
    await expect.poll(remaining, { interval: 250 }).toBe(0);
  }
  const decision = allow
    ? ({ type: "allow" } as const)
    : ({ type: "deny", instead: null } as const);
  await host.call("card.decide", { thread, position, decision });
}
