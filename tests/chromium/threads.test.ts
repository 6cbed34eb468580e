// Checks the list of threads, and the search in all messages.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { numbered, seed, titled } from "../rig/history";
import { Scratch } from "../rig/scratch";

/** The highlighted match if it lies inside the conversation's box, or else false. */
function visibleMatch(app: Window): Promise<string | false> {
  return app.get("log", "Conversation").evaluate((log) => {
    const [range] = CSS.highlights.get("found") ?? [];
    const box = log.getBoundingClientRect();
    const found = (range as Range)?.getBoundingClientRect();
    return found?.top >= box.top && found.bottom <= box.bottom && String(range);
  });
}

test("the list groups by status, with sub-agents beneath their thread", async () => {
  const subagent = {
    sessionUpdate: "subagent_update",
    sessionId: "sub",
    title: "Helper",
    state: { state: "running" },
  };
  const scratch = new Scratch().script({
    turns: [
      { when: "ask", steps: [{ ask: { call: { toolCallId: "t", title: "rm" } } }] },
      {
        when: "run",
        steps: [
          { update: subagent },
          { as: { session: "sub", steps: [{ say: "Looking" }] } },
          "await_cancel",
        ],
      },
      { steps: [{ say: "ok" }] },
    ],
  });
  const ids = await seed(scratch, titled("Asks", "Runs", "Done", "Front"));
  const app = await Window.open(scratch, { project: false });
  await app.get("tab", "Threads").click();
  await expect.poll(app.threads).toEqual(["storefront", "Front", "Done", "Runs", "Asks"]);

  for (const [index, text] of ["ask", "run", "end"].entries())
    await app.host.call("chat.send", { thread: ids[index], text, view: null });
  await app.get("button", "Group or import threads").click();
  await app.get("menuitemradio", "By status").click();

  await expect
    .poll(app.threads)
    .toEqual([
      "Needs you",
      "Asks",
      "Running",
      "Runs",
      "Helper",
      "Unread",
      "Done",
      "Earlier",
      "Front",
    ]);
  expect(app.host.notified.toSorted()).toEqual([
    "The agent has finished.",
    "The agent needs your answer.",
  ]);
  expect(await app.violations()).toEqual([]);
  await app.get("treeitem", "Done").click();
  await expect.poll(app.threads).not.toContain("Unread");
  await app.get("treeitem", "Helper").click();
  await expect.poll(app.conversation).toContain("Looking");
  expect(await app.get("textbox", "Message").count()).toBe(0);
  await app.get("button", "Open its thread").click();
  await expect.poll(app.front).toBe("Runs");
});

test("a thread is renamed, exported, archived and unarchived by keyboard", async () => {
  const scratch = new Scratch().reply();
  await seed(scratch, titled("A", "v1.2"));
  const app = await Window.open(scratch, { project: false });
  const { keyboard } = app.page;
  await app.get("tab", "Threads").click();
  await app.get("searchbox", "Search all messages").focus();
  await expect.poll(app.threads).toContain("A");

  for (const key of ["ArrowDown", "ArrowDown", "F2"]) await keyboard.press(key);
  await expect.poll(app.focused).toBe("Name");
  await keyboard.type("<b>Mine\n");
  await expect.poll(app.tabs).toEqual(["A", "<b>Mine"]);
  await expect.poll(app.focused).toBe("<b>Mine");
  await keyboard.press("Shift+F10");
  await app.get("menuitem", "Export as Markdown").press("Enter");
  await app.get("textbox", "Path").fill(scratch.root);
  await app.get("button", "Save here").press("Enter");
  await expect
    .poll(() => fs.readFileSync(`${scratch.root}/sightline-b-Mine.md`, "utf8"))
    .toContain("About v1.2");

  await app.choose("A", "Archive");
  await expect.poll(app.threads).toEqual(["storefront", "<b>Mine", "Archived"]);
  await app.get("treeitem", "Archived").press("ArrowRight");
  await app.choose("A", "Unarchive");
  await expect.poll(app.threads).toEqual(["storefront", "<b>Mine", "A"]);
});

test("threads are deleted from a menu, and several by keyboard or mouse, after one question", async () => {
  const scratch = new Scratch().reply();
  await seed(scratch, titled("A", "B", "C", "D", "E", "F"));
  const app = await Window.open(scratch, { project: false });
  const { keyboard } = app.page;
  await app.get("tab", "Threads").click();

  await app.choose("F", "Show the agent’s log");
  await app.chooseOnTab("F", "Delete thread…");
  expect(await app.get("dialog", "Delete “F”?").innerText()).toContain("Scripted’s own copy stays");
  await app.get("button", "Delete").click();
  await expect.poll(app.tabs).toEqual(["A", "B", "C", "D", "E"]);
  await expect.poll(() => app.get("region", "Viewer").count()).toBe(0);

  await app.get("treeitem", "D").focus();
  for (const key of ["Shift+ArrowDown", "Delete"]) await keyboard.press(key);
  await app.get("dialog", "Delete 2 threads?").getByRole("button", { name: "Cancel" }).click();
  await expect.poll(app.focused).toBe("C");
  expect([await app.selected(), await app.violations()]).toEqual([["D", "C"], []]);
  await keyboard.press("Delete");
  await app.get("button", "Delete").press("Enter");
  await expect.poll(app.threads).toEqual(["storefront", "E", "B", "A"]);
  await expect.poll(app.focused).toBe("A");

  await app.get("treeitem", "A").click({ modifiers: ["ControlOrMeta"] });
  await app.choose("A", "Delete threads…");
  await app.get("button", "Delete").click();
  await expect.poll(app.threads).toEqual(["storefront", "B"]);
});

test("several threads are chosen and deleted by touch", async () => {
  const scratch = new Scratch().reply();
  await seed(scratch, titled("A", "B", "C"));
  const phone = { viewport: { width: 380, height: 700 }, hasTouch: true, isMobile: true };
  const app = await Window.open(scratch, { project: false, ...phone });

  await app.tap("tab", "Threads");
  await app.tap("button", "Actions for A");
  await app.tap("menuitem", "Select");
  await app.tap("treeitem", "C");
  await app.tap("button", "Delete threads…");
  await app.tap("button", "Delete");

  await expect.poll(app.threads).toEqual(["storefront", "B"]);
});

test("hits are grouped under their thread, and follow its title and its deletion", async () => {
  const scratch = new Scratch().reply();
  const messages = ["one", "a **needle**", "needle b", "`needle` c", "needle d"];
  const [first, second] = await seed(scratch, [
    { title: "First", messages },
    { title: "Second", messages: ["needle e"] },
  ]);
  const app = await Window.open(scratch, { project: false });
  const lines = async () =>
    (await app.get("listbox").innerText()).split("\n").filter((it) => it && it !== "now");
  await app.get("tab", "Threads").click();
  const box = app.get("searchbox", "Search all messages");

  await box.fill("needle");
  const latest = ["needle d", "needle c", "needle b"];
  await expect
    .poll(lines)
    .toEqual(["Second", "needle e", "First", ...latest, "Show more (1 left)"]);
  for (const key of ["PageDown", "Enter"]) await box.press(key);
  await expect.poll(lines).toContain("a needle");
  await app.host.call("thread.rename", { thread: first, title: "Renamed" });
  await app.host.call("thread.delete", { threads: [second] });

  await expect.poll(lines).toEqual(["Renamed", ...latest, "a needle"]);
});

test("a search jumps to the match, deep in a long reply of a long closed thread", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const messages = numbered(2000);
  messages[701] = [...numbered(60), "购物车", ...numbered(60)].join("\n\n");
  const [long] = await seed(scratch, [{ title: "Long", messages }, ...titled("Other")]);
  const app = await Window.open(scratch, { project: false });
  await app.host.call("tab.close", { thread: long });
  await app.get("tab", "Threads").click();
  const box = app.get("searchbox", "Search all messages");

  await box.fill("车");
  await app.get("listbox").getByRole("option").click();

  await expect.poll(() => visibleMatch(app)).toBe("车");
  expect(await app.violations()).toEqual([]);
  await box.fill("m1850x");
  await expect.poll(() => app.get("listbox").getByRole("option").innerText()).toContain("m1850x");
  await box.press("Enter");
  await expect.poll(() => visibleMatch(app)).toBe("m1850x");
  await app.get("log", "Conversation").hover();
  await expect
    .poll(async () => {
      await app.page.mouse.wheel(0, 1500);
      return app.conversation();
    })
    .toContain("m1999x");
  await box.fill("m20x");
  await expect
    .poll(() => app.get("listbox").getByRole("option").last().innerText())
    .toContain("m20x");
  await app.get("listbox").getByRole("option").last().click();
  await expect.poll(() => visibleMatch(app)).toBe("m20x");
  await app.send("back to the end");
  await expect.poll(app.conversation).toMatch(/m1999x.*back to the end.*ok/s);
});

test("a long chat draws what is in view, loses no key while it streams, and keeps the reader's place", async () => {
  const scratch = new Scratch().reply({ stream: "word ".repeat(5000) });
  const messages = numbered(2000).map((text) => `${text}\n`.repeat(30));
  await seed(scratch, [...titled("Other"), { title: "Long", messages }]);
  const app = await Window.open(scratch, { project: false });
  const log = app.get("log", "Conversation");
  const topmost = () =>
    log.evaluate((element) => {
      const { x, y, width } = element.getBoundingClientRect();
      const entry = document.elementFromPoint(x + width / 2, y + 5).closest("[data-position]");
      return `${entry?.getAttribute("data-position")} ${Math.round(entry?.getBoundingClientRect().y / 4)}`;
    });
  await app.send("go");
  await expect.poll(app.conversation).toContain("word word");

  await log.hover();
  await app.page.mouse.wheel(0, -3000);
  await app.get("button", "Go to the latest message").waitFor();
  await app.get("textbox", "Message").pressSequentially("typed while it streams");
  // No entry is under a pointer until the list has come to rest.
  await expect.poll(topmost).toMatch(/^\d/);
  const place = await topmost();
  await app.get("tab", "Other").click();
  await expect.poll(app.conversation).toContain("About Other");
  await app.get("tab", "Long").click();

  await expect.poll(topmost).toBe(place);
  expect(await app.draft()).toBe("typed while it streams");
  expect(await log.getByRole("article").count()).toBeLessThan(30);
});

test.skipIf(process.platform === "win32")(
  "a match in a thread that is in its terminal shows in the transcript",
  async () => {
    const scratch = new Scratch().reply().terminal("echo resumed; read x");
    const [thread] = await seed(scratch, [{ title: "Away", messages: numbered(4) }]);
    const app = await Window.open(scratch, { project: false });
    await app.host.call("thread.move_to_terminal", { thread });
    await app.get("tab", "Threads").click();

    await app.get("searchbox", "Search all messages").fill("m2x");
    await app.get("listbox").getByRole("option").click();

    await app.get("button", "Back to the terminal").waitFor();
    await expect.poll(() => visibleMatch(app)).toBe("m2x");
    await app.get("button", "Back to the terminal").click();
    await expect.poll(app.focused).toBe("Terminal");
  },
);
