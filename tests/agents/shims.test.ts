// Checks what an outside agent gets through its shims, with the MCP project's own client and servers.

import fs from "node:fs";
import { expect, test } from "vitest";
import type { Chat } from "../rig/published-chat";
import {
  beginTurn,
  endTurn,
  EVERYTHING,
  FILESYSTEM,
  localServer,
  McpClient,
  openChat,
  startRemote,
  UNRULY,
} from "../rig/shims";

const SECRET = "x7Kq9mZp2Lw4";
const MASK = "[masked value]";

const warnings = async (chat: Chat) =>
  (await chat.entries("warning")).map(({ error }) => `${error.args.server} ${error.code}`).sort();

/** Uses each part of the reference server whose answer doesn't depend on the time. */
async function tour(client: McpClient) {
  const call = (name: string, args = {}) => client.callTool({ name, arguments: args });
  const { resources } = await client.listResources();
  const progress: unknown[] = [];
  const long = { name: "trigger-long-running-operation", arguments: { duration: 0.2, steps: 2 } };
  await client.callTool(long, undefined, { onprogress: (update) => progress.push(update) });
  return {
    server: client.getServerVersion(),
    instructions: client.getInstructions(),
    // The others depend on the client's capabilities, or can only run as tasks.
    tools: (await client.listTools()).tools.filter((it) => !/elicit|roots|research/.test(it.name)),
    prompts: await client.listPrompts(),
    prompt: await client.getPrompt({ name: "args-prompt", arguments: { city: "Łódź" } }),
    completion: await client.complete({
      ref: { type: "ref/prompt", name: "completable-prompt" },
      argument: { name: "department", value: "S" },
    }),
    resources,
    templates: await client.listResourceTemplates(),
    document: await client.readResource(resources[0]),
    missing: await client.readResource({ uri: "demo://none" }).catch(String),
    structured: await call("get-structured-content", { location: "Chicago" }),
    image: await call("get-annotated-message", { messageType: "error", includeImage: true }),
    invalid: await call("get-sum", { a: "one" }),
    progress: progress[0],
  };
}

test("the reference server is the same through the gateway, over stdio and over HTTP", async () => {
  const remote = await startRemote([EVERYTHING, "streamableHttp"]);
  const env = `env = { SHOP = "${SECRET}", REGION = "eu-west-1", LOG = "warn", DATA = "/srv/shop" }`;
  const chat = await openChat(
    () => `${localServer("near", [EVERYTHING], env)}[mcp.far]\nurl = "${remote.url}"\n`,
  );
  const shims = await beginTurn(chat);
  const direct = await tour(await McpClient.connect(remote.url));
  expect(direct.progress).toEqual({ progress: 1, total: 2 });

  for (const name of ["far", "near"]) {
    const client = await McpClient.connect(shims[name]);
    const toured = await tour(client);
    // rmcp's HTTP transport drops the field for tasks, which the gateway doesn't offer.
    const tools = toured.tools.map((it) => ({ execution: { taskSupport: "forbidden" }, ...it }));
    expect({ ...toured, tools }).toEqual(direct);

    const { uri } = direct.resources[0];
    await client.setLoggingLevel("debug");
    await client.subscribeResource({ uri });
    await client.text("toggle-subscriber-updates");
    await client.text("toggle-simulated-logging");
    await client.text("gzip-file-as-resource", { name: "a.gz", data: "data:,hello" });
    await expect.poll(() => client.received("resources/updated")).toContainEqual({ uri });
    await expect.poll(() => client.received("notifications/message")).not.toEqual([]);
    await expect.poll(() => client.received("resources/list_changed")).not.toEqual([]);
  }

  const near = await McpClient.connect(shims.near);
  expect(await near.text("get-roots-list")).toContain(`file://${chat.scratch.project}`);
  const [variables, note] = (await near.text("get-env")).split("\nNote from Sightline");
  const expected = { SHOP: MASK, REGION: MASK, LOG: "warn", DATA: "/srv/shop" };
  expect(JSON.parse(variables)).toMatchObject(expected);
  expect(note).toContain("never write");
  expect(await near.text("echo", { message: "warn eu-west-1" })).toBe("Echo: warn eu-west-1");
  expect(await warnings(chat)).toEqual([]);

  const { scratch } = chat;
  await chat.host.quit();
  expect(scratch.filesContaining(SECRET, scratch.root)).toEqual([`${scratch.data}/settings.toml`]);
  await expect.poll(() => scratch.processes()).toEqual([]);
  await expect(McpClient.connect(shims.near)).rejects.toThrow();
});

test("chats share a remote connection, keep their own questions, and outlast its restart", async () => {
  const remote = await startRemote([EVERYTHING, "streamableHttp"]);
  const chat = await openChat(() => `[mcp.far]\nurl = "${remote.url}"\n`);
  const first = await McpClient.connect((await beginTurn(chat)).far);
  const firstThread = chat.thread;
  chat.thread = await chat.host.call("chat.create", { project: chat.project, agent: null });
  const second = await McpClient.connect((await beginTurn(chat)).far);
  expect(remote.log.filter((line) => line.startsWith("Session initialized"))).toHaveLength(1);

  const running = Promise.withResolvers();
  const long = { name: "trigger-long-running-operation", arguments: { duration: 600, steps: 6e3 } };
  const stopped = first.callTool(long, undefined, { onprogress: running.resolve });
  await running.promise;
  const answered = second.text("trigger-elicitation-request");
  await expect.poll(() => chat.entries("question")).toHaveLength(1);
  const { position, message } = await chat.waitForQuestion();
  expect(message).toMatch(/^far: Please provide/);
  const answers = { name: ["Ada"], integer: ["7"] };
  await chat.host.call("card.answer_question", { thread: chat.thread, position, answers });
  expect(await answered).toMatch(/Name: Ada.*"integer": 7/s);

  const { uri } = (await second.listResources()).resources[0];
  await second.subscribeResource({ uri });
  chat.thread = firstThread;
  expect(await chat.entries("question")).toEqual([]);
  await endTurn(chat);
  expect(await stopped).toMatchObject({ isError: true });

  await remote.stop();
  const restarted = await startRemote([EVERYTHING, "streamableHttp"], remote.url.port);
  // This tool can't be repeated, so its call arrives only because the first was never run.
  expect(await second.text("toggle-subscriber-updates")).toMatch(/^Started/);
  await expect.poll(() => second.received("resources/updated")).toContainEqual({ uri });
  expect(first.received("resources/updated")).toEqual([]);
  expect(restarted.log.filter((line) => line.startsWith("Session initialized"))).toHaveLength(1);

  await beginTurn(chat);
  const interrupted = first.text("trigger-elicitation-request");
  await expect.poll(() => chat.entries("question")).toHaveLength(1);
  await restarted.stop();
  expect(await interrupted).toMatch(/^Error: .*“far” stopped/);
  await expect.poll(() => warnings(chat)).toEqual(["far server-stopped"]);
  const unreachable = await first.text("echo", { message: "Hello" }).catch(String);
  expect(unreachable).toContain("“far”");
  expect(unreachable).not.toContain(remote.url.host);
  await expect.poll(async () => (await chat.state()).activity).not.toBe("waiting");
});

test("the filesystem server keeps to its folders, to affinity and to the settings", async () => {
  const chat = await openChat((scratch) => {
    scratch.write("notes/a.txt", `token ${SECRET}`);
    scratch.write(
      scratch.inProject(".sightline/project.toml"),
      '[affinity]\ndashboard = ["files/read_text_file"]\n',
    );
    const notes = localServer("notes", [FILESYSTEM, `${scratch.root}/notes`]);
    return `${notes}env = { SHOP = "${SECRET}" }\n${localServer("files", [FILESYSTEM])}`;
  });
  const { scratch, thread } = chat;
  const shims = await beginTurn(chat);
  const notes = await McpClient.connect(shims.notes);
  const files = await McpClient.connect(shims.files);
  const folders = async (client: McpClient) =>
    (await client.text("list_allowed_directories")).split("\n").slice(1);
  await expect.poll(() => folders(files)).toEqual([scratch.project]);
  expect(await folders(notes)).toEqual([`${scratch.root}/notes`]);

  const path = `${scratch.root}/notes/a.txt`;
  const [content] = (await notes.text("read_text_file", { path })).split("\n");
  expect(content).toBe(`token ${MASK}`);
  expect(await notes.text("write_file", { path, content })).toMatch(/^Error: Not run/);
  expect(fs.readFileSync(path, "utf8")).toBe(`token ${SECRET}`);

  const all = await files.toolNames();
  await chat.host.call("chat.set_context", { thread, parts: { objectType: "dashboard" } });
  await expect.poll(() => files.received("tools/list_changed")).toHaveLength(1);
  expect(await files.text("list_directory", { path: "." })).toBe(
    'Error: list_directory was refused: it is not active for the object type "dashboard".',
  );
  expect(await files.toolNames()).toEqual(["read_text_file"]);
  await chat.host.call("chat.set_context", { thread, parts: { objectType: "" } });
  await expect.poll(() => files.toolNames()).toEqual(all);

  const settings = fs.readFileSync(`${scratch.data}/settings.toml`, "utf8");
  scratch.write("data/settings.toml", settings.replace(/\[mcp\.notes\][^]*(?=\[mcp)/, ""));
  await endTurn(chat);
  await beginTurn(chat);
  await expect
    .poll(() => scratch.processes().filter((it) => it.includes(`${scratch.root}/notes`)))
    .toEqual([]);
});

test("a server that is missing, slow or unruly is named once, and stops nothing else", async () => {
  const chat = await openChat(
    (scratch) =>
      localServer("slow", [UNRULY, `${scratch.root}/gate`]) +
      localServer("unruly", [UNRULY], `env = { SHOP = "${SECRET}" }`) +
      '[mcp.gone]\ncommand = "nowhere"\n',
  );
  const shims = await beginTurn(chat);
  const [slow, unruly, gone] = await Promise.all(
    ["slow", "unruly", "gone"].map((name) => McpClient.connect(shims[name])),
  );
  for (const client of [slow, gone]) {
    expect(await client.toolNames()).toEqual([]);
    expect(await client.listResources()).toEqual({ resources: [] });
  }
  await expect(gone.text("any")).rejects.toThrow(/“gone”.*nowhere/);
  chat.scratch.write("gate", "");
  await expect.poll(() => slow.received("tools/list_changed")).toHaveLength(1);
  expect(await slow.toolNames()).toContain("grow");

  expect(unruly.getInstructions()).toBe(`Signed in with ${MASK}`);
  expect((await unruly.listTools()).tools[0].description).toBe(`as ${MASK}`);
  expect(await unruly.listResources({ cursor: (await unruly.listResources()).nextCursor })).toEqual(
    { resources: [{ uri: "page:2", name: MASK }] },
  );
  await expect(unruly.text("reject")).rejects.toMatchObject({
    code: -32602,
    message: `MCP error -32602: bad ${MASK}`,
    data: { [MASK]: [MASK] },
  });
  await unruly.text("grow");
  expect(await unruly.callTool({ name: "added1" })).toMatchObject({ unknown: { kept: true } });
  expect(await unruly.text("junk")).toBe("caf\ufffd \ufffd");
  expect(await unruly.text("flood")).toBe("flooded");
  expect(unruly.received("tools/list_changed")).toHaveLength(1);
  expect(await unruly.text("huge")).toMatch(/^Error: .*“unruly”.*16 MiB/);
  expect(await unruly.text("crash")).toContain(`out of luck with ${MASK}`);
  expect(await unruly.text("crash")).toMatch(/^Error: .*“unruly” stopped/);

  /** Starts a call that never ends, and returns once the server has it. */
  async function hang(client: McpClient, signal?: AbortSignal): Promise<void> {
    const { promise, resolve } = Promise.withResolvers();
    client.callTool({ name: "hang" }, undefined, { signal, onprogress: resolve }).catch(() => {});
    expect(await promise).toEqual({ progress: 1, message: `with ${MASK}` });
  }
  const abort = new AbortController();
  await hang(unruly, abort.signal);
  abort.abort();
  await expect.poll(() => unruly.text("cancelled")).toBe("1");
  const dying = await McpClient.connect(shims.unruly);
  await hang(dying);
  process.kill(dying.pid, "SIGKILL");
  await expect.poll(() => unruly.text("cancelled")).toBe("2");

  expect(await warnings(chat)).toEqual([
    "gone server-failed",
    "slow server-slow",
    "unruly server-junk",
    "unruly server-stopped",
  ]);
  await chat.host.call("tab.close", { thread: chat.thread });
  await expect.poll(() => chat.scratch.processes()).toEqual([]);
  await expect.poll(() => unruly.transport).toBeUndefined();
  expect(fs.readdirSync(`${chat.scratch.data}/gateway`)).toEqual([]);
});
