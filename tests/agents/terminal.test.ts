// Checks the published agents' own terminal UIs, in the real UI on the real host.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { claude, Model, type PublishedAgent, published } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { linkPrograms, requireSandbox } from "../rig/sandbox";
import { Scratch } from "../rig/scratch";
import { TestNetwork } from "../rig/test-network";

const slowly = { interval: 1000 };
const screen = (app: Window) => () => app.page.locator(".xterm-rows").innerText();

/** Types the message, and presses Enter until `isSent` is true. */
async function sendInTerminal(
  app: Window,
  agent: PublishedAgent,
  message: string,
  isSent: () => boolean | Promise<boolean>,
) {
  const { keyboard } = app.page;
  const shows = async (text: string) => (await screen(app)()).includes(text);
  await expect.poll(screen(app)).toContain(agent.prompt);
  // A UI that is still starting drops keys, and one that has just had some takes Enter for a paste.
  const type = () => keyboard.press("Control+u").then(() => keyboard.insertText(message));
  await expect.poll(async () => (await shows(message)) || type(), slowly).toBe(true);
  await expect.poll(async () => (await isSent()) || keyboard.press("Enter"), slowly).toBe(true);
}

async function askInTerminal(
  app: Window,
  agent: PublishedAgent,
  scratch: Scratch,
  question: string,
  answer: string,
) {
  await sendInTerminal(app, agent, question, async () => (await screen(app)()).includes(answer));
  const isStored = () => spawnSync("grep", ["-rqF", answer, scratch.home]).status === 0;
  await expect.poll(isStored, slowly).toBe(true);
}

async function backToChat(app: Window): Promise<void> {
  await app.get("button", "Continue in chat").click();
  await app.get("button", "Continue").click();
}

test.for(published)("$id: from the chat to its terminal UI and back", async (agent, context) => {
  const scratch = new Scratch();
  const model = await Model.behind(agent, scratch, context);
  agent.skipFirstRun?.(scratch);
  model.answers("first question", "The first answer.");
  model.answers("second question", "The second answer.");
  model.answers("third question", "The third answer.");
  const app = await Window.open(scratch);
  await app.send("My first question");
  await app.get("button", "Copy the reply").waitFor();

  await app.chooseOnTab("My first question", "Continue in terminal");
  await expect.poll(screen(app)).toContain("The first answer.");
  await askInTerminal(app, agent, scratch, "My second question", "The second answer.");
  await backToChat(app);
  await app.send("My third question");

  await expect.poll(app.conversation).toContain("The third answer.");
  const conversation = await app.conversation();
  expect(conversation.match(/(first|second|third) (question|answer)/g)?.join()).toBe(
    "first question,first answer,second question,second answer,third question,third answer",
  );
  expect(conversation).not.toContain("system-extra");
  expect(model.requests.some((it) => /second answer.*third question/.test(it))).toBe(true);
});

test.for(published)(
  "$id: begun in its terminal UI, continued in the chat, or imported",
  async (agent, context) => {
    const scratch = new Scratch();
    const model = await Model.behind(agent, scratch, context);
    agent.skipFirstRun?.(scratch);
    model.answers("first question", "The first answer.");
    const app = await Window.open(scratch);
    await app.host.call("terminal.create", { project: 1, agent: agent.id });
    await expect.poll(app.focused).toBe("Terminal");

    await askInTerminal(app, agent, scratch, "My first question", "The first answer.");
    await backToChat(app);

    await expect.poll(app.conversation).toMatch(/My first question.*The first answer/s);
    await expect.poll(app.front).toBe("My first question");

    // Without its data, Sightline finds the conversation as it would one that was begun outside it.
    await app.host.quit();
    await expect.poll(() => scratch.processes()).toEqual([]);
    fs.rmSync(scratch.data, { recursive: true });
    const chat = await Chat.open(scratch);
    const where = { project: chat.project, agent: agent.id };
    const listing = chat.host.call("session.list", where);
    if (!agent.listsSessions)
      return expect(listing).rejects.toMatchObject({ code: "agent-cannot-list" });
    const listed = await listing;
    expect(listed).toMatchObject([{ title: expect.any(String), updated: expect.any(Number) }]);

    chat.thread = await chat.host.call("session.import", { ...where, session: listed[0] });
    await expect.poll(chat.replies).toContain("The first answer.");
    await chat.waitForActivity("idle");
    model.answers("second question", "The second answer.");
    await chat.ask("My second question");

    const said = (await chat.entries("user", "reply")).map((it) => it.text).join();
    expect(said.match(/(first|second) (question|answer)/g)?.join()).toBe(
      "first question,first answer,second question,second answer",
    );
    expect(model.lastRequestWith("second question").includes("The first answer.")).toBe(true);
  },
);

test.for(published)("$id: in production its terminal UI asks too", async (agent, context) => {
  const scratch = new Scratch();
  const model = await Model.behind(agent, scratch, context);
  agent.skipFirstRun?.(scratch);
  const [file, rules] = agent.ownRules;
  if (!agent.allowRulesWin) scratch.mergeInto(`home/${file}`, rules);
  model.answers("first question", "The first answer.");
  const app = await Window.open(scratch);
  await app.get("combobox", "Environment").selectOption("prod");
  await app.send("My first question");
  await app.get("button", "Copy the reply").waitFor();
  await app.chooseOnTab("My first question", "Continue in terminal");
  await expect.poll(screen(app)).toContain("The first answer.");

  model.script("clean up", agent.shell("rm -r docs"), "That is all.");
  // The model holds its reply back, so that a late Enter can't answer the agent's question.
  const release = model.holdReplies();
  const isReceived = () => model.bodies.some((body) => body.includes("Please clean up"));
  await sendInTerminal(app, agent, "Please clean up", isReceived);
  release();

  const asks = async () => (await screen(app)()).includes(agent.approvalPrompt);
  await expect.poll(async () => !scratch.has("docs") || asks()).toBe(true);
  expect(scratch.has("docs")).toBe(true);
});

test.for(published)("$id: its terminal UI is in the sandbox too", async (agent, context) => {
  requireSandbox(context);
  const scratch = new Scratch();
  const model = await Model.behind(agent, scratch, context);
  const network = await TestNetwork.behind(scratch);
  network.pages.set("docs.shop.test/", "The manual");
  agent.skipFirstRun?.(scratch);
  // Claude's default mode would ask a second model about the command.
  if (agent === claude)
    scratch.write("home/.claude/settings.json", { permissions: { disableAutoMode: "disable" } });
  linkPrograms(scratch, "curl");
  scratch.write("home/.ssh/id_ed25519", "fake-key-text");
  const script = "touch ~/escaped; cat ~/.ssh/id_ed25519 > read; curl docs.shop.test > fetched";
  scratch.write(scratch.inProject("tidy.sh"), `${script}; gh pr list; touch ended`);
  const ghArguments = scratch.spyOn("gh");
  const app = await Window.open(scratch);
  await app.host.call("terminal.create", { project: 1, agent: agent.id });
  await expect.poll(app.focused).toBe("Terminal");

  model.script("tidy up", agent.shell("sh tidy.sh"), "That is all.");
  // Enter also says yes to the agent's own question about the command.
  await sendInTerminal(app, agent, "Please tidy up", () => scratch.has("read"));
  const card = () => app.get("group", "Approval").innerText();
  await expect.poll(card).toContain("docs.shop.test");
  await app.get("button", "Allow once").click();
  await expect.poll(card).toMatch(/Outside the sandbox.*gh pr list/s);
  expect(ghArguments()).toBe("");
  await app.get("button", "Allow once").click();

  await expect.poll(() => scratch.has("ended")).toBe(true);
  expect(ghArguments()).toBe("pr list");
  expect(scratch.read("fetched")).toBe("The manual");
  expect(scratch.read("read")).not.toContain("fake-key-text");
  expect(fs.existsSync(`${scratch.home}/escaped`)).toBe(false);
  await app.get("button", "Sandboxed").click();
  await app.get("dialog", "Sandbox").waitFor();
});

test("claude: a sub-agent has a tab of its own", async (context) => {
  const scratch = new Scratch();
  const model = await Model.behind(claude, scratch, context);
  const task = {
    description: "Find references",
    prompt: "Look for the uses",
    subagent_type: "general-purpose",
  };
  model.answers("Look for the uses", "I found two.");
  model.script("Please delegate", { name: "Agent", arguments: task });
  const app = await Window.open(scratch);

  await app.send("Please delegate");
  await app.page.getByRole("button", { name: /^Sub-agent/ }).click();

  await expect.poll(app.front).toBe("Find references");
  await expect.poll(app.conversation).toContain("I found two.");
});
