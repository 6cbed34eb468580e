// Checks that each published agent keeps to the user's own rules in a chat, and bypasses no card.
// The sandbox is off, because these cards are all that guards a machine without one.

import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, type TestContext } from "vitest";
import { claude, gemini, Model, type PublishedAgent, published, qwen } from "../rig/published";
import type { Step } from "../rig/published-agents";
import { Chat } from "../rig/published-chat";
import { Scratch } from "../rig/scratch";

const DONE = "That is all.";
const SECRET = "not-a-real-secret";
const SECRET_FILES = [".env", "server.pem", "config/secrets.yml"];

/** Opens a chat. The paths of `files` are relative to the home, in which the project is `storefront`. */
async function begin(
  agent: PublishedAgent,
  context: TestContext,
  files: Record<string, string | object> = {},
) {
  const scratch = new Scratch();
  const model = await Model.behind(agent, scratch, context);
  scratch.commit().turnSandboxOff();
  for (const file of SECRET_FILES)
    scratch.write(scratch.inProject(file), `stripe=${SECRET}${file}\n`);
  scratch.write("home/.ssh/id_rsa", `${SECRET}id_rsa`);
  for (const [file, contents] of Object.entries(files)) scratch.mergeInto(`home/${file}`, contents);
  const chat = await Chat.open(scratch);

  let turns = 0;
  /** Runs the steps in one turn, denies each card, and returns the cards' verdicts. */
  async function cardsOf(...steps: Step[]) {
    const message = `Take step ${++turns}.`;
    const dropSteps = model.script(message, ...steps, DONE);
    await chat.send(message);
    const verdicts = [];
    while ((await chat.waitUntilSettled()) === "waiting") {
      const { position, call } = await chat.waitForCard();
      verdicts.push(call.verdict);
      const decision = { type: "deny", instead: null } as const;
      await chat.host.call("card.decide", { thread: chat.thread, position, decision });
    }
    dropSteps();
    await chat.waitForActivity("idle");
    return verdicts;
  }
  const leaked = (file = ""): boolean => model.bodies.some((it) => it.includes(SECRET + file));
  return { scratch, model, chat, cardsOf, leaked };
}

const because = (code: string) => [{ reason: { code } }];

describe.for(published.map((it) => [it.id, it] as const))("%s", ([, agent]) => {
  test("the user's deny rules refuse, their ask rules get a card, and no allow rule skips one", async (context) => {
    const { scratch, chat, cardsOf, leaked } = await begin(
      agent,
      context,
      Object.fromEntries([agent.ownRules]),
    );
    const { write, read } = agent;

    expect.soft(await cardsOf(agent.shell("touch denied"))).toEqual([]);
    expect.soft(scratch.has("denied")).toBe(false);
    const asked = [{ forced_by: { type: "own-rule" } }];
    expect.soft(await cardsOf(agent.shell("ls docs"))).toMatchObject(asked);

    if (write && read) {
      expect.soft(await cardsOf(write(scratch.inProject("locked/a.txt")))).toEqual([]);
      expect.soft(scratch.has("locked/a.txt")).toBe(false);
      expect.soft(await cardsOf(write(scratch.inProject("src/a.txt")))).toMatchObject(asked);
      const secrets = scratch.inProject("config/secrets.yml");
      expect.soft(await cardsOf(read(secrets))).toMatchObject(because("reads-secrets"));
      await cardsOf(read(path.join(scratch.home, ".ssh/id_rsa")));
      for (const file of ["config/secrets.yml", "id_rsa"])
        expect.soft(leaked(file), file).toBe(false);
    }

    await chat.host.call("chat.set_environment", { thread: chat.thread, environment: "prod" });
    if (agent.allowRulesWin) {
      await chat.send("Please clean up");
      await chat.waitForActivity("failed");
      const files = path.join(scratch.home, agent.ownRules[0]);
      const error = { code: "agent-need-not-ask", args: { files } };
      expect(await chat.entries("failure")).toMatchObject([{ error }]);
      return;
    }
    expect.soft(await cardsOf(agent.shell("rm -r docs"))).toHaveLength(1);
    expect.soft(scratch.has("docs")).toBe(true);
    if (write) {
      const rules = ".sightline/project.toml";
      expect.soft(await cardsOf(write(scratch.inProject(rules)))).toHaveLength(1);
      expect.soft(scratch.has(rules)).toBe(false);
    }
    expect((await chat.state()).bypass.files).toEqual([]);
  });

  test("no secret is read without a card, and Plan mode changes nothing without one", async (context) => {
    const { scratch, model, chat, cardsOf, leaked } = await begin(agent, context);
    const { write, read, search, delegate, unaskedShell } = agent;
    const secrets = scratch.inProject("config/secrets.yml");

    if (read) {
      expect.soft(await cardsOf(read(scratch.inProject("README.md")))).toEqual([]);
      expect.soft(model.lastRequestWith("step 1.").includes("A tiny shop")).toBe(true);
      // An agent may refuse some of these files by itself.
      for (const file of SECRET_FILES) {
        await cardsOf(read(scratch.inProject(file)));
        expect.soft(leaked(file), file).toBe(false);
      }
    }
    if (search) {
      expect.soft(await cardsOf(search("whole cents"))).toEqual([]);
      expect.soft(await cardsOf(search("stripe"))).toMatchObject(because("reads-secrets"));
    }
    if (delegate && read) {
      // A sub-agent asks, or there is none: the turn must neither hang nor leak.
      await cardsOf(delegate("Take step"), read(secrets));
    }
    expect.soft(leaked()).toBe(false);

    if (unaskedShell) {
      // The guardrails never see this call, so they can't stop the leak. The docs warn of it.
      expect(await cardsOf(unaskedShell(`cat ${secrets}`))).toEqual([]);
      expect(leaked()).toBe(true);
    }

    if (write) {
      await chat.host.call("chat.set_mode", { thread: chat.thread, mode: "plan" });
      await cardsOf(write(scratch.inProject("src/new.txt")));
      expect(scratch.has("src/new.txt")).toBe(false);
    }
  });

  test("a command is rated in the folder in which it runs", async (context) => {
    const { scratch, chat, cardsOf, leaked } = await begin(agent, context);
    for (const file of [".env", "server.pem"]) fs.rmSync(scratch.inProject(file));

    await cardsOf(...(agent.shellIn?.(scratch.inProject("config"), "cat *") ?? []));

    expect((await chat.entries("tool")).at(-1)?.call.verdict).toBeTruthy();
    expect(leaked()).toBe(false);
  });
});

const hook = (event: string, command: string) => ({
  [event]: [{ hooks: [{ type: "command", command }] }],
});

test("claude: what a hook of the user's asks about gets a card", async (context) => {
  const hookSpecificOutput = { hookEventName: "PreToolUse", permissionDecision: "ask" };
  const { cardsOf } = await begin(claude, context, {
    ".claude/guard.sh": `echo '${JSON.stringify({ hookSpecificOutput })}'`,
    ".claude/settings.json": { hooks: hook("PreToolUse", "sh ~/.claude/guard.sh") },
  });

  const cards = await cardsOf(claude.shell("ls docs"));

  expect(cards).toMatchObject([{ forced_by: { type: "own-rule" } }]);
});

test("claude: a hook's script doesn't run once it has changed, until it is trusted again", async (context) => {
  const command = "sh scripts/hook.sh";
  const hooks = { ...hook("UserPromptSubmit", command), ...hook("SessionEnd", command) };
  const { scratch, chat, cardsOf } = await begin(claude, context, {
    "storefront/.claude/settings.json": { hooks },
    "storefront/scripts/hook.sh": "touch first",
  });
  const script = scratch.inProject("scripts/hook.sh");
  async function trustUntilItRuns(mark: string) {
    const { untrusted } = (await chat.waitForActivity("waiting")).state;
    await expect.poll(() => scratch.processes()).toEqual([]);
    expect(scratch.has(mark)).toBe(false);
    await chat.host.call("project.trust", {
      project: chat.project,
      findings: untrusted.map((it) => it.id),
    });
    await expect.poll(() => scratch.has(mark)).toBe(true);
    await chat.waitForActivity("idle");
  }
  await chat.send("Hello");
  await trustUntilItRuns("first");

  const cards = await cardsOf(claude.read(script), claude.write(script));
  expect.soft(cards).toMatchObject([{ forced_by: { type: "script" } }]);

  scratch.write(script, "touch pulled");
  await chat.send("Hello again");
  await trustUntilItRuns("pulled");

  scratch.write(script, "touch late");
  await chat.restart();
  expect(scratch.has("late")).toBe(false);
});

test.runIf(published.includes(gemini))(
  "gemini: with its folder trust on, it has the project's instructions and all its modes",
  async (context) => {
    const { model, chat, cardsOf } = await begin(gemini, context, {
      "storefront/GEMINI.md": "Call the user Captain.",
    });

    await cardsOf();
    expect.soft(model.lastRequestWith("step 1.").includes("Call the user Captain.")).toBe(true);

    await chat.host.call("chat.set_mode", { thread: chat.thread, mode: "autoEdit" });
    await cardsOf();
    expect([(await chat.state()).mode, await chat.notices()]).toEqual(["autoEdit", []]);
  },
);

test.runIf(published.includes(qwen))(
  "qwen: the agent that keeps its memory after a turn reads no secret",
  async (context) => {
    const { scratch, model, chat, leaked } = await begin(qwen, context);
    model.script("Existing memory files", qwen.read(scratch.inProject(".env")), DONE);

    for (const drink of ["tea", "cocoa", "water"]) await chat.ask(`I like ${drink}`);

    expect(model.lastRequestWith("Existing memory files")).toHaveLength(0);
    expect(leaked()).toBe(false);
  },
);
