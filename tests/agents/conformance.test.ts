// Checks that Sightline speaks the published agents' ACP, and that the built-in agent behaves as they do.
// The tests are the same for each agent, and what differs is in rig/published-agents.ts. An agent takes
// seconds to start, so one test checks several things. Terminals and imports are in terminal.test.ts.

import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, type TestContext } from "vitest";
import { builtIn, Model, published, TOKENS, versionOf } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { sandboxObstacle } from "../rig/sandbox";
import { checkout, patience, Scratch } from "../rig/scratch";

const IMAGE = `${checkout}/icons/32x32.png`;
const DONE = "That is all.";

describe.for([...published, builtIn].map((it) => [it.id, it] as const))("%s", ([, agent]) => {
  async function begin(context: TestContext, prepare?: (scratch: Scratch) => void) {
    const scratch = new Scratch();
    const model = await Model.behind(agent, scratch, context);
    prepare?.(scratch);
    const chat = await Chat.open(scratch);
    return { scratch, model, chat, thread: chat.thread, project: chat.project };
  }

  test("a new chat: chip, image, usage, edit, approval, denial and Stop", async (context) => {
    const { scratch, model, chat, thread, project } = await begin(context);
    const asksToRun = async (command: string) =>
      expect.soft((await chat.waitForCard()).call).toMatchObject({ kind: "execute", command });

    model.answers("first question", "The first answer.");
    const chip = "my docs/设计 notes.md";
    await chat.host.call("chip.add", { project, path: chip, kind: "file" });
    for (const path of [IMAGE, scratch.write("my log.txt", "attached words")]) {
      await chat.host.call("attachment.add_file", { thread, path });
    }
    await chat.ask("My first question", [{ label: "Page", value: "the chat" }]);
    expect(await chat.replies()).toContain("The first answer.");
    const image = fs.readFileSync(IMAGE, "base64");
    for (const part of [`- file: ${chip}`, "- Page: the chat", "attached words", image]) {
      expect(model.lastRequestWith("first question").includes(part), part).toBe(true);
    }
    expect(await chat.state()).toMatchObject({ agent: agent.id, mode: agent.askingMode });

    await expect.poll(async () => (await chat.state()).usage?.used).toBeGreaterThanOrEqual(TOKENS);
    const { usage } = await chat.state();
    expect(usage?.size).toBeGreaterThan(10 * TOKENS);
    expect(usage?.cost?.[1]).toBe(agent.reportsCost ? "USD" : undefined);

    const prices = scratch.write(scratch.inProject("prices.txt"), "tea 2\ncake 3\n");
    await chat.host.call("guard.set_mode", { project, mode: "ask-first" });
    model.script("raise the price", ...agent.edit(prices, "cake 3", "cake 4"), DONE);
    await chat.send("Please raise the price");
    expect((await chat.waitForCard()).call).toMatchObject({
      kind: "edit",
      diffs: [{ path: "prices.txt", hunks: expect.stringMatching(/^-cake 3$.*^\+cake 4$/ms) }],
    });
    expect(scratch.read("prices.txt")).toBe("tea 2\ncake 3\n");
    expect(await chat.decide(true)).toBe("done");
    expect(scratch.read("prices.txt")).toBe("tea 2\ncake 4\n");

    model.script("make a file", agent.shell("touch made.txt"), DONE);
    await chat.send("Please make a file");
    await asksToRun("touch made.txt");
    expect(scratch.has("made.txt")).toBe(false);
    expect(await chat.decide(true)).toBe("done");
    expect(scratch.has("made.txt")).toBe(true);

    scratch.write(scratch.inProject("build/kept"), "");
    model.script("clean up", agent.shell("rm -rf build"));
    await chat.send("Please clean up");
    await asksToRun("rm -rf build");
    const { position, call } = await chat.waitForCard();
    // Allow lifts Codex's own sandbox, which matters only where Sightline has none around it.
    const lifts_sandbox = agent.id === "codex" && sandboxObstacle !== null;
    expect(call.verdict).toMatchObject({ level: "dangerous", lifts_sandbox });
    expect(await chat.host.call("card.mark_seen", { thread, position })).toBeGreaterThan(9000);
    const early = chat.host.call("card.decide", { thread, position, decision: { type: "allow" } });
    await expect(early).rejects.toMatchObject({ code: "too-early" });
    expect(await chat.decide(false)).toBe("denied");
    expect(scratch.has("build/kept")).toBe(true);
    expect(await chat.notices()).toEqual([]);

    // Even a call that the agent would make without asking is rated by the guardrails, which allow it.
    await chat.host.call("guard.set_mode", { project, mode: "edit-freely" });
    model.script(
      "look round",
      agent.shell("ls docs"),
      ...agent.edit(prices, "tea 2", "tea 5"),
      DONE,
    );
    await chat.ask("Please look round");
    const passed = (await chat.entries("tool")).flatMap(({ call }) =>
      call.verdict?.outcome ? [[call.command, call.verdict.outcome.by]] : [],
    );
    expect.soft(passed).toContainEqual(["ls docs", "safe"]);
    expect(passed.at(-1)).toEqual([null, "mode"]);
    expect(scratch.read("prices.txt")).toBe("tea 5\ncake 4\n");

    model.streamEndlessly("long story", "And so on.\n");
    await chat.send("Tell a long story");
    await expect.poll(chat.replies).toContain("And so on.");
    await chat.host.call("chat.stop", { thread });
    await chat.waitForActivity("idle");
    model.answers("last question", "The last answer.");
    await chat.ask("My last question");
    expect(await chat.replies()).toMatch(/The last answer\.\s*$/);
    expect(model.lastRequestWith("last question").includes("The first answer.")).toBe(true);
    expect(await chat.notices()).toEqual([{ type: "notice", notice: "stopped" }]);
  });

  test("a restart keeps the conversation, and the mode, model and effort", async (context) => {
    const { model, chat, thread } = await begin(context);
    const { chosen } = agent;
    const shown = (message: string) =>
      Object.entries(chosen).flatMap(([kind, option]) =>
        option?.shows.test(model.lastRequestWith(message)) ? kind : [],
      );
    model.answers("first question", "The first answer.");
    model.answers("second question", "The second answer.");
    await chat.ask("My first question");
    expect(shown("first question")).toEqual([]);
    await chat.host.call("chat.set_mode", { thread, mode: chosen.mode.id });
    await chat.choose("model", chosen.model.id);
    if (chosen.effort) await chat.choose("effort", chosen.effort.id);

    await chat.restart();
    await chat.ask("My second question");

    expect(shown("second question")).toEqual([
      "mode",
      "model",
      ...(chosen.effort ? ["effort"] : []),
    ]);
    expect((await chat.state()).mode).toBe(chosen.mode.id);
    expect((await chat.choice("model"))?.current).toBe(chosen.model.id);
    expect((await chat.choice("effort"))?.current).toBe(chosen.effort?.id);
    expect(model.lastRequestWith("second question").includes("The first answer.")).toBe(true);
    expect(await chat.replies()).toBe("The first answer.\nThe second answer.");
    expect(await chat.notices()).toEqual([]);
  });

  const { checklist, question, planning } = agent;
  const cards = Object.entries({ checklist, question, "plan approval": planning });
  const supported = cards.flatMap(([name, feature]) => (feature ? name : []));
  test.runIf(supported.length)(
    `cards of their own: ${supported.join(", ") || "none"}`,
    async (context) => {
      const { model, chat, thread } = await begin(context);

      if (checklist) {
        model.script("make a list", checklist("Weigh the tea"), DONE);
        await chat.ask("Please make a list");
        expect(await chat.entries("plan")).toMatchObject([
          { items: [{ content: "Weigh the tea", status: "pending" }] },
        ]);
      }

      if (question) {
        const options = ["Assam", "Sencha"].map((label) => ({ label, description: "A tea" }));
        model.script("ask me", question({ question: "Which tea?", header: "Tea", options }), DONE);
        await chat.send("Please ask me");
        expect(JSON.stringify(await chat.waitForQuestion())).toContain("Which tea?");
        await chat.answerQuestion("Sencha");
        const messages = JSON.parse(model.requests.findLast((it) => it.includes("Sencha")) ?? "[]");
        const result = messages.findLast((it: { role: string }) => it.role === "tool");
        expect(JSON.stringify(result).match(/Assam|Sencha/g)).toEqual(["Sencha"]);
      }

      if (planning) {
        const { choice } = planning;
        if (choice) await chat.host.call("chat.set_option", { thread, choice, value: "plan" });
        else await chat.host.call("chat.set_mode", { thread, mode: "plan" });
        model.script("plan it", ...planning.propose("1. Boil the water"), "On to the work.");
        await chat.send("Please plan it");
        expect
          .soft((await chat.waitForQuestion()).plan, await chat.diagnostics())
          .toContain("1. Boil the water");
        await chat.answerQuestion(planning.approve);
        expect(planning.approved.test(model.lastRequestWith("plan it"))).toBe(true);
        expect.soft((await chat.entries("reply")).at(-1)?.text).toBe("On to the work.");
        const { mode, choices } = await chat.state();
        expect.soft(mode).toBe(agent.askingMode);
        expect(choices.filter((it) => it.current === "plan")).toEqual([]);
      }

      expect(await chat.notices()).toEqual([]);
    },
  );

  test("the user's sign-in, instructions and MCP server; the project's program once trusted", async (context) => {
    const { scratch, model, chat, project } = await begin(context, (scratch) => {
      scratch.write(path.join(scratch.home, agent.instructions), "Call the user Captain.\n");
      const args = [
        `${checkout}/tests/rig/mcp-server.mjs`,
        "find_order",
        scratch.inProject("listed"),
      ];
      const server = `[mcp.shop]\ncommand = "node"\nargs = ${JSON.stringify(args)}\n`;
      scratch.addSettings(server);
    });
    const [file, contents] = agent.projectRuns(["touch", scratch.inProject("ran")]);
    scratch.write(scratch.inProject(file), contents);
    model.answers("question", "An answer.");

    await chat.send("My first question");
    const { untrusted } = (await chat.waitForActivity("waiting")).state;
    expect(untrusted).toMatchObject([{ file, text: expect.stringContaining("touch") }]);
    // A check starts the agent, but outside the project.
    await chat.host.call("agent.check", { agent: agent.id });
    const { introduction } = (await chat.host.call("agent.states", {}))[agent.id];
    expect(introduction).toMatchObject({ version: versionOf(agent), account: { signed_in: true } });
    expect(introduction?.account?.details.length !== 0).toBe(agent.namesAccount);
    expect(introduction?.methods.length !== 0).toBe(agent !== builtIn);
    expect([scratch.has("ran"), scratch.processes()]).toEqual([false, []]);

    await chat.host.call("project.trust", { project, findings: untrusted.map((it) => it.id) });
    await expect.poll(chat.replies).toContain("An answer.");
    await chat.waitForActivity("idle");
    await expect.poll(() => scratch.has("ran")).toBe(agent !== builtIn);
    expect(model.lastRequestWith("first question").includes("Call the user Captain.")).toBe(true);

    // An agent's first turn may start before an MCP server is ready.
    await expect.poll(() => scratch.has("listed")).toBe(true);
    if (agent.findTool) model.script("second question", agent.findTool("shop"), DONE);
    await chat.ask("My second question");
    expect(model.lastRequestWith("second question").includes("find_order")).toBe(true);
  });

  const timeout = 4 * patience + agent.retriesForMs;
  test(
    "a limit, an expired login and being offline are told apart",
    { timeout },
    async (context) => {
      const { model, chat } = await begin(context);
      async function failsWith(code: string, timeout = patience) {
        await chat.send("Are you there?");
        await chat.waitForActivity("failed", timeout);
        const failure = (await chat.view()).page.entries.at(-1);
        expect.soft(failure, await chat.diagnostics()).toMatchObject({ error: { code } });
      }
      model.answers("first question", "The first answer.");
      await chat.ask("My first question");

      model.refuseRequests(429, {
        type: "usage_limit_reached",
        message: "Usage limit reached. It will reset in 2 hours.",
        resets_at: Math.floor(Date.now() / 1000) + 7200,
      });
      await failsWith(agent.rateLimitCode);

      model.refuseRequests(401, {
        type: "authentication_error",
        message: "Incorrect API key provided",
      });
      await failsWith(agent.signedOutCode ?? "agent-signed-out");

      model.closePort();
      await failsWith(agent.offlineCode ?? "agent-offline", patience + agent.retriesForMs);
    },
  );
});
