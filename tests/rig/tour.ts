// Walks through every page, dialog and card of the UI, in the wide or the narrow layout.

import fs from "node:fs";
import { expect } from "vitest";
import { type Options, Window } from "./chromium";
import { DevServer } from "./dev-server";
import { sandboxObstacle } from "./sandbox";
import { openSandboxedChat } from "./sandboxed-chat";
import { checkout, Scratch } from "./scratch";

const update = (sessionUpdate: string, more: object) => ({ update: { sessionUpdate, ...more } });
const run = (command: string) => ({
  ask: { call: { toolCallId: command, title: command, kind: "execute", rawInput: { command } } },
});

/** The agent's own words are numbers or code, so that any word on screen is the app's or a name. */
const TURNS = [
  {
    when: "1",
    steps: [
      update("plan", { entries: [{ content: "1", priority: "low", status: "in_progress" }] }),
      { think: "2" },
      update("tool_call", { toolCallId: "r", title: "3", kind: "read", status: "completed" }),
      { run: [{ write: ["README.md", "# 4\n"] }] },
      { write: ["docs/5.md", "5\n"] },
      { say: "6 `7` [8](https://example.com)\n\n```ts\nconst a: Cart = 1 + 'b'; // c\n```" },
      update("usage_update", { used: 50, size: 200, cost: { amount: 0.4, currency: "USD" } }),
    ],
  },
  { when: "2", steps: [run("rm -rf docs"), { stderr: "9" }, { exit: 1 }] },
];

type Inspect = (app: Window, stop: string, scratch: Scratch) => Promise<void>;

/** Returns a function that waits for an element and for the end of the animations, and then inspects. */
function stopsIn(app: Window, scratch: Scratch, inspect: Inspect) {
  return async (name: string, ...awaited: Parameters<Window["get"]>) => {
    await app
      .get(...awaited)
      .first()
      .waitFor();
    await app.page.waitForFunction(() =>
      document
        .getAnimations()
        .every(
          (animation) =>
            animation.effect?.getComputedTiming().endTime === Infinity ||
            animation.playState !== "running",
        ),
    );
    await inspect(app, name, scratch);
  };
}

/** Calls `inspect` at each stop of the tour, once that stop is drawn. */
export async function tour(options: Options, inspect: Inspect): Promise<void> {
  await tourPages(options, inspect);
  if (sandboxObstacle === null) await tourSandbox(options, inspect);
}

/** The sandbox's stops need an agent that runs real commands. */
export async function tourSandbox(options: Options, inspect: Inspect): Promise<void> {
  const { scratch, app, run, query } = await openSandboxedChat(options, (scratch) => {
    scratch.write(scratch.inProject("1.sh"), "touch ~/datasets/2.csv ~/.profile\n");
    scratch.spyOn("gh");
  });
  const stop = stopsIn(app, scratch, inspect);

  const ended = await run("bash 1.sh", query, "gh pr create");
  await stop("network card", "button", "Allow once");
  await app.get("button", "Always in this chat").click();
  await stop("way out", "button", "Allow");
  await app.get("button", "Deny").click();
  await ended();
  await stop("blocked", "button", "Allow…");
  await app.get("button", "Allow…").click();
  await stop("sandbox", "list", "Allowed");
}

async function tourPages(options: Options, inspect: Inspect): Promise<void> {
  const scratch = new Scratch();
  if (process.platform !== "win32") scratch.commit();
  scratch.write("data/settings.toml", "colour = 1");
  const app = await Window.open(scratch, { ...options, project: false });
  const { keyboard } = app.page;
  const stop = stopsIn(app, scratch, inspect);
  const leave = async () => {
    await keyboard.press("Escape");
    await app.page.locator("[role=dialog], [role=menu]").first().waitFor({ state: "detached" });
  };
  /** Opens a dialog or a menu by its button, and closes it again. */
  const visit = async (button: string, role: "dialog" | "menu" = "dialog") => {
    await app.get("button", button).first().click();
    await stop(button, role);
    await leave();
  };
  const toChat = () => app.perform("Go to the message box");

  await stop("welcome", "alert");
  await app.get("button", "Open folder").click();
  await app.get("option", "storefront").click();
  await stop("picker", "option", "docs");
  await app.get("button", "Open").click();
  await stop("no agent", "button", "Add a model");
  await visit("Add a model");

  scratch.script({ turns: TURNS });
  scratch.addSettings('[mcp.gone]\ncommand = "gone"\n');
  scratch.write(scratch.inProject(".claude/settings.json"), { hooks: { Stop: "1" } });
  await app.page.reload();
  await stop("empty chat", "button", "Agent: Scripted");
  await app.perform("Show Files");
  await app.get("treeitem", "docs").hover();
  await app.get("button", "Actions for docs").click();
  await stop("file menu", "menu");
  await app.get("menuitem", "Add to chat context").click();
  await toChat();
  await stop("chips", "list", "Context");
  await app.send("1");
  await stop("trust", "group", "Trust");
  await app.get("button", "Trust and start").click();
  await stop("turn", "button", "Undo turn");
  await visit("Undo turn");
  await app.get("button", "Review").click();
  await stop("diff", "grid");
  await app.perform("Show Changes");
  await stop("changes", "listbox");
  if (process.platform !== "win32") {
    for (const action of ["Commit…", "New chat in a worktree…"]) {
      await app.perform(action);
      await stop(action, "dialog");
      await leave();
    }
    scratch.write(scratch.inProject(".git/hooks/pre-commit"), "#!/bin/sh\n", 0o755);
    await app.perform("Commit…");
    await app.get("button", "Commit").click();
    await stop("hooks", "list", "Git hooks");
    await app.get("button", "Cancel").click();
    await app.get("textbox", "Commit message").waitFor();
    await leave();
  }

  await toChat();
  await app.send("2");
  await stop("card", "group", "Approval");
  await app.send("3");
  await stop("queue", "list", "Queued messages");
  await app.perform("Show Approvals");
  await stop("inbox", "group", "Approval");
  await app.get("button", "Deny").first().click();
  await toChat();
  await stop("failure", "group", "Failure");
  await app.perform("Show Threads");
  await stop("threads", "tree", "Threads");

  await app.perform("Search in files");
  await keyboard.type("cart");
  await stop("search", "tree", "Search results");
  await app.perform("Search file names");
  await app.get("treeitem", "cart.ts src/checkout").click();
  await app.get("button", "Find").click();
  await stop("editor", "textbox", "Contents of cart.ts");

  for (const [action, page] of [
    ["Manage agents", "Agents"],
    ["Models and MCP servers", "Models and MCP servers"],
    ["Show this chat’s tools", "Tools"],
    ["Help", "Help"],
    ["Settings", "Settings"],
  ]) {
    await app.perform(action);
    await app.get("region", page).waitFor();
    await expect
      .poll(() =>
        app.get("region", page).getByRole("status").filter({ hasText: "Loading" }).count(),
      )
      .toBe(0);
    await stop(page, "region", page);
  }
  await visit("Add an agent");
  await keyboard.press("Control+Shift+P");
  await stop("palette", "dialog");
  await leave();

  const rules = fs.readFileSync(`${checkout}/docs/examples/project.toml`);
  scratch.write(scratch.inProject(".sightline/project.toml"), rules);
  await app.host.call("link.follow", {
    link: "sightline://chat?objectType=1&objectId=2&envId=prod",
  });
  await stop("production", "combobox", "Environment");
  await visit("Guardrails: Ask first", "menu");
  await app.get("button", "Share view")[options.hasTouch ? "tap" : "hover"]();
  await stop("eye", "region", "Shared with the next message");
  await keyboard.press("Escape");
  if (process.platform !== "win32") {
    const server = new DevServer(scratch);
    await app.perform("Run a script or command…");
    await stop("scripts", "group", "package.json");
    await app.get("group", "package.json").getByRole("option").first().click();
    await stop("process", "button", `Open http://localhost:${await server.port()} in the browser`);
    await toChat();
    await stop("processes", "list", "Processes");
    await app.perform("New terminal");
    await stop("terminal", "textbox", "Terminal");
  }
}
