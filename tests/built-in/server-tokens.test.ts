// Checks chats with MCP servers that need a token: one sign-in, one refresh, and no token in sight.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import type http from "node:http";
import { expect, test, vi } from "vitest";
import { MASK } from "../../ui/src/ipc/generated";
import { listen } from "../rig/authorization-server";
import { Host, type Keychain } from "../rig/host";
import { type ProtectedOptions, startProtectedServer } from "../rig/protected-server";
import { type Provider, startChat, toolCall } from "../rig/provider";
import type { Chat } from "../rig/published-chat";
import { built, Scratch } from "../rig/scratch";

async function start(options: ProtectedOptions = {}, settings = "") {
  const shop = await startProtectedServer(options);
  const started = await startChat((scratch) => {
    scratch.addSettings(`[mcp.shop]\nurl = "${shop.url}"\n${settings}`);
    // Nothing in this variable's name says that it holds a secret.
    if (options.staticToken) scratch.export({ SHOP: options.staticToken });
  });
  const { chat, model } = started;
  return {
    ...started,
    shop,
    state: async () => (await chat.host.call("mcp.sign_in_states", {})).shop,
    /** Has the model call a tool, and returns the result that it got. */
    async use(tool: string): Promise<string | undefined> {
      model.enqueue(toolCall(tool));
      await chat.ask("Go");
      return model.toolResults().at(-1);
    },
  };
}

/** Fails if a secret is in a file, the chat, its export or log, the diagnostics or a model's request. */
async function expectHidden(secrets: string[], chat: Chat, model: Provider): Promise<void> {
  const { host, scratch, thread } = chat;
  await host.call("thread.export", { thread, format: "json", folder: scratch.data });
  const shown = JSON.stringify([
    model.requests,
    await chat.view(),
    await host.call("chat.agent_log", { thread, after: 0 }),
    await host.call("chat.tools", { thread }),
    await host.call("mcp.check", {}),
    await host.call("app.about", {}),
    await host.call("settings.get", {}),
  ]);
  await host.quit();
  expect(secrets).not.toEqual([]);
  expect(secrets.filter((secret) => shown.includes(secret))).toEqual([]);
  expect(secrets.flatMap((secret) => scratch.filesContaining(secret))).toEqual([]);
}

test("one sign-in serves an open chat, four chats share one refresh, and a restart needs no other", async () => {
  const { shop, chat, model, project, state, use } = await start();
  await chat.ask("Hello");
  expect(JSON.stringify(await chat.entries("warning"))).toMatch(/signed-out|needs a sign-in/);
  expect([await state(), chat.host.opened]).toEqual(["needed", []]);

  await shop.signIn(chat.host, "shop");
  expect(await use("echo_token")).toBe(`You sent ${MASK}`);

  const threads = [chat.thread];
  for (let count = 1; count < 4; count++) {
    chat.thread = await chat.host.call("chat.create", { project, agent: null });
    await chat.ask("Hello");
    threads.push(chat.thread);
  }
  // The refresh is held back until the server has turned every chat's call down.
  const calls = () => shop.requests.filter((it) => it.method === "tools/call").length;
  const callsBefore = calls();
  shop.authorization.refreshGate = () => expect.poll(calls).toBeGreaterThanOrEqual(callsBefore + 4);
  const keychain = chat.host.keychain as Keychain;
  const save = keychain.set.bind(keychain);
  const callsAtSave: number[] = [];
  vi.spyOn(keychain, "set").mockImplementation((...args) => {
    callsAtSave.push(calls() - callsBefore);
    save(...args);
  });
  shop.expireTokens();
  model.enqueue(...threads.map(() => toolCall("whoami")));
  for (chat.thread of threads) await chat.send("Go");
  for (chat.thread of threads) {
    await chat.waitForActivity("idle");
    expect(JSON.stringify((await chat.entries("tool")).at(-1))).toContain("You are Ada");
  }
  expect([shop.counts.refreshes, callsAtSave]).toEqual([1, [4]]);

  chat.thread = threads[0];
  await chat.restart();
  shop.expireTokens();
  expect(await use("echo_token")).toBe(`You sent ${MASK}`);
  expect(shop.counts).toMatchObject({ signIns: 1, refreshes: 2 });
  expect([await state(), chat.host.opened]).toEqual(["signed-in", []]);
  await expectHidden(shop.secrets, chat, model);
});

test("a stop or an outage during a refresh loses nothing; a refusal or a missing scope asks for a sign-in", async () => {
  const { scratch, shop, chat, model, state, use } = await start(
    { staticToken: "a-key" },
    'headers.X-Team = "blue"\n[tools]\nmax_attempts = 1\n',
  );
  const { authorization } = shop;
  await shop.signIn(chat.host, "shop");
  expect(await use("refund")).toContain("needs more access");
  expect([await use("whoami"), await state()]).toEqual(["You are Ada", "needs-scope"]);
  await shop.signIn(chat.host, "shop");
  expect([await use("refund"), await use("whoami")]).toEqual(["Refunded", "You are Ada"]);

  const stopped = Promise.withResolvers();
  authorization.refreshGate = () => stopped.promise;
  shop.expireTokens();
  model.enqueue(toolCall("whoami"));
  await chat.send("Go");
  await expect.poll(() => shop.counts.refreshes).toBe(1);
  await chat.host.call("tab.close", { thread: chat.thread });
  stopped.resolve(null);
  await chat.host.call("tab.reopen", {});
  expect([await use("whoami"), shop.counts.refreshes]).toEqual(["You are Ada", 1]);

  for (const outage of ["hang-up", 503] as const) {
    shop.expireTokens();
    authorization.outage = outage;
    expect(await use("whoami")).toContain("couldn’t be renewed");
    authorization.outage = null;
    expect([await use("whoami"), await state()]).toEqual(["You are Ada", "signed-in"]);
  }

  // A server that refuses even a new token causes no further refresh, and may recover.
  const refreshes = shop.counts.refreshes;
  shop.glitch.isOn = true;
  expect(await use("whoami")).toContain("needs a sign-in");
  await chat.host.call("mcp.check", {});
  expect([await state(), shop.counts.refreshes]).toEqual(["needed", refreshes + 1]);
  shop.glitch.isOn = false;
  expect([await use("whoami"), await state()]).toEqual(["You are Ada", "signed-in"]);
  expect(shop.requests.at(-1)?.headers["x-team"]).toBe("blue");
  expect(authorization.headers.filter((headers) => headers["x-team"])).toEqual([]);

  // The same server at another address gets no token.
  const file = `${scratch.data}/settings.toml`;
  const settings = fs.readFileSync(file, "utf8");
  scratch.write(file, settings.replace(shop.url, `${shop.url}?tenant=other`));
  expect(await chat.host.call("mcp.check", {})).toMatchObject([{ tools: [] }]);
  expect(shop.requests.at(-1)?.headers.authorization).toBeUndefined();
  scratch.write(file, settings);

  shop.expireTokens();
  authorization.refreshTokens.clear();
  expect(await use("whoami")).toContain("needs a sign-in");
  expect([await state(), chat.host.keychain?.entries.size]).toEqual(["needed", 0]);

  // A key in the settings takes the sign-in's place.
  scratch.write(
    file,
    settings.replace("[tools]", 'headers.Authorization = "Bearer a-key"\n[tools]'),
  );
  expect([await use("whoami"), await state()]).toEqual(["You are Ada", "not-needed"]);
  await expectHidden(shop.secrets, chat, model);
});

test("a token is refreshed before it ends, and two instances can share a keychain", async () => {
  const shop = await startProtectedServer({ seconds: 1 });
  const [first, second] = [new Scratch(), new Scratch()];
  for (const scratch of [first, second]) scratch.addSettings(`[mcp.shop]\nurl = "${shop.url}"\n`);
  const host = new Host(first);
  const other = new Host(second, { keychain: host.keychain });
  await shop.signIn(host, "shop");

  // The server takes every token that it has issued, so no 401 asks for these refreshes.
  for (const instance of [other, host, other]) {
    const before = shop.counts.refreshes;
    const check = async () => (await instance.call("mcp.check", {}), shop.counts.refreshes);
    await expect.poll(check).toBeGreaterThan(before);
    expect(await instance.call("mcp.sign_in_states", {})).toEqual({ shop: "signed-in" });
  }
});

test("headers reach only their own origin, and their values neither an agent nor the keychain", async () => {
  const staticToken = "heron-lantern";
  const written = "badger-teapot";
  const headers = `headers = { Authorization = "Bearer \${SHOP}", X-Key = "${written}" }\n`;
  const { scratch, shop, chat, model, project, state, use } = await start({ staticToken }, headers);
  // The sandbox would remove every secret variable, and not only those of headers.
  scratch.turnSandboxOff();
  expect(await use("echo_token")).toBe(`You sent ${MASK}`);
  expect(shop.requests[0].headers["x-key"]).toBe(written);

  const reached: unknown[] = [];
  const elsewhere = await listen();
  elsewhere.app.use((request: http.IncomingMessage) => reached.push(request.headers));
  for (const [path, location] of [
    ["/away", elsewhere.origin],
    ["/moved", shop.url],
  ]) {
    shop.app.all(path, (_: never, to: http.ServerResponse) =>
      to.writeHead(307, { location }).end(),
    );
    scratch.addSettings(`[mcp.${path.slice(1)}]\nurl = "${new URL(path, shop.url)}"\n${headers}`);
  }
  const withHeader = (name: string, value: string) =>
    `[mcp.${name}]\nurl = "${shop.url}"\nheaders.Authorization = "Bearer ${value}"\n`;
  scratch.addSettings(withHeader("unset", "${NONE}") + withHeader("wrong", written));
  expect(await chat.host.call("mcp.check", {})).toMatchObject([
    { name: "away", error: expect.stringContaining("307") },
    { name: "moved", error: null },
    { name: "shop", error: null },
    { name: "unset", error: expect.stringContaining("the variable NONE isn’t set") },
    { name: "wrong", error: expect.stringContaining("didn’t accept the key") },
  ]);
  expect([reached, await state(), chat.host.keychain?.uses]).toEqual([[], "not-needed", 0]);

  model.enqueue(toolCall("run_command", { command: 'echo "${SHOP-no token} ${KEY+a key}"' }));
  await chat.host.call("guard.set_mode", { project, mode: "ask-first" });
  await chat.send("Go");
  await chat.decide(true);
  expect(model.toolResults().at(-1)).toContain("no token a key");

  const doctor = execFileSync(built("sightline-host"), ["doctor", "--data-dir", scratch.data], {
    env: scratch.env,
  });
  const form = JSON.stringify(await chat.host.call("settings.get", {}));
  expect(`${doctor} ${form}`).not.toContain(written);
  expect(form).toContain("Bearer ${SHOP}");
  await expectHidden([staticToken], chat, model);
});

test("an outside agent inherits no server's variable, but keeps a model's key", async () => {
  const scratch = new Scratch().reply({ say: "Hello" });
  const { origin } = await listen();
  scratch.export({ SHOP: "heron-lantern", APP: "a", OPENAI_API_KEY: "dummy", OTHER: "b" });
  scratch.addSettings(
    `[mcp.shop]\nurl = "${origin}"\nclient_id = "c"\nclient_secret_env = "APP"\n` +
      'headers = { A = "${SHOP}", B = "${OPENAI_API_KEY}", C = "${HOME}" }\n',
  );

  await new Host(scratch).call("agent.check", { agent: "scripted" });

  const [{ env }] = scratch.journal();
  expect(env).toMatchObject({ OPENAI_API_KEY: "dummy", OTHER: "b", HOME: scratch.home });
  expect([env.SHOP, env.APP]).toEqual([undefined, undefined]);
});
