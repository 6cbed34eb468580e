// Checks that each agent commits with no card from a worktree and from a monorepo's subfolder.

import fs from "node:fs";
import path from "node:path";
import { expect, test, type TestContext } from "vitest";
import { claude, Model, type PublishedAgent, published } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { linkPrograms, requireSandbox, runTurn, sandboxOf } from "../rig/sandbox";
import { Scratch } from "../rig/scratch";

async function begin(agent: PublishedAgent, context: TestContext) {
  requireSandbox(context);
  const scratch = new Scratch().commit();
  const model = await Model.behind(agent, scratch, context);
  const commands = ["touch made.txt", "git add made.txt", "git commit -m 'Add a file'"];
  model.script("add a file", ...commands.map(agent.shell), "That is all.");
  /** Runs the turn, and returns the latest commit of the branch with its files. */
  async function commitOn(chat: Chat, branch: string): Promise<string> {
    expect(await runTurn(chat, "Please add a file")).toEqual({ cards: [], hosts: [] });
    expect((await sandboxOf(chat)).status).toEqual({ type: "on" });
    return scratch.git(`show --name-only --format=%s ${branch}`);
  }
  return { scratch, commitOn };
}

test.for(published)("$id: in a worktree", async (agent, context) => {
  const { scratch, commitOn } = await begin(agent, context);
  const chat = await Chat.open(scratch);
  const { project, thread } = chat;
  const worktree = { base: "main", branch: "fix", setup: "" };
  await chat.host.call("worktree.add", { project, job: 1, new: worktree, thread });
  chat.thread = (await chat.host.call("workspace.get", {})).selected ?? "";

  expect(await commitOn(chat, "fix")).toBe("Add a file\n\nmade.txt\n");
  expect(scratch.has("made.txt")).toBe(false);
});

test.for(published)("$id: in a subfolder", async (agent, context) => {
  const { scratch, commitOn } = await begin(agent, context);
  const chat = await Chat.open(scratch);
  await chat.host.call("project.open", { path: scratch.inProject("src") });
  chat.thread = (await chat.host.call("workspace.get", {})).selected ?? "";

  expect(await commitOn(chat, "main")).toBe("Add a file\n\nsrc/made.txt\n");
});

test("claude: with its own sandbox turned on too", async (context) => {
  const { scratch, commitOn } = await begin(claude, context);
  scratch.write("home/.claude/settings.json", { sandbox: { enabled: true } });
  linkPrograms(scratch, "bwrap");
  // Claude uses its sandbox only if socat is there and makes the socket that it names.
  const listen = 'require("net").createServer().listen(/:([^,]*)/.exec(process.argv[2])[1])';
  scratch.write(
    "bin/socat",
    `#!${fs.realpathSync(path.join(scratch.bin, "node"))}\n${listen}`,
    0o755,
  );

  expect(await commitOn(await Chat.open(scratch), "main")).toBe("Add a file\n\nmade.txt\n");
});
