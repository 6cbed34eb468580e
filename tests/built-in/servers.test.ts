// Checks the built-in agent with MCP servers as real processes: risk, affinity, retries and timeouts.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { startChat, toolCall, DASHBOARDS, withDashboards } from "../rig/provider";
import type { Chat } from "../rig/published-chat";
import { SANDBOX_TOOLS } from "../rig/sandbox";
import { checkout, type Scratch } from "../rig/scratch";
import { startRemote } from "../rig/shims";

const FILE_TOOLS = ["read_file", "list_folder", "find_files", "search_files"];
const logOf = (scratch: Scratch) => scratch.read("superset.log").trim().split("\n");
const withToolSettings = (lines: string) => (scratch: Scratch) => {
  withDashboards(scratch);
  scratch.addSettings(`[tools]\n${lines}\n`);
};

/** Waits for a call to time out, and returns a function that retries or cancels it. */
async function waitForTimeout(chat: Chat) {
  const find = async () =>
    (await chat.view()).page.entries.findIndex(
      (it) => it.type === "tool" && it.call.state === "stalled",
    );
  await expect.poll(find).not.toBe(-1);
  const position = await find();
  return (retry: boolean) =>
    chat.host.call("card.decide", {
      thread: chat.thread,
      position,
      decision: retry ? { type: "allow" } : { type: "deny", instead: null },
    });
}

function raiseTimeout(scratch: Scratch): void {
  const file = `${scratch.data}/settings.toml`;
  scratch.write(file, fs.readFileSync(file, "utf8").replace("seconds = 1", "seconds = 600"));
}

test("stdio and HTTP, with paged lists; a broken server stops no other", async () => {
  const { scratch, model, chat } = await startChat(async (scratch) => {
    const remote = spawn(process.execPath, [DASHBOARDS, `${scratch.root}/remote.log`, "--http"]);
    onTestFinished(() => {
      remote.kill();
    });
    const [url] = await once(createInterface(remote.stdout), "line");
    withDashboards(scratch);
    scratch.write("bin/broken", '#!/bin/sh\necho "no database at $TOKEN" >&2\n', 0o755);
    scratch.addSettings(
      `[mcp.web]\nurl = "${url}"\n[mcp.broken]\ncommand = "broken"\nenv = { TOKEN = "fake-token" }\n`,
    );
  });
  model.enqueue({
    calls: [
      ["web__search_dashboards", { say: " afar", progress: "Half" }],
      ["superset__search_dashboards", { say: " here" }],
    ],
  });
  await chat.ask("Search");
  await chat.ask("Again");

  expect(model.offeredTools()).toHaveLength(24 + SANDBOX_TOOLS);
  expect(model.toolResults()).toEqual([
    "search_dashboards worked afar",
    "search_dashboards worked here",
  ]);
  expect(await chat.entries("warning")).toMatchObject([
    {
      error: {
        args: { text: expect.stringMatching(/“broken”.*no database at \[masked value\]/) },
      },
    },
  ]);
  expect(await chat.host.call("mcp.check", {})).toMatchObject([
    { name: "broken", tools: [], error: "no database at [masked value]" },
    { name: "superset", tools: { length: 5 }, error: null },
    { name: "web", tools: { length: 5 }, error: null },
  ]);
  await chat.host.call("tab.close", { thread: chat.thread });
  await expect.poll(() => scratch.processes()).toEqual([]);
});

test("annotations inform the risk, and the arguments and the project's rules still count", async () => {
  const { scratch, model, chat, tools } = await startChat(withDashboards);
  const rule = '[[rules]]\nmatch = "superset/describe_dataset"\nrisk = "guarded"\n';
  scratch.write(scratch.inProject(".sightline/project.toml"), rule);
  model.enqueue(toolCall("search_dashboards"));
  await chat.ask("Go");
  for (const step of [
    toolCall("deploy_dashboard"),
    toolCall("archive_dashboard"),
    toolCall("describe_dataset"),
    toolCall("search_dashboards", { sql: "DROP TABLE sales" }),
  ]) {
    model.enqueue(step);
    await chat.send("Go");
    await chat.decide(false);
  }

  const levels = (await tools()).map((it) => it.verdict?.level);
  expect(levels).toEqual(["safe", "guarded", "dangerous", "guarded", "dangerous"]);
  expect(logOf(scratch)).toEqual(["search_dashboards"]);
});

test("affinity follows the chat's object, with the example project file", async () => {
  const { scratch, model, chat, thread, tools } = await startChat(withDashboards);
  const example = fs.readFileSync(`${checkout}/docs/examples/project.toml`, "utf8");
  const more = '[affinity]\nlocked = []\nodd = [" Superset / Deploy_Dashboard ", "other/plan"]\n';
  scratch.write(
    scratch.inProject(".sightline/project.toml"),
    example.replace("[affinity]\n", more),
  );
  async function offeredFor(objectType: string) {
    await chat.host.call("chat.set_context", { thread, parts: { objectType } });
    await chat.ask("Go");
    const panel = (await chat.host.call("chat.tools", { thread })).tools;
    expect(panel).toHaveLength(19 + SANDBOX_TOOLS);
    const active = panel.filter((it) => it.active).map((it) => it.name.split("/").at(-1));
    expect(active).toEqual(model.offeredTools());
    return model.offeredTools().filter((it) => it !== "show_capabilities");
  }

  expect(await offeredFor("")).toHaveLength(18 + SANDBOX_TOOLS);
  expect(await offeredFor("chart")).toHaveLength(18 + SANDBOX_TOOLS);
  expect(await offeredFor("locked")).toEqual([]);
  expect(await offeredFor("odd")).toEqual(["deploy_dashboard"]);
  expect((await chat.host.call("chat.tools", { thread })).unknown).toEqual(["other/plan"]);
  expect(await offeredFor("dataset")).toEqual([
    ...FILE_TOOLS,
    "describe_dataset",
    "refresh_dataset",
  ]);
  expect(await offeredFor("migration")).toContain("run_command");

  model.enqueue(
    toolCall("describe_dataset"),
    toolCall("search_dashboards"),
    toolCall("show_capabilities"),
  );
  expect(await offeredFor("Dashboard")).toEqual([
    ...FILE_TOOLS,
    "search_dashboards",
    "deploy_dashboard",
  ]);
  expect(model.toolResults()).toEqual([
    'Error: describe_dataset was refused: it is not active for the object type "dashboard".',
    "search_dashboards worked",
    expect.stringMatching(/- run_command \(not active .*- search_dashboards \(active for/s),
  ]);
  expect((await tools()).map((it) => it.state)).toEqual(["failed", "done", "done"]);
  expect(logOf(scratch)).toEqual(["search_dashboards"]);
});

test("only a passing failure of a read-only or idempotent tool is tried again", async () => {
  const { scratch, model, chat, tools, project } = await startChat(withDashboards);
  await chat.host.call("guard.set_mode", { project, mode: "only-dangerous" });
  const outcome = async (name: string, args: object) => {
    scratch.write(scratch.inProject("superset.log"), "");
    model.enqueue(toolCall(name, args));
    await chat.ask("Go");
    const call = (await tools()).at(-1);
    return [call?.state, call?.attempt, logOf(scratch).length];
  };

  expect(await outcome("search_dashboards", { fails: 1 })).toEqual(["done", [2, 3], 2]);
  expect(await outcome("refresh_dataset", { fails: 9 })).toEqual(["failed", [3, 3], 3]);
  expect(await outcome("search_dashboards", { crashes: 1 })).toEqual(["done", [2, 3], 2]);
  const lasting = { fails: 1, error: "No dashboard 15031" };
  expect(await outcome("search_dashboards", lasting)).toEqual(["failed", null, 1]);
  expect(await outcome("deploy_dashboard", { fails: 1 })).toEqual(["failed", null, 1]);
  expect(await outcome("deploy_dashboard", { crashes: 1 })).toEqual(["failed", null, 1]);
  scratch.addSettings("[tools]\nmax_attempts = 1\n");
  expect(await outcome("search_dashboards", { fails: 1 })).toEqual(["failed", null, 1]);
});

test("two calls of one tool keep their own states, and Stop cancels at the server", async () => {
  const { scratch, model, chat, tools, thread } = await startChat(withDashboards);
  model.enqueue({
    calls: [
      ["search_dashboards", { hangs: 9, progress: "Page 1" }],
      ["search_dashboards", {}],
    ],
  });
  await chat.send("Go");
  const states = async () => (await tools()).map((it) => `${it.state}: ${it.output}`).sort();
  await expect.poll(states).toEqual(["done: search_dashboards worked", "running: Page 1"]);

  await chat.host.call("chat.stop", { thread });
  await chat.waitForActivity("idle");
  expect(await states()).toEqual(["cancelled: Page 1", "done: search_dashboards worked"]);
  await expect.poll(() => logOf(scratch)).toContain("cancelled");
});

test("a silent call times out, and Retry passes the guardrails again", async () => {
  const { scratch, model, chat, tools, thread } = await startChat(
    withToolSettings("timeout_seconds = 1"),
  );
  model.enqueue(toolCall("deploy_dashboard", { hangs: 1 }));
  await chat.send("Go");
  const { position } = await chat.waitForCard();
  await chat.host.call("card.decide", { thread, position, decision: { type: "allow" } });
  const answer = await waitForTimeout(chat);
  await expect.poll(() => logOf(scratch)).toEqual(["deploy_dashboard", "cancelled"]);
  expect(await chat.host.call("card.list_waiting", {})).toHaveLength(1);

  raiseTimeout(scratch);
  await answer(true);
  expect(await chat.decide(true)).toBe("done");
  expect(await tools()).toMatchObject([
    { state: "timed-out", timed_out: 1 },
    { state: "done", timed_out: null },
  ]);
  expect(model.toolResults()).toEqual(["deploy_dashboard worked"]);
});

test("a card may wait for longer than the limit, and Cancel lets the turn go on", async () => {
  const { scratch, model, chat, tools } = await startChat(withToolSettings("timeout_seconds = 1"));
  scratch.write(scratch.inProject(".env"), "A=1");
  model.enqueue({
    calls: [
      ["read_file", { path: ".env" }],
      ["search_dashboards", { hangs: 9 }],
    ],
  });
  await chat.send("Go");
  await chat.waitForCard();
  const answer = await waitForTimeout(chat);
  raiseTimeout(scratch);
  await answer(false);

  expect(await chat.decide(true)).toBe("done");
  expect((await tools()).map((it) => it.state).sort()).toEqual(["cancelled", "done"]);
  expect(model.toolResults()).toEqual([
    "1\tA=1\n",
    expect.stringContaining("after 1 s without output"),
  ]);
  expect(logOf(scratch).filter((it) => it !== "cancelled")).toHaveLength(1);
});

test("a silent command's tree is ended, also in a sub-agent, and Stop closes the card", async () => {
  const { scratch, model, chat, tools, thread } = await startChat((scratch) =>
    scratch.addSettings("[tools]\ntimeout_seconds = 1\n"),
  );
  model.enqueue(
    toolCall("subagent", { title: "Wait", prompt: "Wait" }),
    toolCall("run_command", { command: "sleep 600" }),
  );
  await chat.send("Go");
  await waitForTimeout(chat);
  await expect.poll(() => scratch.processes()).toEqual([]);

  await chat.host.call("chat.stop", { thread });
  await chat.waitForActivity("idle");
  expect((await tools()).map((it) => it.state)).toEqual(["cancelled", "cancelled"]);
  expect(await chat.host.call("card.list_waiting", {})).toEqual([]);
});

test("a key in a server's address stays out of its error", async () => {
  const { chat } = await startChat((scratch, model) => {
    scratch.addSettings(`[mcp.far]\nurl = "${model.url}/mcp?api_key=hush-hush"\n`);
    model.enqueue((response) => response.destroy());
  });
  await chat.ask("Go");

  const warnings = JSON.stringify(await chat.entries("warning"));
  expect(warnings).toContain("connection closed");
  expect(warnings).not.toMatch(/hush|\/mcp|rmcp::/);
});

test("a server without a handshake gives instructions, asks the user, and adds a tool", async () => {
  const remote = await startRemote([`${checkout}/tests/rig/stateless-server.mjs`]);
  const { scratch, model, chat, thread, project } = await startChat((scratch) =>
    scratch.addSettings(`[mcp.door]\nurl = "${remote.url}"\n`),
  );
  await chat.host.call("guard.set_mode", { project, mode: "only-dangerous" });
  model.enqueue(toolCall("greet"));
  await chat.send("Go");
  const { position, message } = await chat.waitForQuestion();
  expect(message).toBe("door: Who is there?");
  await chat.host.call("card.answer_question", { thread, position, answers: { name: ["Ada"] } });
  await chat.waitForActivity("idle");
  expect(model.toolResults()).toEqual(["Hello, Ada"]);
  expect(model.lastRequestJson()).toContain("Greet before you wave.");
  await expect.poll(() => chat.ask("Again").then(model.offeredTools)).toContain("wave");

  const file = `${scratch.data}/settings.toml`;
  scratch.write(file, fs.readFileSync(file, "utf8").replace(/\[mcp\.door\]\n.*/, ""));
  withDashboards(scratch);
  await chat.ask("Again");
  expect(model.offeredTools()).toContain("search_dashboards");
  expect(model.lastRequestJson()).not.toContain("wave");
  expect(await chat.notices()).toEqual([]);
});
