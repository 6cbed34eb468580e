// Checks tabs, terminals and the chats' own window in the real app.

import { expect, test } from "vitest";
import { Desktop, ENTER, runCommandLine } from "../rig/desktop";
import { seed, titled } from "../rig/history";
import { Scratch } from "../rig/scratch";

test.for(["quit", "kill"] as const)(
  "after a %s in mid-stream every tab is back, and a process starts only where the user turns",
  async (end) => {
    const scratch = new Scratch().reply({ stream: "word ".repeat(9000) });
    scratch.terminal("trap '' HUP; echo $1; sleep 300 & wait");
    await seed(scratch, titled("A", "B"));
    const app = await Desktop.start(scratch);
    const count = (program: string) =>
      scratch.processes().filter((line) => line.includes(program) && !line.includes("--supervise"))
        .length;
    await app.find("button", "Agent: Scripted");
    await app.click("button", "More tabs");
    await app.click("menuitem", "Scripted in a terminal");
    await expect.poll(app.terminal).toContain("new");
    await app.click("tab", "A");
    await expect.poll(app.conversation).toContain("About A");
    await app.type("Message", "draft in A");
    await app.click("tab", "B");
    await expect.poll(app.conversation).toContain("About B");
    await app.type("Message", `go${ENTER}`);
    await expect.poll(() => app.hasStored("word word word")).toBe(true);
    await expect.poll(() => [count("scripted-agent"), count("sleep")]).toEqual([2, 1]);

    await app[end](true);
    await expect.poll(() => scratch.processes()).toEqual([]);
    await app.launch();

    await expect.poll(app.conversation).toMatch(/About B.*go.*word word word.*Interrupted/s);
    await app.find("button", "Continue");
    const failedTabs = "return document.querySelectorAll('[role=tablist] [title=Failed]').length";
    expect(await app.run(failedTabs)).toBe(end === "kill" ? 1 : 0);
    expect((await app.text("tablist", "Chats")).trim().split(/\n+/)).toEqual([
      "A",
      "B",
      "Agent Chat",
    ]);
    expect([scratch.processes(), scratch.agentStarts()]).toEqual([[], 2]);
    await app.click("tab", "A");
    await expect.poll(() => app.text("textbox", "Message")).toBe("draft in A");
    await expect.poll(() => [count("scripted-agent"), count("sleep")]).toEqual([1, 0]);
    await app.click("tab", "Agent Chat");
    await expect.poll(() => [count("scripted-agent"), count("sleep")]).toEqual([1, 1]);
    await app.kill();
    await expect.poll(() => scratch.processes()).toEqual([]);
  },
);

test("a shell takes real keys and the real clipboard", async () => {
  const scratch = new Scratch().reply({ say: "```\necho pas''ted\n```" });
  const app = await Desktop.start(scratch, scratch.project);
  await app.type("Message", `go${ENTER}`);
  await app.click("button", "Copy code");

  app.xdotool("key", "ctrl+grave");
  await expect.poll(app.terminal).toMatch(/[$#]/);
  app.xdotool("key", "ctrl+shift+v");
  await expect.poll(app.terminal).toContain("pas''ted");
  app.xdotool("key", "Return");

  await expect.poll(app.terminal).toContain("pasted");
});

test("in their own window the chats still share the main window's view, and come back", async () => {
  const scratch = new Scratch().reply({ say: "See `README.md`" });
  const app = await Desktop.start(scratch, scratch.project);
  await app.type("Message", "typed before");
  await app.click("treeitem", "docs");
  await app.click("treeitem", "pricing.md");

  await app.click("button", "Appearance");
  await app.click("menuitem", "Chats in their own window");
  await app.switchToWindow("Sightline chats", 2);
  await app.type("Message", ENTER);

  await expect.poll(scratch.messages).toEqual(["typed before"]);
  expect(scratch.hiddenBlocks()[0]).toContain("- Open file: docs/pricing.md (rendered)");
  await app.click("button", "Share view");
  await app.type("Message", "typed there");
  await app.click("link", "README.md");
  await app.switchToWindow("Sightline", 2);
  await app.find("button", "Close README.md");
  await app.click("button", "Appearance");
  await app.click("menuitem", "Chats in this window");
  await app.switchToWindow("Sightline", 1);
  await app.type("Message", ENTER);
  await expect.poll(scratch.messages).toEqual(["typed before", "typed there"]);
  expect(scratch.hiddenBlocks()[1]).toContain("sharing off");
});

test("quitting from the main window keeps the draft of the chats' window, which a reload reconnects", async () => {
  const scratch = new Scratch().reply();
  scratch.write("data/preferences.json", { chat_window: true });
  const app = await Desktop.start(scratch, scratch.project);
  await app.switchToWindow("Sightline chats", 2);
  await app.find("textbox", "Message");
  await app.run("window.isOldPage = true; setTimeout(() => location.reload())");
  await expect.poll(() => app.run("return 'isOldPage' in window")).toBe(false);
  await app.type("Message", "unsent words");

  await app.switchToWindow("Sightline", 2);
  await app.quit();
  await app.launch();

  await app.switchToWindow("Sightline chats", 2);
  await expect.poll(() => app.text("textbox", "Message")).toBe("unsent words");
});

test("threads and export print without a display, beside the running app", async () => {
  const scratch = new Scratch().reply();
  const ids = await seed(scratch, titled("Older", "Newer"));
  await Desktop.start(scratch);
  const run = (...args: string[]) => runCommandLine(scratch, [...args, "--data-dir", scratch.data]);

  expect(run("threads").stdout).toMatch(
    new RegExp(`^${ids[1]}\tscripted\tNewer\t${scratch.project}\t20.*\n${ids[0]}\t`),
  );
  expect(JSON.parse(run("threads", "--json").stdout).map((it) => it.id)).toEqual(ids.toReversed());
  expect(run("export", ids[0]).stdout).toMatch(/^# Older\n.*About Older.*Noted/s);
  expect(JSON.parse(run("export", ids[0], "--json").stdout).messages).toHaveLength(2);
  expect(run("export", "none")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("no thread"),
  });
  expect(run("export").status).toBe(2);
});
