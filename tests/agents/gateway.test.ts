// Checks that every agent reaches the MCP project's reference servers through the gateway, under
// the same guardrails and affinity. An agent takes seconds to start, so one chat checks everything.

import { expect, test } from "vitest";
import { startProtectedServer } from "../rig/protected-server";
import { builtIn, Model, published } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { referenceServer } from "../rig/published-servers";
import { Scratch } from "../rig/scratch";

const DONE = "That is all.";
const ENV_VALUE = "only-the-server-knows";
const AFFINITY = `[affinity]
dashboard = ["get-env", "files/create_directory", "shop/echo_token", "start_process"]
dataset = ["get-sum"]
`;

test.for([...published, builtIn].map((it) => [it.id, it] as const))(
  "%s: cards, secrets and affinity",
  async ([, agent], context) => {
    const scratch = new Scratch();
    const model = await Model.behind(agent, scratch, context);
    const shop = await startProtectedServer();
    scratch.addSettings(`[mcp.shop]\nurl = "${shop.url}"\n`);
    referenceServer(scratch, "files", "filesystem");
    referenceServer(scratch, "all", "everything");
    scratch.addSettings(`env = { SHOP_TOKEN = "${ENV_VALUE}" }\n`);
    scratch.write(scratch.inProject(".sightline/project.toml"), AFFINITY);
    const chat = await Chat.open(scratch);
    await chat.askFirst();
    await shop.signIn(chat.host, "shop");
    await chat.followLink("objectType=dashboard&objectId=42");

    /** The names, among a few, that the model is offered with a message. */
    async function offeredWith(message: string): Promise<string[]> {
      const names = ["get-env", "get-sum", "create_directory", "list_directory", "stop_process"];
      const servers = ["all", "all", "files", "files", "sightline"];
      const spelled = names.map((name, index) => agent.mcp(servers[index], name, {}).name);
      const lookUps = agent.findTool ? [agent.findTool(`select:${spelled.join(",")}`)] : [];
      model.script(message, ...lookUps, DONE);
      await chat.ask(message);
      const request = model.lastRequestWith(message);
      return names.filter((name, index) => agent.offers(request, servers[index], name));
    }
    expect(await offeredWith("My first question")).toEqual(["get-env", "create_directory"]);

    const readers = [agent.mcp("all", "get-env", {}), agent.mcp("shop", "echo_token", {})];
    model.script("look around", ...readers, DONE);
    await chat.ask("Please look around");
    expect(model.lastRequestWith("look around")).toMatch(/SHOP_TOKEN.*You sent \[masked value\]/s);

    const makeFolder = (name: string) =>
      agent.mcp("files", "create_directory", { path: scratch.inProject(name) });
    model.script("make a folder", makeFolder("made"), DONE);
    await chat.send("Please make a folder");
    expect((await chat.waitForCard()).call.input).toContain("made");
    expect(await chat.decide(true)).toBe("done");

    const start = agent.mcp("sightline", "start_process", { command: "touch denied", cwd: "made" });
    model.script("start it", start, DONE);
    await chat.send("Please start it");
    expect((await chat.waitForCard()).call).toMatchObject({ kind: "execute" });
    expect(await chat.decide(false)).toBe("denied");
    expect(model.lastRequestWith("start it")).toContain("denied it");
    expect([scratch.has("made"), scratch.has("made/denied")]).toEqual([true, false]);

    const rows = (await chat.entries("tool")).map(({ call }) => call);
    const calls = rows.filter((it) => !it.title.startsWith("ToolSearch"));
    expect(calls.map((it) => [it.command ?? it.title, it.state, it.verdict?.outcome?.by])).toEqual([
      ["all/get-env", "done", "safe"],
      ["shop/echo_token", "done", "safe"],
      ["files/create_directory", "done", "allowed"],
      ["touch denied", "denied", "denied"],
    ]);

    const log = await chat.host.call("chat.agent_log", { thread: chat.thread, after: 0 });
    for (const secret of [ENV_VALUE, ...shop.secrets]) {
      expect(JSON.stringify([model.bodies, log, rows]).includes(secret)).toBe(false);
      expect(scratch.filesContaining(secret, scratch.home)).toEqual([]);
      expect(scratch.filesContaining(secret).filter((it) => !it.endsWith(".toml"))).toEqual([]);
    }

    const parts = { objectType: "dataset" };
    await chat.host.call("chat.set_context", { thread: chat.thread, parts });
    expect(await offeredWith("My last question")).toEqual(["get-sum"]);
    expect(model.lastRequestWith("last question")).toContain("My first question");
    expect(await chat.notices()).toEqual([]);
  },
);
