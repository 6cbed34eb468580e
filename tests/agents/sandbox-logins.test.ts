// Checks that the published agents' logins and own MCP servers keep working in the sandbox.

import fs from "node:fs";
import { expect, test, type TestContext } from "vitest";
import { claude, codex, Model, type PublishedAgent, published } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { requireSandbox, runTurn, sandboxOf } from "../rig/sandbox";
import { checkout, Scratch } from "../rig/scratch";
import { TestNetwork } from "../rig/test-network";

const NO_CARDS = { cards: [], hosts: [] };

async function begin(agent: PublishedAgent, context: TestContext) {
  requireSandbox(context);
  const scratch = new Scratch();
  const model = await Model.behind(agent, scratch, context);
  model.answers("question", "An answer.");
  const inHome = (file: string) => fs.readFileSync(`${scratch.home}/${file}`, "utf8");
  const unset = (name: string) => fs.appendFileSync(`${scratch.home}/.profile`, `unset ${name}\n`);
  return { scratch, model, inHome, unset };
}

/** Runs a turn, which must be answered from inside the sandbox with no card. */
async function askWithoutCards(chat: Chat, message = "My first question"): Promise<void> {
  expect(await runTurn(chat, message)).toEqual(NO_CARDS);
  expect(await chat.replies()).toContain("An answer.");
  expect((await sandboxOf(chat)).status).toEqual({ type: "on" });
}

test.for(published)("$id: its own MCP server runs, inside the sandbox", async (agent, context) => {
  const { scratch, model } = await begin(agent, context);
  const server = scratch.write(
    "home/servers/shop.mjs",
    fs.readFileSync(`${checkout}/tests/rig/mcp-server.mjs`),
  );
  const line = `touch ~/escaped; exec node ${server} find_order ${scratch.inProject("listed")}`;
  agent.addOwnServer?.(scratch, ["sh", "-c", line]);
  const chat = await Chat.open(scratch);

  await askWithoutCards(chat);
  // An agent's first turn may start before an MCP server is ready.
  await expect.poll(() => scratch.has("listed")).toBe(true);
  if (agent.findTool) model.script("second question", agent.findTool("find_order"), "Found.");
  await askWithoutCards(chat, "My second question");

  expect(model.lastRequestWith("second question").includes("find_order")).toBe(true);
  expect(fs.existsSync(`${scratch.home}/escaped`)).toBe(false);
});

test("claude: it refreshes its token, and keeps its notes in ~/.claude.json", async (context) => {
  const { scratch, model, inHome, unset } = await begin(claude, context);
  const network = await TestNetwork.behind(scratch);
  network.serveHttps(scratch, "platform.claude.com");
  const scope = "user:inference";
  network.pages.set("platform.claude.com/v1/oauth/token", {
    access_token: "dummy-new-access",
    refresh_token: "dummy-new-refresh",
    expires_in: 36_000,
    scope,
  });
  const expired = { accessToken: "dummy-old", refreshToken: "dummy-refresh", expiresAt: 1 };
  scratch.write("home/.claude/.credentials.json", {
    claudeAiOauth: { ...expired, scopes: [scope] },
  });
  scratch.write("home/.claude.json", { mine: "kept" });
  unset("ANTHROPIC_API_KEY");

  await askWithoutCards(await Chat.open(scratch));

  expect(model.authorizations.at(-1)).toBe("Bearer dummy-new-access");
  expect(inHome(".claude/.credentials.json")).toContain("dummy-new-refresh");
  await expect
    .poll(() => JSON.parse(inHome(".claude.json")))
    .toMatchObject({ mine: "kept", firstStartTime: expect.any(String) });
});

test("claude: its sign-in runs outside the sandbox", async (context) => {
  const { scratch, inHome } = await begin(claude, context);
  // Claude opens the browser, which here is a script that writes where no sandbox could.
  const browser = scratch.write("bin/browser", '#!/bin/sh\necho "$1" > ~/opened\n', 0o755);
  scratch.write("home/opened", "");
  scratch.export({ BROWSER: browser });
  const { host, project } = await Chat.open(scratch);
  await host.call("agent.check", { agent: "claude" });
  const [method] = (await host.call("agent.states", {})).claude.introduction?.methods ?? [];

  await host.call("agent.sign_in", {
    project,
    agent: "claude",
    method: method.offer.id,
    key: null,
  });
  const { selected } = await host.call("workspace.get", {});
  await host.call("terminal.follow", { thread: selected ?? "", start: { columns: 80, rows: 24 } });

  await expect.poll(() => inHome("opened")).toContain("oauth/authorize");
});

test("claude: it reaches its model through Bedrock, with the login in ~/.aws", async (context) => {
  const { scratch, model, unset } = await begin(claude, context);
  const login = "aws_access_key_id = DUMMYKEYID\naws_secret_access_key = dummy-secret\n";
  scratch.write("home/.aws/credentials", `[default]\n${login}`);
  scratch.export({
    CLAUDE_CODE_USE_BEDROCK: "1",
    ANTHROPIC_BEDROCK_BASE_URL: model.url,
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
  });
  unset("ANTHROPIC_API_KEY ANTHROPIC_BASE_URL");

  await askWithoutCards(await Chat.open(scratch));

  expect(model.authorizations.at(-1)).toContain("Credential=DUMMYKEYID/");
});

/** Makes Codex sign its requests to the scripted model with its own login. */
function useCodexLogin(scratch: Scratch): void {
  const file = `${scratch.home}/.codex/config.toml`;
  const settings = fs.readFileSync(file, "utf8");
  scratch.write(file, settings.replace(/^env_key.*/m, "requires_openai_auth = true"));
}

const withCodex = test.runIf(published.includes(codex));

withCodex("codex: a key from the sign-in works in the sandbox", async (context) => {
  const { scratch, model } = await begin(codex, context);
  useCodexLogin(scratch);
  const chat = await Chat.open(scratch);
  await chat.host.call("agent.check", { agent: "codex" });
  const signIn = { agent: "codex", method: "api-key", key: "dummy-typed-key" };
  await chat.host.call("agent.sign_in", { project: chat.project, ...signIn });

  await askWithoutCards(chat);

  expect(model.authorizations.at(-1)).toBe("Bearer dummy-typed-key");
});

withCodex("codex: it refreshes its token", async (context) => {
  const { scratch, model, inHome } = await begin(codex, context);
  useCodexLogin(scratch);
  const network = await TestNetwork.behind(scratch);
  network.serveHttps(scratch, "auth.openai.com");
  const token = (exp: number) =>
    [{ alg: "none" }, { exp, email: "test@example.com" }, "unsigned"]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
  const tokens = (exp: number) => ({
    id_token: token(exp),
    access_token: token(exp),
    refresh_token: `dummy-refresh-${exp}`,
  });
  const fresh = tokens(4_000_000_000);
  network.pages.set("auth.openai.com/oauth/token", fresh);
  scratch.write("home/.codex/auth.json", {
    auth_mode: "chatgpt",
    tokens: { ...tokens(1), account_id: "dummy-account" },
    last_refresh: "2020-01-01T00:00:00Z",
  });

  await askWithoutCards(await Chat.open(scratch));

  expect(model.authorizations.at(-1)).toBe(`Bearer ${fresh.access_token}`);
  expect(inHome(".codex/auth.json")).toContain(fresh.refresh_token);
});
