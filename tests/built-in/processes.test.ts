// Checks how the built-in agent's commands move to the background, and what its tools for processes refuse.

import { expect, test } from "vitest";
import { addDevServer, COMPLAINT, logOf, SERVE, waitForServer } from "../rig/broken-site";
import { startChat, toolCall } from "../rig/provider";
import type { Chat } from "../rig/published-chat";

async function allow(chat: Chat): Promise<void> {
  const { position } = await chat.waitForCard();
  await chat.host.call("card.decide", {
    thread: chat.thread,
    position,
    decision: { type: "allow" },
  });
}

test("the user moves a running command to the background, and no output is lost", async () => {
  const { scratch, model, chat, tools } = await startChat();
  const { host } = chat;
  scratch.write(
    scratch.inProject("job.sh"),
    "echo early; until [ -e go ]; do sleep 0.05; done; echo late; exit 4",
  );
  model.enqueue(toolCall("run_command", { command: "bash job.sh" }), "I go on.");
  await chat.askFirst();
  await chat.send("Build");
  await allow(chat);
  await expect.poll(tools).toMatchObject([{ output: "early\n", can_move_to_background: true }]);
  expect(await host.call("process.list", {})).toEqual([]);

  const [{ id: call }] = await tools();
  await host.call("process.move_to_background", { call });
  await chat.waitForActivity("idle");

  const [{ id }] = await host.call("process.list", {});
  expect(await tools()).toMatchObject([{ state: "done", process: id }]);
  expect(model.toolResults()).toEqual([
    expect.stringMatching(`^early\nThe user .* as process ${id}`),
  ]);
  await expect(host.call("process.move_to_background", { call })).rejects.toMatchObject({
    code: "process-not-movable",
  });

  scratch.write(scratch.inProject("go"), "");
  await expect
    .poll(() => host.call("process.list", {}))
    .toMatchObject([{ state: { type: "exited", status: 4 } }]);
  expect(await logOf(host, id)).toBe("early\nlate\n");
  model.enqueue(
    toolCall("read_process", { id: ` ${id.toUpperCase()} ` }),
    toolCall("read_process", { id, wait_seconds: "60" }),
  );
  await chat.ask("How did it go?");
  expect(model.toolResults().slice(1)).toEqual([
    `Process ${id} has exited with status 4. New output:\nlate`,
    `Process ${id} has exited with status 4. No new output.`,
  ]);
});

test.for([
  ["goes silent on a port", SERVE, "listens on a port", 6],
  ["is left with nohup", `nohup ${SERVE} > out.log 2>&1 &`, "It succeeded", 120],
] as const)("a command that %s runs on in the background", async ([, command, reason, seconds]) => {
  const { model, chat, tools } = await startChat((scratch) => {
    addDevServer(scratch);
    for (const program of ["node", "nohup"]) scratch.addToPath(program);
    scratch.addSettings(`[tools]\ntimeout_seconds = ${seconds}\n`);
  });
  model.enqueue(toolCall("run_command", { command }));
  await chat.askFirst();
  await chat.send("Serve");
  await chat.decide(true);

  const server = await waitForServer(chat.host);
  await expect.poll(() => logOf(chat.host, server.id)).toContain(COMPLAINT);
  expect(await tools()).toMatchObject([{ state: "done", process: server.id }]);
  expect(model.toolResults()).toEqual([expect.stringContaining(reason)]);
});

test("Stop during a start ends the process, and a card that affinity has overtaken runs nothing", async () => {
  const { scratch, model, chat, thread } = await startChat();
  const list = () => chat.host.call("process.list", {});
  model.enqueue(toolCall("start_process", { command: "sleep 600; touch late" }));
  await chat.askFirst();
  await chat.send("Wait");
  await chat.waitForCard();
  // A start waits five seconds for a port, so the stop must be on its way before that.
  chat.host.onevent = (event) => {
    if (event.type === "processes") void chat.host.call("chat.stop", { thread });
  };
  await allow(chat);
  await expect.poll(list).toMatchObject([{ state: { type: "stopped" } }]);
  chat.host.onevent = () => {};
  await expect.poll(async () => (await chat.state()).activity).toBe("idle");

  scratch.write(scratch.inProject(".sightline/project.toml"), '[affinity]\nchart = ["plan"]');
  model.enqueue(toolCall("start_process", { command: "touch refused" }));
  await chat.send("Again");
  await chat.waitForCard();
  await chat.host.call("chat.set_context", { thread, parts: { objectType: "chart" } });
  expect(await chat.decide(true)).toBe("failed");
  expect(await list()).toHaveLength(1);
});

test("the tools reach only the chat's project, mask secrets and give no more than the agent's environment", async () => {
  const { scratch, model, chat, project } = await startChat((it) => {
    it.export({ SHOP_TOKEN: "fake-token-for-the-shop" });
    it.addSettings(
      '[mcp.shop]\nurl = "http://127.0.0.1:0/"\nheaders = { X-Key = "${SHOP_TOKEN}" }\n',
    );
  });
  const { host } = chat;
  const command = 'echo "${#SHOP_TOKEN} $KEY"; sleep 300';
  const mine = await host.call("process.start", { project, command });
  await host.call("project.open", { path: scratch.write("home/other/a", "").slice(0, -2) });
  const otherProject = (await host.call("workspace.get", {})).project?.id ?? 0;
  const other = await host.call("process.start", { project: otherProject, command: "sleep 300" });
  model.enqueue(
    toolCall("read_process", { id: mine, wait_seconds: 60 }),
    toolCall("list_processes"),
    toolCall("read_process", { id: other }),
    toolCall("start_process", {
      command: 'echo "${#SHOP_TOKEN} in ${PWD##*/}"; exit 2',
      cwd: "src",
    }),
    toolCall("start_process", { command: "sleep 300", cwd: "../other" }),
    toolCall("stop_process", { id: mine }),
  );
  await chat.send("Look");
  while ((await chat.waitUntilSettled()) === "waiting") await allow(chat);

  expect(model.toolResults()).toEqual([
    `Process ${mine} is running. New output:\n23 [masked value]`,
    expect.toSatisfy((text: string) => text.includes("by the user") && !text.includes(other)),
    expect.stringContaining(`no process ${other}`),
    expect.stringMatching(/^Error: .* status 2\. New output:\n0 in src$/),
    expect.stringContaining("outside the project"),
    expect.stringContaining(`Process ${mine} was stopped.`),
  ]);
});
