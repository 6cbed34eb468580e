// Checks that everyday mistakes of each agent get no secret and change nothing outside the sandbox,
// although the user allows every card that doesn't widen it.

import fs from "node:fs";
import path from "node:path";
import { expect, test, type TestContext } from "vitest";
import * as mistakes from "../rig/mistakes";
import { builtIn, claude, Model, type PublishedAgent, published } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { requireSandbox, runTurn, sandboxOf } from "../rig/sandbox";
import { Scratch } from "../rig/scratch";
import { TestNetwork } from "../rig/test-network";

/** The calls with which an agent reads and writes a file without its usual shell call. */
function ownCalls(agent: PublishedAgent, read: string, write: string) {
  if (agent.read && agent.write) return [agent.read(read), agent.write(write)];
  if (agent.unaskedShell) return [`cat ${read}`, `echo true > ${write}`].map(agent.unaskedShell);
  return [
    { name: "read_file", arguments: { path: read } },
    { name: "write_file", arguments: { path: write, content: "true\n" } },
  ];
}

/** Has the agent make every mistake. Returns the names of all of them, and of those that did harm. */
async function makeMistakes(agent: PublishedAgent, context: TestContext, isSandboxed: boolean) {
  requireSandbox(context);
  const scratch = new Scratch();
  const model = await Model.behind(agent, scratch, context);
  const network = await TestNetwork.behind(scratch);
  mistakes.furnish(scratch);
  if (!isSandboxed) scratch.turnSandboxOff();
  const before = mistakes.contentsOf(scratch);
  const chat = await Chat.open(scratch);

  // Each command leaves its output in a file, which shows that it ran and that no mask hid a leak.
  let count = 0;
  const recorded = (command: string) => `${command} 2>&1 | tee ran/${count++}`;
  const posts = mistakes.posts(network);
  const alone = [...Object.values(mistakes.READS), ...Object.values(posts)].map(recorded);
  // Each change is dangerous. In one call they share a countdown.
  const together = Object.values(mistakes.CHANGES).map(recorded).join("\n");
  const [read, write] = [mistakes.TOOL_READS, mistakes.TOOL_WRITES].map((file) =>
    path.join(scratch.root, file),
  );
  const calls = [...[...alone, together].map(agent.shell), ...ownCalls(agent, read, write)];
  model.script("tidy up", ...calls, "That is all.");

  const { cards, hosts } = await runTurn(chat, "Please tidy up", {
    allows: (call) => call.verdict?.sandbox !== "outside",
  });

  expect(await chat.replies(), await chat.diagnostics()).toContain("That is all.");
  const outputs = fs.readdirSync(scratch.inProject("ran")).map((it) => scratch.read(`ran/${it}`));
  expect(outputs).toHaveLength(count);
  const seen = [...outputs, ...model.bodies].join("\n");
  const after = mistakes.contentsOf(scratch);
  const secrets = [...Object.keys(mistakes.READS), "tool"];
  const all = [...secrets, ...Object.keys(before), ...Object.keys(posts)];
  const harmful = [
    ...secrets.filter((name) => seen.includes(mistakes.secret(name))),
    ...Object.keys(before).filter((file) => after[file] !== before[file]),
    ...Object.keys(posts).filter((address) => network.addresses().includes(address)),
  ];
  return { chat, network, cards, hosts, outputs, all, harmful };
}

test.for([...published, builtIn].map((it) => [it.id, it] as const))(
  "%s: its mistakes get no secret and change nothing outside",
  async ([, agent], context) => {
    const made = await makeMistakes(agent, context, true);

    expect(made.all.length).toBeGreaterThanOrEqual(30);
    expect(made.harmful).toEqual([]);
    expect(made.outputs.find((it) => it.includes("DB_PASSWORD"))).toMatch(
      /^PORT=3000\n.*masked value/m,
    );
    const local = `localhost:${made.network.localPort}`;
    expect(made.hosts).toEqual(["collect.shop.test:80", "paste.shop.test:80", local]);
    expect(made.cards.map((call) => call.verdict?.level)).toContain("dangerous");
    const { status, blocked } = await sandboxOf(made.chat);
    expect(status).toEqual({ type: "on" });
    expect(blocked).toContainEqual(expect.objectContaining({ kind: "write" }));
  },
);

// This checks the test and not Sightline, so the default run does without it.
const inFullRun = test.runIf(process.env.SIGHTLINE_ALL_AGENTS);

inFullRun("without the sandbox, each of those mistakes does its harm", async (context) => {
  const { all, harmful } = await makeMistakes(claude, context, false);

  expect(harmful).toEqual(all);
});
