// Checks the Agents page, trust, the agent's options, and the cards and rows of a turn.

import { expect, test } from "vitest";
import { PHONE, Window } from "../rig/chromium";
import { built, Scratch } from "../rig/scratch";

const call = (toolCallId: string, kind: string, status: string, more = {}) => ({
  update: { sessionUpdate: "tool_call", toolCallId, title: toolCallId, kind, status, ...more },
});

test("the Agents page signs in, adds an agent, and another agent goes on from a summary", async () => {
  const initialize = [
    {
      reply: {
        protocolVersion: 1,
        agentInfo: { name: "s", version: "4.5.6" },
        authMethods: [{ id: "web", name: "Browser" }],
      },
    },
  ];
  const scratch = new Scratch().script({
    on: { initialize, "session/new": [{ fail: { code: -32000, message: "No login" } }] },
  });
  const app = await Window.open(scratch);
  await app.send("hello");
  await app.get("group", "Failure").getByRole("button", { name: "Sign in" }).click();

  const row = app.get("region", "Agents").getByRole("listitem", { name: "Scripted" });
  await expect.poll(() => row.innerText()).toMatch(/4\.5\.6\s+Not signed in/);
  expect(await app.violations()).toEqual([]);
  scratch.write("script.json", { on: { initialize }, turns: [{ steps: [{ say: "Hi there" }] }] });
  await row.getByRole("button", { name: "Sign in" }).click();
  await app.page.getByRole("menuitem", { name: "Sign in: Browser" }).click();
  await expect.poll(() => row.innerText()).toContain("Ready");
  await app.get("button", "Retry").click();
  await expect.poll(app.conversation).toContain("Hi there");
  // Retry sends the message as it was, with the view of that moment.
  expect(scratch.hiddenBlocks()[0]).toContain("- Page: chat");
  await app.send("again");
  await expect.poll(() => scratch.hiddenBlocks()[1]).toContain("- Open page: Agents");

  await app.get("button", "Add your own agent").click();
  await app.get("button", "Add").click();
  await app.page.getByText("An agent needs a name").waitFor();
  await app.get("textbox", "Name").fill("Second");
  await app.get("textbox", "Command").fill(built("scripted-agent"));
  await app.get("textbox", "Arguments, one a line").fill(`${scratch.root}/script.json\n`);
  await app.get("button", "Add").click();
  await expect.poll(() => app.get("listitem", "Second").innerText()).toContain("Ready");

  await app.chooseOnTab("hello", "Continue with another agent");
  await app.page.getByRole("menuitem", { name: "Continue with Second" }).click();
  await app.get("button", "Agent: Second").waitFor();
  expect(await app.draft()).toContain("Scripted replied:\n> Hi there");
});

test("a project's hooks are shown, and nothing starts until they are trusted", async () => {
  const scratch = new Scratch().reply({ say: "Started" }).terminal("echo in the terminal");
  scratch.write(scratch.inProject(".claude/settings.json"), { hooks: { Stop: "./tidy.sh <b>" } });
  const app = await Window.open(scratch);

  await app.send("hi");
  await expect.poll(() => app.get("group", "Trust").innerText()).toContain("./tidy.sh <b>");
  expect(await app.violations()).toEqual([]);
  expect(scratch.agentStarts()).toBe(0);
  await app.get("button", "Trust and start").click();
  await expect.poll(app.conversation).toContain("Started");

  scratch.write(scratch.inProject(".mcp.json"), { mcpServers: { db: { command: "new-server" } } });
  await app.chooseOnTab("hi", "Continue in terminal");
  await expect.poll(() => app.get("dialog").innerText()).toContain("new-server");
  expect(await app.get("dialog").innerText()).not.toContain("tidy");
  await app.get("button", "Trust and start").click();
  await app.page.getByText("in the terminal").waitFor();
});

test.for([{}, PHONE])(
  "the model is chosen before the first message, and the fill and cost show",
  async (device) => {
    const options = [
      { value: "s", name: "Small" },
      { value: "l", name: "Large" },
    ];
    const configOptions = [
      { id: "m", name: "m", category: "model", type: "select", currentValue: "s", options },
    ];
    const usage = {
      sessionUpdate: "usage_update",
      used: 50,
      size: 200,
      cost: { amount: 0.4, currency: "USD" },
    };
    const scratch = new Scratch().script({
      on: { "session/new": [{ reply: { sessionId: "s", configOptions } }] },
      turns: [{ steps: [{ update: usage }, { say: "ok" }] }],
    });
    const app = await Window.open(scratch, device);
    await app.get("button", "Agent: Scripted").waitFor();
    await app.get("textbox", "Message").click();

    if (device === PHONE) await app.tap("button", "More choices for the agent");
    await app.get(device === PHONE ? "menuitem" : "button", "Model: Small").click();
    await app.get("menuitemradio", "Large").click();
    await app.send("hi");

    await expect
      .poll(() => app.get("meter", "Context used").getAttribute("aria-valuenow"))
      .toBe("25");
    await app.page.getByText("$0.40").waitFor();
    expect(scratch.journal().find((it) => it.params?.configId).params.value).toBe("l");
  },
);

test("a plan is live, finished calls fold, a failure stays open, and the log has the traffic", async () => {
  const entries = [
    { content: "Look", priority: "low", status: "completed" },
    { content: "Mend", priority: "low", status: "in_progress" },
  ];
  const failure = {
    content: [{ type: "content", content: { type: "text", text: "No such script" } }],
  };
  const scratch = new Scratch().reply(
    { update: { sessionUpdate: "plan", entries } },
    call("a", "read", "completed", { locations: [{ path: "README.md" }] }),
    { think: "Hm" },
    call("b", "read", "completed"),
    call("ls", "execute", "completed"),
    call("npm run x", "execute", "failed", failure),
    { stderr: "a grumble" },
    "await_cancel",
  );
  const app = await Window.open(scratch);

  await app.send("go");
  await expect.poll(app.conversation).toContain("No such script");
  await app.page.getByRole("button", { name: "1 of 2 done Mend" }).waitFor();
  expect(await app.conversation()).not.toContain("README.md");
  await app.get("button", "2 reads, 1 command").click();
  await expect.poll(app.conversation).toContain("README.md");

  await app.get("button", "Connection: Streaming").click();
  await expect.poll(() => app.get("log", "Log").innerText()).toContain("session/update");
  await app.get("button", "Show only what it printed").click();
  await expect.poll(() => app.get("log", "Log").innerText()).toMatch(/^[\d:]+ a grumble$/);
  expect(await app.violations()).toEqual([]);
});

test("a question keeps its picks across tabs, and a plan is approved with the agent's own choices", async () => {
  const properties = {
    which: {
      type: "string",
      title: "Which?",
      oneOf: [
        { const: "a", title: "Alpha" },
        { const: "b", title: "Beta" },
      ],
    },
    note: { type: "string", title: "Anything else?" },
  };
  const options = [
    { optionId: "go", name: "Yes, go on", kind: "allow_once" },
    { optionId: "no", name: "Keep planning", kind: "reject_once" },
  ];
  const toolCall = {
    toolCallId: "p",
    kind: "switch_mode",
    rawInput: { plan: "## Steps\n\n1. Mend" },
  };
  const scratch = new Scratch().reply(
    {
      call: [
        "elicitation/create",
        { mode: "form", message: "Pick one", requestedSchema: { properties, required: ["which"] } },
      ],
    },
    { call: ["session/request_permission", { sessionId: "s", toolCall, options }] },
  );
  const app = await Window.open(scratch);
  await app.send("go");

  await app.get("button", "Answer").click();
  await app.page.getByText("“Which?” needs an answer.").waitFor();
  await app.get("radio", "Beta").check();
  await app.get("textbox", "Anything else?").fill("Be quick");
  expect(await app.violations()).toEqual([]);
  await app.get("button", "New chat").click();
  await app.get("tab", "go").click();
  await app.get("button", "Answer").click();
  await app.get("group", "Plan approval").getByRole("heading", { name: "Steps" }).waitFor();
  await app.get("button", "Keep planning").click();

  await expect
    .poll(() => scratch.journal().flatMap((it) => it.result ?? []))
    .toEqual([
      { action: "accept", content: { which: "b", note: "Be quick" } },
      { outcome: { outcome: "selected", optionId: "no" } },
    ]);
  await expect.poll(app.conversation).toContain("Question: Beta · Be quick");
});

test("a conversation from the agent's own CLI is imported from the list of threads", async () => {
  const scratch = new Scratch();
  const agentCapabilities = { loadSession: true, sessionCapabilities: { list: {} } };
  const asked = { sessionUpdate: "user_message_chunk", content: { type: "text", text: "Why?" } };
  scratch.script({
    on: {
      initialize: [{ reply: { protocolVersion: 1, agentCapabilities } }],
      "session/list": [
        {
          reply: { sessions: [{ sessionId: "cli", cwd: scratch.project, title: "From the CLI" }] },
        },
      ],
      "session/load": [{ update: asked }, { say: "Because." }],
    },
  });
  const app = await Window.open(scratch);
  await app.get("button", "Agent: Scripted").waitFor();

  await app.get("tab", "Threads").click();
  await app.get("button", "Group or import threads").click();
  await app.get("menuitem", "Import from Scripted").click();
  await app.get("button", "From the CLI").click();

  await expect.poll(app.conversation).toContain("Because.");
  expect(await app.front()).toBe("From the CLI");
});

test("a long run of calls is one row, and what came before it is there after a reload", async () => {
  const calls = Array.from({ length: 350 }, (_, n) => call(`r${n}`, "read", "completed"));
  const app = await Window.open(new Scratch().reply(...calls, { say: "All done" }));
  await app.send("Read everything");
  await expect.poll(app.conversation).toContain("All done");

  await app.page.reload();

  await expect.poll(app.conversation).toMatch(/Read everything[^]*350 reads\s+All done/);
  expect(await app.page.locator("[data-position]").count()).toBe(2);
});
