// Checks that a server which a published agent starts is listed, readable and stoppable.

import { expect, test, type TestContext } from "vitest";
import { addDevServer, COMPLAINT, logOf, SERVE, waitForServer } from "../rig/broken-site";
import { builtIn, claude, Model, type PublishedAgent, published } from "../rig/published";
import type { Step } from "../rig/published-agents";
import { Chat } from "../rig/published-chat";
import { referenceServer } from "../rig/published-servers";
import { Scratch } from "../rig/scratch";

const REQUEST = "start the dev server, and fix what its log complains about";
const DONE = "That is all.";

async function begin(agent: PublishedAgent, context: TestContext) {
  const scratch = new Scratch();
  const model = await Model.behind(agent, scratch, context);
  const rate = addDevServer(scratch);
  scratch.addToPath("nohup");
  const chat = await Chat.open(scratch);
  await chat.askFirst();
  const servers = () => scratch.processes().filter((it) => it.startsWith(SERVE));
  return { scratch, model, rate, chat, servers };
}

/** Allows each card, until the turn ends or the card of `lastCommand` waits. */
async function allowCards(chat: Chat, lastCommand?: string): Promise<void> {
  while ((await chat.waitUntilSettled()) === "waiting") {
    const { position, call } = await chat.waitForCard();
    if (call.command === lastCommand) return;
    const decision = { type: "allow" } as const;
    await chat.host.call("card.decide", { thread: chat.thread, position, decision });
  }
}

const linkedCalls = async (chat: Chat) =>
  (await chat.entries("tool")).map((it) => it.call).filter((it) => it.process);

/** The calls that start the server and read its log, with Sightline's tools under this prefix. */
function ownTools(prefix: string): [Step, Step] {
  const read = (request: string) => ({
    name: `${prefix}read_process`,
    arguments: { id: /Process (\w{8}) is/.exec(request)?.[1], wait_seconds: 60 },
  });
  return [{ name: `${prefix}start_process`, arguments: { command: SERVE } }, read];
}

/** Claude has no call that waits for output, so its model waits with a command. */
function readClaudesLog(text: string): Step {
  return (request) => {
    const file = /written to: (\S+\.output)/.exec(request)?.[1];
    return claude.shell(`until grep '${text}' ${file}; do sleep 0.1; done`);
  };
}

const claudesOwnWay = [claude.background(SERVE), readClaudesLog("not a")];

test.for([
  ["builtin, with Sightline's tools", builtIn, ownTools("").slice(0, 1), ownTools("")[1]],
  [
    "claude, with Sightline's tools",
    claude,
    ownTools("mcp__sightline__").slice(0, 1),
    ownTools("mcp__sightline__")[1],
  ],
  ["claude, with its own", claude, claudesOwnWay, readClaudesLog("rate is")],
] as const)(
  "%s: starts the dev server, and fixes what its log complains about",
  async ([, agent, start, read], context) => {
    const { model, rate, chat, servers } = await begin(agent, context);
    const { host } = chat;
    const states = new Set<string>();
    host.onevent = (event) => {
      if (event.type === "processes") states.add(event.processes.map((it) => it.state.type).join());
    };
    const fix = agent.edit(rate, "seven", "7");
    model.script(REQUEST, ...start, ...fix, read, agent.shell("touch done.txt"), DONE);

    await chat.send(`Please ${REQUEST}`);
    await allowCards(chat, "touch done.txt");

    const told = model.lastRequestWith(REQUEST);
    expect(told).toContain(COMPLAINT);
    expect(told).toContain("the rate is 7");
    const server = await waitForServer(host);
    expect(server).toMatchObject({ command: SERVE, starter: { thread: chat.thread } });
    expect([...states]).toEqual(["running"]);
    await expect
      .poll(() => logOf(host, server.id))
      .toContain(`${COMPLAINT}\n\x1b[32mthe rate is 7`);
    expect(await linkedCalls(chat)).toMatchObject([{ command: SERVE, process: server.id }]);

    await host.call("process.stop", { process: server.id });
    expect(servers()).toEqual([]);
    expect(await host.call("process.list", {})).toMatchObject([{ state: { type: "stopped" } }]);
  },
);

test.for([...published, builtIn].map((it) => [it.id, it] as const))(
  "%s: a server that it leaves behind is listed with its log, and isn't taken for its work",
  async ([, agent], context) => {
    const { scratch, model, rate, chat, servers } = await begin(agent, context);
    const { host, project, thread } = chat;
    const start = agent.background(SERVE);
    model.script("serve it", start, agent.shell("touch made.txt"), DONE);
    await chat.send("Please serve it");
    await chat
      .waitForCard()
      .then(({ position }) =>
        host.call("card.decide", { thread, position, decision: { type: "allow" } }),
      );

    // The user edits while the server runs, and the turn's next card waits.
    const server = await waitForServer(host);
    await chat.waitForCard();
    scratch.write(rate, "8\n");
    await expect.poll(() => logOf(host, server.id)).toContain("the rate is 8");
    await chat.decide(true);

    expect(await linkedCalls(chat)).toMatchObject([{ state: "done", process: server.id }]);
    const records = (await host.call("change.list_records", { thread })).map((it) => it.id);
    const { files } = await host.call("undo.plan", { project, records });
    const origins = Object.fromEntries(files.map(({ file }) => [file.path, file.origin]));
    expect(origins).toMatchObject({ "made.txt": "unreported", "rate.txt": "unexplained" });
    scratch.write(rate, "9\n");
    await expect.poll(() => logOf(host, server.id)).toContain("the rate is 9");
    expect(await host.call("change.list_records", { thread })).toHaveLength(1);

    await host.call("process.restart", { process: server.id });
    const again = await waitForServer(host);
    expect(again).toMatchObject({ id: server.id, ends_with_chat: false, folder: scratch.project });
    expect(servers()).toHaveLength(1);

    await chat.restart();
    expect(await chat.host.call("process.list", {})).toEqual([]);
    expect(await linkedCalls(chat)).toMatchObject([{ process: server.id }]);
  },
);

test("claude: a plain & is listed with its log, and the next command isn't", async (context) => {
  const { model, chat, servers } = await begin(claude, context);
  model.script("serve it", claude.shell(`${SERVE} &`), claude.shell("sleep 0.3; touch a"), DONE);
  await chat.send("Please serve it");
  await allowCards(chat);

  const server = await waitForServer(chat.host);
  expect(await linkedCalls(chat)).toMatchObject([{ command: `${SERVE} &`, process: server.id }]);
  expect(await chat.host.call("thread.is_busy", { thread: chat.thread })).toBe(true);
  await chat.host.call("tab.close", { thread: chat.thread });

  await expect
    .poll(() => chat.host.call("process.list", {}))
    .toMatchObject([{ state: { type: "exited" } }]);
  expect(servers()).toEqual([]);
});

test("claude: keeps its server through a change of tools, and learns who stopped it", async (context) => {
  const { scratch, model, chat, servers } = await begin(claude, context);
  model.script("serve it", claude.shell(`${SERVE} &`), DONE);
  await chat.send("Please serve it");
  await allowCards(chat);
  const server = await waitForServer(chat.host);

  referenceServer(scratch, "files", "filesystem");
  model.script("go on", DONE);
  await chat.ask("Please go on");
  expect(await chat.notices()).toMatchObject([{ error: { code: "tools-outdated" } }]);
  expect(servers()).toHaveLength(1);

  await chat.host.call("process.stop", { process: server.id });
  model.script("and now", DONE);
  await chat.ask("Please, and now?");
  const request = model.lastRequestWith("and now");
  expect(request).toContain("The user stopped your background command");
  expect(claude.offers(request, "files", "list_directory")).toBe(true);
});
