// Checks the chats' tabs: restoring, moving, closing, and projects that have moved.

import fs from "node:fs";
import { expect, test } from "vitest";
import { boxOf, PHONE, Window } from "../rig/chromium";
import { seed, titled } from "../rig/history";
import { Scratch } from "../rig/scratch";

async function withTabs(scratch: Scratch, titles: string[], device = {}) {
  const ids = await seed(scratch, titled(...titles));
  return { ids, app: await Window.open(scratch, { project: false, ...device }) };
}

test("an agent starts only for a tab that the user turns to", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const { app, ids } = await withTabs(scratch, ["A", "B", "C"]);
  const resumed = () =>
    scratch
      .journal()
      .flatMap((request) => (request.method === "session/resume" ? request.params.sessionId : []));
  await expect.poll(app.focused).toBe("Message");
  expect(await app.conversation()).toContain("About C");

  await app.get("tab", "A").click();

  await expect.poll(resumed).toEqual([ids[0]]);
  await app.page.reload();
  await app.host.call("tab.select", { thread: ids[1] });
  await app.get("textbox", "Message").press("x");
  await expect.poll(resumed).toEqual([ids[0], ids[1]]);
  expect(scratch.agentStarts()).toBe(2);
});

test("the Tab key counts as turning to a restored chat", async () => {
  const scratch = new Scratch().reply();
  const { app } = await withTabs(scratch, ["A"]);
  await expect.poll(app.focused).toBe("Message");

  await app.page.keyboard.press("Tab");

  await expect.poll(scratch.agentStarts).toBe(1);
});

test("tabs move by drag and by key, and the usual keys step, close and reopen", async () => {
  const { app } = await withTabs(new Scratch().reply(), ["A", "B", "C"]);
  const press = (keys: string) => app.page.keyboard.press(keys);

  await app.get("tab", "A").dragTo(app.get("tab", "C"), { steps: 4 });
  await expect.poll(app.tabs).toEqual(["B", "C", "A"]);
  expect(await app.front()).toBe("C");
  await press("Control+Shift+PageUp");
  await expect.poll(app.tabs).toEqual(["C", "B", "A"]);
  for (const [keys, front] of [
    ["Control+9", "A"],
    ["Control+Tab", "C"],
    ["Control+PageUp", "A"],
    ["Control+2", "B"],
  ]) {
    await press(keys);
    await expect.poll(app.front).toBe(front);
  }
  await press("Control+w");
  await expect.poll(app.tabs).toEqual(["C", "A"]);
  await press("Control+Shift+t");

  await expect.poll(app.tabs).toEqual(["C", "A", "B"]);
  await press("Control+t");
  await expect.poll(app.front).toBe("Agent Chat");
});

test("a tab's menu copies its id, finds it in Threads, archives and closes the others", async () => {
  const scratch = new Scratch().reply({ say: "Half" }, "await_cancel");
  const { app, ids } = await withTabs(scratch, ["A", "B", "C", "D"]);
  await app.send("go");
  await expect.poll(app.conversation).toContain("Half");

  await app.chooseOnTab("B", "Copy thread ID");
  await expect.poll(app.clipboard).toBe(ids[1]);
  await app.chooseOnTab("B", "Select in Threads");
  await expect.poll(app.focused).toBe("B");
  await app.chooseOnTab("B", "Archive");
  await expect.poll(app.tabs).toEqual(["A", "C", "D"]);
  await app.chooseOnTab("A", "Close others");
  await app.get("button", "Cancel").click();
  expect(await app.tabs()).toEqual(["A", "C", "D"]);
  await app.chooseOnTab("A", "Close others");
  await app.get("button", "Stop and close").click();

  await expect.poll(app.tabs).toEqual(["A"]);
  await app.get("treeitem", "D").click();
  await app.get("button", "Continue").click();
  await expect.poll(scratch.messages).toEqual(["go", "Continue from where you were interrupted."]);
});

test("thirty tabs overflow into a menu that a finger can use", async () => {
  const titles = Array.from({ length: 30 }, (_, index) => `Thread ${index}`);
  const { app } = await withTabs(new Scratch().reply(), titles, PHONE);
  const inView = async (name: string) => {
    const { x, width } = await boxOf(app.get("tab", name));
    const bar = await boxOf(app.get("button", "New chat"));
    // A tab can be a little wider than the room that it has.
    return x >= -20 && x + width <= bar.x + 20;
  };
  await expect.poll(() => inView("Thread 29")).toBe(true);

  await app.tap("button", "More tabs");
  await app.tap("menuitemradio", "Thread 3");
  await expect.poll(() => inView("Thread 3")).toBe(true);
  await app.tap("button", "Actions for this tab");
  await app.tap("menuitem", "Move left");

  await expect.poll(async () => (await app.tabs()).indexOf("Thread 3")).toBe(2);
  await app.tap("button", "New chat");
  await expect.poll(app.front).toBe("Agent Chat");
  await app.send("A title that is much longer");
  await expect.poll(() => inView("A title that is much longer")).toBe(true);
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
});

test("a project that has moved closes its tabs with a warning, and Locate brings them back", async () => {
  const scratch = new Scratch().reply();
  await seed(scratch, titled("A", "B"));
  fs.renameSync(scratch.project, `${scratch.home}/moved`);
  const app = await Window.open(scratch, { project: false });

  await expect.poll(() => app.get("alert").first().innerText()).toContain("2 tabs were closed");
  await app.get("button", "Locate…").click();
  await app.get("textbox", "Path").fill(`${scratch.home}/moved`);
  await app.get("button", "Use this folder").click();

  await expect.poll(app.tabs).toEqual(["A", "B"]);
  await expect.poll(app.rows).toContain("README.md");
  expect(await app.get("alert").count()).toBe(0);
});

test("a project that moves while it is open is located from the failed message", async () => {
  const scratch = new Scratch().reply({ say: "Found it" });
  const app = await Window.open(scratch);
  await expect.poll(app.rows).toContain("README.md");
  fs.renameSync(scratch.project, `${scratch.home}/moved`);

  await app.send("hello");
  await app.get("group", "Failure").getByRole("button", { name: "Locate…" }).click();
  await app.get("textbox", "Path").fill(`${scratch.home}/moved`);
  await app.get("button", "Use this folder").click();
  await app.get("button", "Project: moved").waitFor();
  await app.get("group", "Failure").getByRole("button", { name: "Retry" }).click();

  await expect.poll(app.conversation).toContain("Found it");
});

test("a chat whose agent has gone stays readable, with the diagnosis and Retry", async () => {
  const scratch = new Scratch().reply();
  const { app } = await withTabs(scratch, ["A", "B"]);
  scratch.write("data/settings.toml", '[agents.scripted]\ncommand = "gone"\n');

  await app.get("tab", "A").click();

  await expect
    .poll(() => app.get("alert").innerText())
    .toMatch(new RegExp(`gone.*${scratch.bin}`, "s"));
  expect(await app.conversation()).toContain("About A");
  scratch.reply();
  await app.get("button", "Retry").click();
  await expect.poll(scratch.agentStarts).toBe(1);
});

test("a chat that stays drawn behind another shares nothing, shows no card as seen, and catches up", async () => {
  const scratch = new Scratch();
  const gate = `${scratch.root}/gate`;
  const failed = {
    sessionUpdate: "tool_call",
    toolCallId: "1",
    title: "Broken",
    status: "failed",
    kind: "execute",
  };
  const call = {
    toolCallId: "2",
    kind: "execute",
    title: "Remove",
    rawInput: { command: "rm -rf build" },
  };
  const steps = [
    { update: failed },
    { say: "Before" },
    { await_file: gate },
    { count: 50 },
    { ask: { call } },
  ];
  const app = await Window.open(
    scratch.script({ turns: [{ when: "first", steps }, { steps: [{ say: "Noted." }] }] }),
  );
  await app.send("first");
  await expect.poll(app.conversation).toContain("Before");
  await app.get("button", "New chat").click();
  await expect.poll(app.conversation).not.toContain("Before");
  await expect.poll(app.focused).toBe("Message");

  scratch.write(gate, "");
  await expect.poll(() => app.page.locator("[inert]").textContent()).toContain("rm -rf build");
  await app.send("second");
  await expect.poll(app.conversation).toContain("Noted.");

  expect(scratch.hiddenBlocks()[1]).toContain("- Page: chat");
  expect(scratch.hiddenBlocks()[1]).not.toContain("Opened tool call");
  expect(app.asked.has("card.mark_seen")).toBe(false);
  await app.get("tab", "first").click();
  await expect.poll(app.conversation).toContain(`Before${[...Array(50).keys()].join(" ")}`);
  await expect.poll(() => app.asked.has("card.mark_seen")).toBe(true);
});
