// Checks the gateway's rules with the scripted agent, which starts real shims for real servers.
// tests/core/fake_agent/gateway.rs has the cases that need no process.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Chat } from "../rig/published-chat";
import { referenceServer } from "../rig/published-servers";
import { checkout, Scratch } from "../rig/scratch";

const call = (server: string, name: string, args: object = {}, _meta?: object): object[] => [
  { call_tool: [server, { name, arguments: args, _meta }] },
  { await_tool: server },
];

/** Has the scripted agent stand in for `agent`, with these steps for the messages with these words. */
function setUp(agent: string, turns: Record<string, unknown[]>): Scratch {
  const scratch = new Scratch();
  scratch.script({ turns: Object.entries(turns).map(([when, steps]) => ({ when, steps })) });
  const settings = fs.readFileSync(`${scratch.data}/settings.toml`, "utf8");
  scratch.write("data/settings.toml", settings.replace("agents.scripted", `agents.${agent}`));
  const args = [`${checkout}/tests/rig/dashboards-server.mjs`, scratch.write("calls", "")];
  scratch.addSettings(`[mcp.bi]\ncommand = "node"\nargs = ${JSON.stringify(args)}\n`);
  scratch.addToPath("node");
  return scratch.turnSandboxOff();
}

const rows = async (chat: Chat): Promise<string[]> =>
  (await chat.entries("tool")).map(({ call }) => `${call.state} ${call.command ?? call.title}`);

test("only a request that is certainly for the gateway passes unseen; the user's own rules hold", async () => {
  const ask = (id: string, tool: string, source: string, allowed: object[] = []): object => {
    const claudeCode = { toolName: `mcp__bi__${tool}`, mcpServer: { name: "bi", source } };
    return { ask: { call: { toolCallId: id, title: tool, _meta: { claudeCode } }, allowed } };
  };
  const viaGateway = (id: string, tool: string): object =>
    ask(id, tool, "dynamic", call("bi", tool, {}, { "claudecode/toolUseId": id }));
  const listTools = { list_tools: "bi" };
  const scratch = setUp("claude", {
    search: [listTools, viaGateway("1", "search_dashboards")],
    describe: [viaGateway("2", "describe_dataset")],
    lookalike: [ask("3", "search_dashboards", "project")],
    serve: call("sightline", "start_process", { command: "rm -r .", cwd: "src", workdir: "/" }),
    forbidden: call("sightline", "start_process", { command: "ls && touch denied" }),
    write: [
      {
        ask: {
          call: {
            toolCallId: "4",
            kind: "edit",
            content: [{ type: "diff", path: "a.txt", oldText: "k", newText: "[masked value]" }],
          },
        },
      },
    ],
  });
  scratch.write("home/.claude/settings.json", {
    permissions: { ask: ["mcp__bi__describe_dataset"], deny: ["Bash(touch denied)"] },
  });
  const chat = await Chat.open(scratch);

  await chat.ask("search");
  await chat.send("describe");
  expect((await chat.waitForCard()).call.verdict?.forced_by).toMatchObject({ type: "own-rule" });
  expect(await chat.decide(true)).toBe("done");
  await chat.send("lookalike");
  expect(await chat.decide(false)).toBe("denied");

  await chat.send("serve");
  expect((await chat.waitForCard()).call).toMatchObject({
    kind: "execute",
    verdict: { access: "write" },
  });
  await chat.decide(false);
  await chat.ask("forbidden");
  expect(await chat.replies()).toContain(`Not run: the user's rule "Bash(touch denied)"`);
  await chat.send("write");
  expect((await chat.waitForCard()).call.verdict?.forced_by).toEqual({ type: "mask" });

  expect((await rows(chat)).slice(0, -1)).toEqual([
    "done bi/search_dashboards",
    "done bi/describe_dataset",
    "denied search_dashboards",
    "denied rm -r .",
    "failed ls && touch denied",
  ]);
  expect(scratch.has("denied")).toBe(false);
});

test("attempts, progress, the time limit, a server's question and a dead shim", async () => {
  const scratch = setUp("scripted", {
    flaky: call("bi", "search_dashboards", { fails: 1 }),
    stuck: call("bi", "describe_dataset", { hangs: 1, progress: "Half way" }),
    question: call("all", "trigger-elicitation-request"),
    doomed: [
      { call_tool: ["bi", { name: "deploy_dashboard" }] },
      { await_file: "kill" },
      { kill_server: "bi" },
      "await_cancel",
    ],
  });
  referenceServer(scratch, "all", "everything");
  scratch.addSettings("[tools]\ntimeout_seconds = 2\n");
  const chat = await Chat.open(scratch);
  const { thread } = chat;
  const lastCall = async () => (await chat.entries("tool")).at(-1)?.call;

  await chat.ask("flaky");
  expect(await lastCall()).toMatchObject({ state: "done", attempt: [2, 3] });

  await chat.send("stuck");
  const { entries } = (await chat.waitForActivity("waiting")).page;
  expect(await lastCall()).toMatchObject({ state: "stalled", timed_out: 2, output: "Half way" });
  const allow = (position: number) =>
    chat.host.call("card.decide", { thread, position, decision: { type: "allow" } });
  await allow(entries.length - 1);
  await chat.waitForActivity("idle");

  await chat.send("question");
  await allow((await chat.waitForCard()).position);
  await expect.poll(() => chat.entries("question")).toHaveLength(1);
  const { position, message } = await chat.waitForQuestion();
  expect(message).toMatch(/^\W*all\b/);
  await chat.host.call("card.answer_question", { thread, position, answers: { name: ["Ada"] } });
  await chat.waitForActivity("idle");
  expect((await lastCall())?.output).toContain("Name: Ada");

  await chat.send("doomed");
  await chat.waitForCard();
  scratch.write(scratch.inProject("kill"), "");
  await expect.poll(async () => (await chat.state()).activity).toBe("working");
  expect(await rows(chat)).toEqual([
    "done bi/search_dashboards",
    "timed-out bi/describe_dataset",
    "done bi/describe_dataset",
    "done all/trigger-elicitation-request",
    "cancelled bi/deploy_dashboard",
  ]);
});

test("an agent that keeps its old list is resumed, and a server that is down is named once", async () => {
  const scratch = setUp("scripted", {
    list: [{ list_tools: "bi" }],
    late: [{ await_file: "go" }, ...call("bi", "describe_dataset")],
  });
  scratch.addSettings('[mcp.gone]\ncommand = "nowhere"\nenv = { TOKEN = "fake-value-1" }\n');
  scratch.write(
    scratch.inProject(".sightline/project.toml"),
    '[affinity]\ndashboard = ["search_dashboards"]\n',
  );
  const chat = await Chat.open(scratch);
  const lastReply = async () => (await chat.entries("reply")).at(-1)?.text.trim();

  await chat.ask("list");
  expect(await lastReply()).toContain("describe_dataset");
  await chat.send("late");
  await expect.poll(scratch.messages).toContain("late");
  const parts = { objectType: "dashboard" };
  await chat.host.call("chat.set_context", { thread: chat.thread, parts });
  scratch.write(scratch.inProject("go"), "");
  await chat.waitForActivity("idle");
  expect(await lastReply()).toContain("not active for the object type");
  expect(scratch.agentStarts()).toBe(1);

  await chat.ask("list");
  expect(await lastReply()).toBe("search_dashboards");
  expect(scratch.agentStarts()).toBe(2);
  const given = scratch.journal().filter((it) => it.params?.mcpServers);
  expect(given.map((it) => it.method)).toEqual(["session/new", "session/resume"]);
  expect(given[1].params.mcpServers).toEqual(given[0].params.mcpServers);
  expect(JSON.stringify(scratch.journal())).not.toContain("fake-value-1");
  expect(await chat.notices()).toMatchObject([{ error: { args: { server: "gone" } } }]);

  const { tools } = await chat.host.call("chat.tools", { thread: chat.thread });
  expect(tools.filter((it) => it.active).map((it) => it.name)).toEqual(["bi/search_dashboards"]);
  expect(tools.map((it) => it.name)).toContain("sightline/start_process");
  expect(tools.map((it) => it.name)).not.toContain("run_command");
});

test("a call is refused if affinity has left it out by the time that it is allowed", async () => {
  const scratch = setUp("scripted", {
    deploy: call("bi", "deploy_dashboard"),
    search: [{ await_file: "go" }, ...call("bi", "search_dashboards")],
  });
  const setAffinity = (tool: string) =>
    scratch.write(scratch.inProject(".sightline/project.toml"), `[affinity]\nchart = ["${tool}"]`);
  setAffinity("search_dashboards");
  const chat = await Chat.open(scratch);
  const { thread } = chat;

  await chat.send("deploy");
  await chat.waitForCard();
  await chat.host.call("chat.set_context", { thread, parts: { objectType: "chart" } });
  await chat.decide(true);

  await chat.send("search");
  await expect.poll(scratch.messages).toContain("search");
  setAffinity("describe_dataset");
  scratch.write(scratch.inProject("go"), "");
  await chat.waitForActivity("idle");

  const outputs = (await chat.entries("tool")).map(({ call }) => call.output);
  expect(outputs).toEqual(Array(2).fill(expect.stringContaining("not active for the object type")));
  expect(fs.readFileSync(`${scratch.root}/calls`, "utf8")).toBe("");
});

test("an agent stops its own process freely, and asks about the user's", async () => {
  const scratch = setUp("scripted", {});
  scratch.addToPath("bash");
  const script = (steps: object[]) => scratch.write("script.json", { turns: [{ steps }] });
  // A server that listens is reported at once.
  const command = `node -e "net.createServer().listen(0, '127.0.0.1')"`;
  const chat = await Chat.open(scratch);

  script(call("sightline", "start_process", { command }));
  await chat.send("start");
  expect(await chat.decide(true)).toBe("done");
  const users = await chat.host.call("process.start", { project: chat.project, command });
  const [own] = await chat.host.call("process.list", {});

  script([
    ...call("sightline", "list_processes"),
    ...call("sightline", "read_process", { id: own.id }),
    ...call("sightline", "stop_process", { id: own.id }),
    ...call("sightline", "stop_process", { id: users }),
  ]);
  await chat.send("stop");
  expect((await chat.waitForCard()).call).toMatchObject({
    title: `sightline/stop_process: ${command}`,
    verdict: { level: "guarded" },
  });
  await chat.decide(false);
  const processes = await chat.host.call("process.list", {});
  expect(processes.map((it) => it.state.type)).toEqual(["stopped", "running"]);
});
