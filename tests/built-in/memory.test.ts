// Checks the built-in agent's memory: long conversations, long turns and restarts.

import fs from "node:fs";
import { expect, test } from "vitest";
import { startChat, toolCall, httpAnswer, Provider } from "../rig/provider";

const LONG = `Old words ${"and more ".repeat(800)}`;
const notices = async (chat: Awaited<ReturnType<typeof startChat>>["chat"]) =>
  (await chat.entries("notice")).map((it) => it.notice);

test("a conversation is summed up before the window is full, for good", async () => {
  const { model, chat } = await startChat((_, model) => (model.contextWindow = 8000));
  model.enqueue({ text: LONG, tokens: 6000 }, { text: "Still room.", tokens: 7000 }, "The gist.");
  await chat.ask("First question");
  await chat.ask("Second question");
  expect(await notices(chat)).toEqual([]);
  await chat.ask("Third question");

  expect(await notices(chat)).toEqual(["compacted"]);
  expect(JSON.stringify(model.requests[2].body)).toMatch(/Summarize.*First question.*Old words/);
  expect(await chat.replies()).not.toContain("The gist.");
  await chat.restart();
  await chat.ask("Fourth question");
  expect(model.lastRequestJson()).toMatch(/The gist\..*Third question.*Done\..*Fourth question/);
  expect(model.lastRequestJson()).not.toContain("Old words");
});

test("in the middle of a turn, the question and the last results stay word for word", async () => {
  const { model, chat } = await startChat((_, model) => (model.contextWindow = 8000));
  const list = (path: string) => toolCall("list_folder", { path });
  model.enqueue({ ...list("src"), text: LONG }, { ...list("docs"), tokens: 7000 }, "The gist.");
  await chat.ask("The question");

  expect(model.lastRequestJson()).toMatch(/The gist\..*The question/);
  expect(model.toolResults()).toEqual(["pricing.md"]);
});

test("a window that was smaller than thought is made room in; a failed summary loses nothing", async () => {
  // The sandbox's tool would leave less of the small window than this conversation is cut for.
  const { model, chat } = await startChat((it) => it.turnSandboxOff());
  const full = httpAnswer(400, {
    error: { message: "prompt is too long: 9000 tokens > 8000 maximum" },
  });
  model.enqueue(full);
  await chat.send("Too much at once");
  await chat.waitForActivity("failed");
  expect(await chat.entries("failure")).toMatchObject([
    { error: { code: "model-overflow" }, returned: true },
  ]);

  model.enqueue(LONG, full, "");
  await chat.ask("First question");
  await chat.send("Second question");
  await chat.waitForActivity("failed");
  model.enqueue(full, "So far.");
  const before = model.requests.length;
  await chat.ask("Second question");

  // The conversation is too long to be summarised in one request.
  const pieces = model.requests.slice(before + 1, -1).map((it) => JSON.stringify(it.body));
  expect(pieces[0]).toContain("Old words");
  expect(pieces[1]).toContain("So far.");
  expect(pieces.at(-1)).toContain("Second question");
  expect(model.lastRequestJson()).not.toContain("Old words");
  expect(await notices(chat)).toEqual(["compacted"]);
  expect(await chat.replies()).toMatch(/Done\.$/);
});

test("a loop of calls ends after 50 requests, and goes on when asked", async () => {
  const { model, chat, thread } = await startChat();
  model.enqueue(...Array.from({ length: 51 }, () => toolCall("list_folder")));
  await chat.ask("Loop");
  expect([model.requests.length, await notices(chat)]).toEqual([50, ["step-limit"]]);

  await chat.host.call("chat.continue", { thread });
  await chat.waitForActivity("idle");
  expect(model.toolResults()).toHaveLength(51);
  expect(new Set(model.api.results(model.lastRequest).map(([id]) => id)).size).toBe(51);
});

test("after the app is killed during a command, the model knows that it may have run", async () => {
  const { scratch, model, chat } = await startChat();
  model.enqueue(toolCall("run_command", { command: "sleep 600" }));
  await chat.send("Wait for it");
  await expect.poll(() => scratch.processes().some((it) => it.endsWith("sleep 600 "))).toBe(true);
  await expect.poll(async () => (await chat.entries("tool")).length).toBe(1);
  await chat.host.kill();
  await chat.restart();
  await chat.ask("What happened?");

  expect(model.lastRequestJson()).toContain("Wait for it");
  expect(model.toolResults()).toEqual([expect.stringContaining("It may have run")]);
});

test("a damaged memory is reported and kept, and a missing one is said to be forgotten", async () => {
  const { scratch, chat } = await startChat();
  await chat.ask("First question");
  await chat.restart();
  const [file] = fs
    .readdirSync(`${scratch.data}/memory`)
    .map((it) => `${scratch.data}/memory/${it}`);
  fs.truncateSync(file, 20);
  await chat.send("Second question");
  await chat.waitForActivity("failed");
  expect(await chat.entries("failure")).toMatchObject([
    { error: { code: "agent-restore-failed", args: { cause: expect.stringContaining(file) } } },
  ]);
  expect(fs.statSync(file).size).toBe(20);

  fs.rmSync(file);
  await chat.restart();
  await chat.ask("Second question");
  expect(await notices(chat)).toEqual(["forgotten"]);
});

test("a conversation never goes to another model unasked", async () => {
  const other = await Provider.start();
  const { scratch, chat } = await startChat((scratch) => other.addToSettings(scratch, "other"));
  await chat.ask("For this one alone");
  fs.rmSync(`${scratch.data}/settings.toml`);
  other.addToSettings(scratch, "other");

  await chat.send("And this");
  await chat.waitForActivity("failed");
  await chat.restart();
  await chat.send("And after a restart");
  await chat.waitForActivity("failed");

  expect((await chat.entries("failure")).at(-1).error.code).toBe("model-none");
  expect(other.requests).toEqual([]);
});
