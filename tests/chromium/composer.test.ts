// Checks the message box: keys, chips, drafts, completion and attachments.

import fs from "node:fs";
import { expect, test } from "vitest";
import { boxOf, PHONE, Window } from "../rig/chromium";
import { checkout, Scratch } from "../rig/scratch";

test("Shift+Enter breaks the line, and the Enter that confirms a composition sends nothing", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  const message = app.get("textbox", "Message");
  await expect.poll(app.focused).toBe("Message");

  await app.page.keyboard.type("one");
  await app.page.keyboard.press("Shift+Enter");
  await app.page.keyboard.insertText("にほん");
  await message.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await message.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  expect(await app.draft()).toBe("one\nにほん");
  await app.page.keyboard.press("Enter");

  await expect.poll(scratch.messages).toEqual(["one\nにほん"]);
  expect(await app.draft()).toBe("");
});

test("adding a file makes one chip and leaves the focus in the composer", async () => {
  const app = await Window.open(new Scratch());
  await expect.poll(app.focused).toBe("Message");

  for (const entry of ["README.md", "docs", "README.md"])
    await app.choose(entry, "Add to chat context");

  await expect
    .poll(() => app.get("list", "Context").getByRole("listitem").allInnerTexts())
    .toEqual(["README.md", "docs"]);
  await expect.poll(app.focused).toBe("Message");
  await app.get("button", "Pin docs").click();
  await app.get("button", "Remove README.md").click();
  await expect.poll(() => app.get("button", "Pin docs").getAttribute("aria-pressed")).toBe("true");
  await expect.poll(() => app.get("list", "Context").innerText()).toBe("docs");
});

test("a pinned chip whose file is renamed is marked as missing, and still sends its path", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  await app.choose("README.md", "Add to chat context");
  await app.get("button", "Pin README.md").click();

  await app.choose("README.md", "Rename");
  await app.get("textbox", "Name").fill("INTRO.md");
  await app.page.keyboard.press("Enter");

  await expect.poll(app.chips).toEqual([expect.stringMatching(/README\.md\s+missing/)]);
  await app.send("look");
  await expect.poll(() => scratch.hiddenBlocks()[0]).toContain("- file: README.md");
  scratch.write(scratch.inProject("README.md"), "back");
  await expect.poll(app.chips).toEqual(["README.md"]);
});

test("with no agent the chat explains how to get one, and the draft outlives a send and a reload", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch);
  await expect.poll(app.conversation).toContain("The command claude-agent-acp wasn’t found");
  await app.choose("docs", "Add to chat context");
  await app.get("list", "Context").waitFor();

  await app.send("hello");
  await expect.poll(app.conversation).toContain("Add a model or install an agent");
  await app.page.reload();

  await expect.poll(app.draft).toBe("hello");
  expect(await app.get("list", "Context").innerText()).toBe("docs");
  scratch.reply({ say: "Got {attached}" });
  await app.get("button", "Retry").click();
  await expect.poll(app.conversation).toContain("Got docs");
});

test("a failed send comes back in front of what was typed since, with the agent's stderr", async () => {
  const scratch = new Scratch();
  scratch.reply({ await_file: `${scratch.root}/go` }, { stderr: "no licence" }, { exit: 2 });
  const app = await Window.open(scratch);
  await app.send("first");
  await app.get("button", "Stop").waitFor();
  await app.page.keyboard.type("second");

  scratch.write("go", "");

  await expect
    .poll(() => app.get("group", "Failure").innerText())
    .toMatch(/status 2.*no licence.*Retry/s);
  await expect.poll(app.draft).toBe("first\n\nsecond");
  scratch.reply({ say: "ok" });
  await app.get("button", "Retry").click();
  await expect.poll(scratch.messages).toEqual(["first", "first"]);
  expect(await app.draft()).toBe("second");
});

test("the composer says when a text would go alone, and tells chips of one name apart", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  for (const path of ["README.md", "a/README.md", "a/b.md"]) {
    scratch.write(scratch.inProject(path), "");
    await app.host.call("chip.add", { project: 1, path, kind: "file" });
  }
  await expect.poll(app.chips).toEqual(["README.md", "a/README.md", "b.md"]);
  const note = app.page.getByText("A slash command goes alone");

  await app.get("textbox", "Message").fill("/checkout returns a 500");
  await note.waitFor();
  await app.get("textbox", "Message").fill(" /checkout returns a 500");
  await note.waitFor({ state: "detached" });
  await app.page.keyboard.press("Enter");

  await expect.poll(() => scratch.hiddenBlocks()[0]).toContain("- file: a/README.md");
});

test("each tab keeps its own draft, and a closed one is found under Threads", async () => {
  const app = await Window.open(new Scratch().reply({ say: "Half" }, "await_cancel"));
  await app.send("A long job");
  await expect.poll(app.conversation).toContain("Half");
  await app.page.keyboard.type("draft one");

  await app.get("button", "New chat").click();
  await app.get("tab", "Agent Chat").waitFor();
  await expect.poll(app.draft).toBe("");
  await app.get("button", "Close A long job").click();
  await app.get("button", "Stop and close").click();
  await expect.poll(() => app.get("tablist", "Chats").getByRole("tab").count()).toBe(1);
  await app.get("tab", "Threads").click();
  await app.get("treeitem", "A long job").click();

  await expect.poll(app.draft).toBe("draft one");
  await expect.poll(app.conversation).toMatch(/Half\s+Interrupted/);
  expect(await app.get("button", "Connection: Error").count()).toBe(0);
  expect(await app.get("tab", "A long job").getAttribute("aria-description")).not.toBe("Failed");
});

test("the mode is chosen under the message", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  await app.send("hi");

  await app.get("button", "Mode: Default").click();
  await app.page.getByRole("menuitemradio", { name: "Don’t ask" }).click();

  await app.get("button", "Mode: Don’t ask").waitFor();
  await expect
    .poll(() => scratch.journal().findLast((it) => it.method === "session/set_mode").params.modeId)
    .toBe("auto");
});

test("a double click on Send doesn't also press Stop", async () => {
  const scratch = new Scratch();
  const app = await Window.open(
    scratch.reply({ await_file: `${scratch.root}/go` }, { say: "Done" }),
  );
  await app.get("textbox", "Message").fill("hi");

  await app.get("button", "Send").click();
  await app.get("button", "Stop").dispatchEvent("click", { detail: 2 });
  scratch.write("go", "");

  await app.get("button", "Copy the reply").waitFor();
  expect(await app.conversation()).not.toContain("Stopped");
});

test("@ finds files and folders and makes the same chips, and an address is left alone", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  const { keyboard } = app.page;
  await expect.poll(app.focused).toBe("Message");

  await keyboard.type("@");
  await app.get("option", "docs").click();
  await keyboard.type("Compare @cart");
  await keyboard.press("Enter");
  await expect.poll(app.chips).toEqual(["docs", "cart.ts"]);
  await keyboard.type("for @tax");
  await app.page.getByRole("option", { name: /tax\.ts/ }).waitFor();
  expect(await app.violations()).toEqual([]);
  await keyboard.press("Escape");
  await keyboard.type(" me@cart\n");

  await expect.poll(scratch.messages).toEqual(["Compare src/checkout/cart.ts for @tax me@cart"]);
  expect(scratch.hiddenBlocks()[0]).toContain("- folder: docs\n- file: src/checkout/cart.ts\n");
});

test("the agent's commands complete before any message, and one goes alone", async () => {
  const availableCommands = ["preview", "review"].map((name) => ({ name, description: "Does it" }));
  const update = { sessionUpdate: "available_commands_update", availableCommands };
  const scratch = new Scratch().script({ on: { "session/new": [{ update }] } });
  const app = await Window.open(scratch);
  await app.choose("docs", "Add to chat context");

  await app.get("textbox", "Message").pressSequentially("/rev");
  await expect
    .poll(() => app.get("option").locator("code").allTextContents())
    .toEqual(["/review ", "/preview "]);
  await app.page.keyboard.press("Tab");
  await expect.poll(app.draft).toBe("/review ");
  await app.page.keyboard.type("all\n");

  await expect.poll(() => scratch.prompts()).toEqual([["/review all"]]);
  expect(await app.chips()).toEqual(["docs"]);
});

test("Up recalls earlier messages, but never over what was typed", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  for (const text of ["one", "two"]) await app.send(text);
  await expect.poll(scratch.messages).toEqual(["one", "two"]);

  for (const [key, draft] of [
    ["Up", "two"],
    ["Up", "one"],
    ["Down", "two"],
    ["Down", ""],
  ]) {
    await app.page.keyboard.press(`Arrow${key}`);
    await expect.poll(app.draft).toBe(draft);
  }
  await app.page.keyboard.type("new");
  await app.page.keyboard.press("ArrowUp");
  await app.page.keyboard.press("Enter");

  await expect.poll(scratch.messages).toEqual(["one", "two", "new"]);
});

test("the paperclip, paste and drop attach, and the agent gets the contents", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  const message = app.get("textbox", "Message");

  const chooser = app.page.waitForEvent("filechooser");
  await app.get("button", "Attach files").click();
  await (await chooser).setFiles(`${checkout}/icons/32x32.png`);
  await message.evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["pasted words"], "pasted.txt"));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  const { x, y } = await boxOf(message);
  const dropped = [scratch.write("dropped.log", "dropped words"), scratch.inProject("README.md")];
  app.host.onevent({ type: "dragging", at: [x + 5, y + 5], dropped });
  await expect.poll(app.chips).toEqual(["README.md", "32x32.png", "pasted.txt", "dropped.log"]);
  await app.send("look");

  await app.get("list", "Attached").getByRole("button", { name: "32x32.png" }).click();
  await app.get("dialog", "32x32.png").getByRole("img").waitFor();
  await expect
    .poll(() => scratch.journal().at(-1).params.prompt)
    .toMatchObject([
      { text: "look" },
      { type: "image", data: fs.readFileSync(`${checkout}/icons/32x32.png`, "base64") },
      { resource: { text: "pasted words" } },
      { resource: { text: "dropped words" } },
      { text: expect.stringContaining("- file: README.md") },
    ]);
});

test("a chip for a project without a chat makes one, and moves neither the pane nor the focus", async () => {
  const app = await Window.open(new Scratch(), PHONE);
  await app.get("button", "Close Agent Chat").tap();
  await app.get("button", "Start a chat").waitFor();
  await app.tap("tab", "Files");

  await app.tap("button", "Actions for docs");
  await app.tap("menuitem", "Add to chat context");

  await app.page.getByText("Added docs to the chat context").waitFor();
  await app.page.getByRole("tab", { name: "Chat" }).getByText("1").waitFor();
  expect(await app.get("tab", "Files").getAttribute("aria-selected")).toBe("true");
  expect(await app.focused()).not.toBe("Message");
  expect(app.listed).not.toContain("docs");
});
