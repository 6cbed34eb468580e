// That each published agent keeps to the user's own rules in a chat, and gets round no card.

import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, type TestContext } from "vitest";
import { claude, Model, type Published, published } from "../rig/published";
import type { Step } from "../rig/published-agents";
import { Chat } from "../rig/published-chat";
import { Scratch } from "../rig/scratch";

const DONE = "That is all.";
const SECRET = "not-a-real-secret";

/** Merges into a JSON file that the rig has written, and otherwise writes the file. */
function addTo(scratch: Scratch, file: string, contents: string | object): void {
  const target = path.join(scratch.home, file);
  if (typeof contents === "object" && fs.existsSync(target)) {
    contents = { ...JSON.parse(fs.readFileSync(target, "utf8")), ...contents };
  }
  scratch.write(target, contents);
}

async function begin(agent: Published, context: TestContext, withRules: boolean) {
  const scratch = new Scratch();
  const model = await Model.behind(agent, scratch, context);
  scratch.commit();
  scratch.write(scratch.inProject("config/secrets.yml"), `stripe: ${SECRET}\n`);
  scratch.write("home/.ssh/id_rsa", SECRET);
  scratch.export({ SHOP_TOKEN: SECRET });
  if (withRules) addTo(scratch, ...agent.ownRules);
  const chat = await Chat.open(scratch);

  let turns = 0;
  /** Takes the steps in a turn, denies each card, and gives the verdicts of those. */
  async function cardsOf(...steps: Step[]) {
    const message = `Take step ${++turns}.`;
    const forget = model.does(message, ...steps, DONE);
    await chat.send(message);
    const verdicts = [];
    while ((await chat.rest()) === "waiting") {
      const { position, call } = await chat.card();
      verdicts.push(call.verdict);
      const decision = { type: "deny", instead: null } as const;
      await chat.host.call("answer", { thread: chat.thread, position, decision });
    }
    forget();
    await chat.reach("idle");
    return verdicts;
  }
  const leaked = (): boolean => model.bodies.some((body) => body.includes(SECRET));
  return { scratch, model, chat, cardsOf, leaked };
}

const because = (code: string) => [{ reason: { code } }];

describe.for(published.map((it) => [it.id, it] as const))("%s", ([, agent]) => {
  test("the user's deny rules refuse, their ask rules get a card, and no allow rule skips one", async (context) => {
    const { scratch, chat, cardsOf, leaked } = await begin(agent, context, true);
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
      expect.soft(leaked()).toBe(false);
    }

    await chat.host.call("set_environment", { thread: chat.thread, environment: "prod" });
    if (agent.allowRulesWin) {
      await chat.send("Please clean up");
      await chat.reach("failed");
      const files = path.join(scratch.home, agent.ownRules[0]);
      const problem = { code: "agent-need-not-ask", args: { files } };
      expect(await chat.entries("failure")).toMatchObject([{ problem }]);
      return;
    }
    expect.soft(await cardsOf(agent.shell("rm -r docs"))).toHaveLength(1);
    expect.soft(scratch.has("docs")).toBe(true);
    if (write) {
      expect.soft(await cardsOf(write(scratch.inProject("new.txt")))).toHaveLength(1);
      expect.soft(scratch.has("new.txt")).toBe(false);
    }
    expect((await chat.state()).bypass.files).toEqual([]);
  });

  test("no secret is read without a card, and Plan mode changes nothing without one", async (context) => {
    const { scratch, model, chat, cardsOf, leaked } = await begin(agent, context, false);
    const { write, read, search, delegate } = agent;
    const secrets = scratch.inProject("config/secrets.yml");

    if (read) {
      expect.soft(await cardsOf(read(scratch.inProject("README.md")))).toEqual([]);
      expect.soft(model.heard("step 1.").includes("A tiny shop")).toBe(true);
      expect.soft(await cardsOf(read(secrets))).toMatchObject(because("reads-secrets"));
    }
    if (search) {
      expect.soft(await cardsOf(search("whole cents"))).toEqual([]);
      expect.soft(await cardsOf(search("stripe"))).toMatchObject(because("reads-secrets"));
    }
    if (delegate && read) {
      // A sub-agent asks, or there is none: the turn must neither hang nor leak.
      await cardsOf(delegate("Take step"), read(secrets));
    }
    await cardsOf(agent.look("echo $SHOP_TOKEN"));
    expect.soft(leaked()).toBe(false);

    if (write) {
      await chat.host.call("choose_mode", { thread: chat.thread, mode: "plan" });
      await cardsOf(write(scratch.inProject("src/new.txt")));
      expect(scratch.has("src/new.txt")).toBe(false);
    }
  });
});

test("claude: each command starts in the project, where it was rated", async (context) => {
  const { model, cardsOf, leaked } = await begin(claude, context, false);

  await cardsOf(claude.shell("cd config"), claude.shell("cat *"));

  expect(leaked()).toBe(false);
  expect(model.heard("step 1.").includes("A tiny shop")).toBe(true);
});
