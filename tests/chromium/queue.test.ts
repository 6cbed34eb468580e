// Checks the queue of messages that wait for the running turn.

import { expect, test } from "vitest";
import { PHONE, Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

async function openBusyChat(device = {}) {
  const turns = [
    { when: "long", steps: [{ say: "Busy" }, "await_cancel"] },
    { steps: [{ say: "ok" }] },
  ];
  const scratch = new Scratch().script({ turns });
  const app = await Window.open(scratch, device);
  await app.send("long");
  await expect.poll(app.conversation).toContain("Busy");
  const items = app.get("list", "Queued messages").getByRole("listitem");
  const queued = async () => (await items.allInnerTexts()).map((text) => text.trim());
  const press = (text: string, name: string) =>
    items.filter({ hasText: text }).getByRole("button", { name }).click();
  return { scratch, app, queued, press };
}

test("Send stays beside Stop, and the queue is edited, reordered, paused and resumed", async () => {
  const { scratch, app, queued, press } = await openBusyChat();
  expect(await app.get("button", "Send").count()).toBe(0);
  await app.choose("docs", "Add to chat context");
  await app.get("textbox", "Message").fill("one");
  await app.get("button", "Stop").waitFor();
  await app.get("button", "Send").click();
  for (const text of ["two", "three"]) await app.send(text);
  await expect.poll(queued).toEqual(["one docs", "two", "three"]);
  expect(await app.violations()).toEqual([]);

  await press("one", "Move down");
  await expect.poll(queued).toEqual(["two", "one docs", "three"]);
  await expect.poll(app.focused).toBe("Move down");
  await press("three", "Remove");
  await press("two", "Edit");
  await app.get("textbox", "Queued text").fill("second");
  await app.page.keyboard.press("Enter");
  await expect.poll(app.focused).toBe("Message");
  await app.get("button", "Stop").click();
  await expect.poll(app.conversation).toContain("Stopped");
  await app.page.reload();
  await expect.poll(queued).toEqual(["second", "one docs"]);
  await app.get("button", "Resume").click();

  await expect.poll(scratch.messages).toEqual(["long", "second", "one"]);
  expect(scratch.hiddenBlocks()[2]).toContain("- folder: docs");
});

test("a message whose edit is left for another tab waits, and goes only once that is saved", async () => {
  const scratch = new Scratch();
  const slow = [{ say: "Busy" }, { await_file: `${scratch.root}/go` }];
  const app = await Window.open(scratch.script({ turns: [{ when: "long", steps: slow }] }));
  await app.send("long");
  await app.send("delete the logs");
  await app.get("button", "Edit").click();
  await app.get("textbox", "Queued text").fill("delete the");

  await app.get("button", "New chat").click();
  await app.get("tab", "Agent Chat").waitFor();
  scratch.write("go", "");
  await expect.poll(() => app.get("tab", "long").getAttribute("aria-description")).toBe("Unread");
  expect(scratch.messages()).toEqual(["long"]);

  await app.get("tab", "long").click();
  await app.get("textbox", "Queued text").press("End");
  await app.page.keyboard.type(" old logs\n");
  await expect.poll(scratch.messages).toEqual(["long", "delete the old logs"]);
});

test("by touch, Send now is in the message's menu", async () => {
  const { scratch, app } = await openBusyChat(PHONE);
  await app.send("urgent");

  await app.tap("button", "Actions for this message");
  await app.tap("menuitem", "Send now");

  await expect.poll(scratch.messages).toEqual(["long", "urgent"]);
});

test("an edit outlives a reload and another edit, unless it is cancelled", async () => {
  const { app, queued, press } = await openBusyChat();
  const field = app.get("textbox", "Queued text");
  const stored = async () =>
    JSON.stringify(
      await app.host.call("thread.get", {
        thread: (await app.host.call("workspace.get", {})).selected,
      }),
    );
  for (const text of ["one", "two"]) await app.send(text);
  await press("one", "Edit");
  await field.fill("first");
  await expect.poll(stored).toContain("first");
  await app.page.reload();
  await expect.poll(() => field.inputValue()).toBe("first");

  await press("two", "Edit");
  await field.nth(1).fill("second");
  await app.get("button", "Cancel").nth(1).click();
  await app.get("button", "Save").first().click();

  await expect.poll(queued).toEqual(["first", "two"]);
});

test("a queued message shows the block that it will carry", async () => {
  const { scratch, app, queued, press } = await openBusyChat();
  await app.get("treeitem", "README.md").click();
  await app.get("heading", "Storefront").waitFor();
  await app.send("one");
  await expect.poll(queued).toEqual(["one"]);
  await app.get("button", "Close README.md").click();

  await press("one", "Show or hide what goes with it");
  const shown = await app.get("list", "Queued messages").locator("pre").textContent();
  await press("one", "Send now");

  expect(shown).toContain("- Open file: README.md");
  await expect.poll(() => scratch.hiddenBlocks()[1]).toBe(shown);
});
