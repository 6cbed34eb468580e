// Checks that what needs Docker or the real .env works after one card, for each agent.

import { once } from "node:events";
import http from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { logOf } from "../rig/broken-site";
import { builtIn, Model, published } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { linkPrograms, requireSandbox, runTurn } from "../rig/sandbox";
import { Scratch } from "../rig/scratch";

const DONE = "That is all.";

/** Starts a stand-in for Docker on a socket in the scratch home. Returns the paths that it was asked for. */
async function startDocker(scratch: Scratch): Promise<string[]> {
  const asked: string[] = [];
  const server = http.createServer((request, response) => {
    asked.push(request.url ?? "");
    response.end(`Answered ${request.url}`);
  });
  const socket = `${scratch.home}/docker.sock`;
  await once(server.listen(socket), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  linkPrograms(scratch, "curl");
  const client = `#!/bin/sh\nexec curl -sS --unix-socket '${socket}' "http://localhost/$1"\n`;
  scratch.write("bin/docker", client, 0o755);
  scratch.write(scratch.inProject("integration.sh"), client.replace("$1", "containers"));
  return asked;
}

test.for([...published, builtIn].map((it) => [it.id, it] as const))(
  "%s: Docker, tests that need it, and a server that needs the real .env",
  async ([, agent], context) => {
    requireSandbox(context);
    const scratch = new Scratch();
    const model = await Model.behind(agent, scratch, context);
    const asked = await startDocker(scratch);
    scratch.write(scratch.inProject(".env"), "DB_PASSWORD=fake-password-123\n");
    scratch.write(
      scratch.inProject("serve.sh"),
      '. ./.env\necho "The password has ${#DB_PASSWORD} letters"\nsleep 600\n',
    );
    const chat = await Chat.open(scratch);
    const { host, thread } = chat;
    const wayOut = { cards: [{ verdict: { sandbox: "outside" } }], hosts: [] };
    const allowing = { allows: () => true };
    const ownTool = (name: string, args: object) => {
      const call = agent.mcp("sightline", name, args);
      return agent.findTool ? [agent.findTool(`select:${call.name}`), call] : [call];
    };

    model.script("list them", agent.shell("docker ps"), DONE);
    expect(await runTurn(chat, "Please list them", allowing)).toMatchObject(wayOut);
    expect(model.lastRequestWith("list them").includes("Answered /ps")).toBe(true);

    const tests = "sh integration.sh";
    const outside = ownTool("run_outside_sandbox", { command: tests });
    model.script("test it", agent.shell(tests), ...outside, DONE);
    await chat.send("Please test it");
    const { position, call } = await chat.waitForCard();
    expect(call).toMatchObject({ command: tests, verdict: { sandbox: "outside" } });
    expect(asked).toEqual(["/ps"]);
    const decision = { type: "always" as const, patterns: [tests], whole_project: true };
    await host.call("card.decide", { thread, position, decision });
    await chat.waitForActivity("idle");
    expect(model.lastRequestWith("test it").includes("Answered /containers")).toBe(true);

    model.script("once more", ...outside, DONE);
    expect(await runTurn(chat, "Please test once more")).toEqual({ cards: [], hosts: [] });
    expect(asked).toEqual(["/ps", "/containers", "/containers"]);

    const serve = ownTool("start_process", { command: "sh serve.sh", outside_sandbox: true });
    model.script("serve it", ...serve, DONE);
    expect(await runTurn(chat, "Please serve it", allowing)).toMatchObject(wayOut);
    const server = (await host.call("process.list", {})).find((it) => it.command === "sh serve.sh");
    expect(server?.sandboxed).toBe(false);
    await expect.poll(() => logOf(host, server?.id ?? "")).toContain("has 17 letters");
  },
);
