// Checks who is credited with a change, and work between turns, with the published agents' real reports.

import fs from "node:fs";
import path from "node:path";
import { expect, test, type TestContext } from "vitest";
import { builtIn, claude, Model, type PublishedAgent, published } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { Scratch } from "../rig/scratch";

const DONE = "That is all.";

async function begin(agent: PublishedAgent, context: TestContext) {
  const scratch = new Scratch();
  const model = await Model.behind(agent, scratch, context);
  // These tests act while a command's card waits, and after an edit that had none.
  scratch.turnSandboxOff();
  const prices = scratch.write(scratch.inProject("prices.txt"), "tea 2\ncake 3\n");
  return { scratch, model, prices, chat: await Chat.open(scratch) };
}

/** Undoes the latest turn for the files that are ticked by default, and returns the preview's rows. */
async function undo({ host, project, thread }: Chat) {
  const records = (await host.call("change.list_records", { thread })).slice(-1).map((it) => it.id);
  const { files } = await host.call("undo.plan", { project, records });
  const picks = files
    .filter((it) => it.ticked)
    .map(({ file, version }) => ({ path: file.path, version, way: "keep-later" as const }));
  await host.call("undo.apply", { project, thread, records, picks });
  return files.map(({ file, ticked }) => [file.path, file.origin, ticked]);
}

test.for([...published, builtIn].map((it) => [it.id, it] as const))(
  "%s: its edit and its command are undone, and a save while its card waited is kept",
  async ([, agent], context) => {
    const { scratch, model, prices, chat } = await begin(agent, context);
    const edit = agent.edit(prices, "cake 3", "cake 4");
    model.script("do both", ...edit, agent.shell("touch made.txt"), DONE);

    await chat.send("Please do both");
    await chat.waitForCard();
    scratch.write(scratch.inProject("mine.txt"), "mine\n");
    scratch.write(prices, `${scratch.read("prices.txt")}jam 5\n`);
    await chat.decide(true);

    expect(await undo(chat)).toEqual([
      ["made.txt", "unreported", true],
      ["mine.txt", "unexplained", false],
      ["prices.txt", "reported", true],
    ]);
    expect(scratch.read("prices.txt")).toBe("tea 2\ncake 3\njam 5\n");
    expect([scratch.has("made.txt"), scratch.has("mine.txt")]).toEqual([false, true]);
  },
);

test("claude: what it does after a background command is a turn", async (context) => {
  const { scratch, model, prices, chat } = await begin(claude, context);
  const command = `until ls ${scratch.inProject("docs/go")}; do sleep 0.1; done`;
  const background = { name: "Bash", arguments: { command, run_in_background: true } };
  model.script("wait for it", background, "I will wait.");
  await chat.send("Please wait for it");
  if ((await chat.waitUntilSettled()) === "waiting") await chat.decide(true);

  const edit = claude.edit(prices, "cake 3", "cake 4");
  model.script("task-notification", ...edit, claude.shell("touch made.txt"), DONE);
  scratch.write(scratch.inProject("docs/go"), "");
  await expect.poll(async () => (await chat.state()).activity).toBe("waiting");
  expect((await chat.waitForCard()).call.command).toBe("touch made.txt");
  expect(await chat.decide(true)).toBe("done");

  expect(await chat.notices()).toEqual([{ type: "notice", notice: "unprompted" }]);
  expect(await undo(chat)).toEqual([
    ["docs/go", "between", false],
    ["made.txt", "unreported", true],
    ["prices.txt", "reported", true],
  ]);
  expect(scratch.read("prices.txt")).toBe("tea 2\ncake 3\n");
});

test("claude: a background sub-agent keeps the chat working, and Stop ends it", async (context) => {
  const { model, chat } = await begin(claude, context);
  const job = { description: "Tell", prompt: "Tell a long story", run_in_background: true };
  model.streamEndlessly("long story", "And so on.\n");
  model.script("hand it over", { name: "Agent", arguments: job }, "It is under way.");

  await chat.send("Please hand it over");
  await expect.poll(chat.replies).toContain("It is under way.");
  await expect.poll(() => model.lastRequestWith("long story")).not.toBe("");
  expect((await chat.state()).activity).toBe("working");
  await chat.host.call("chat.stop", { thread: chat.thread });

  await chat.waitForActivity("idle");
  await expect.poll(() => model.streams).toBe(0);
  expect(await chat.entries("failure")).toEqual([]);
});

/** A model for Codex's catalogue. Codex offers the tool for a non-blocking question only if this names it. */
const ASKING_MODEL = {
  slug: "mock",
  display_name: "Mock",
  base_instructions: "Help.",
  supported_reasoning_levels: [],
  shell_type: "unified_exec",
  visibility: "list",
  supported_in_api: true,
  priority: 1,
  support_verbosity: false,
  truncation_policy: { mode: "bytes", limit: 10_000 },
  experimental_supported_tools: ["request_user_input_async"],
};

test.for(published.filter((it) => it.id === "codex"))(
  "codex: a question that it doesn't wait for stays open, and the answer begins a turn",
  async (codex, context) => {
    const scratch = new Scratch();
    const model = await Model.behind(codex, scratch, context);
    scratch.turnSandboxOff();
    const catalogue = scratch.write("models.json", { models: [ASKING_MODEL] });
    const settings = path.join(scratch.home, ".codex/config.toml");
    scratch.write(settings, `model_catalog_json = "${catalogue}"\n${fs.readFileSync(settings)}`);
    const chat = await Chat.open(scratch);
    // The request for a title quotes the first message, and would take a step that is meant for the chat.
    await chat.ask("Hello");
    const questions = [{ title: "Which drink?", options: ["Tea", "Cocoa"] }];
    model.script("ask me", { name: "request_user_input_async", arguments: { questions } }, DONE);
    await chat.send("Please ask me");
    await expect
      .poll(() => chat.host.call("change.list_records", { thread: chat.thread }))
      .toHaveLength(2);

    model.script("ask me", codex.shell("touch cocoa.txt"), "Here it is.");
    const { position, fields } = await chat.waitForQuestion();
    const answers = { [fields[0].id]: ["Cocoa"] };
    await chat.host.call("card.answer_question", { thread: chat.thread, position, answers });

    await expect.poll(async () => (await chat.state()).activity).toBe("waiting");
    await chat.decide(true);
    expect(await undo(chat)).toEqual([["cocoa.txt", "unreported", true]]);
  },
);
