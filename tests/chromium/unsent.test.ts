// Checks that text reaches an agent only by Send and only once, and that unsent text is kept.

import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

const ASK = { ask: { call: { toolCallId: "t", title: "Edit .env", kind: "edit" } } };

/** Waits until the UI has sent `text` to the host with `command`. */
async function waitUntilSent(app: Window, command: string, text: string): Promise<void> {
  await expect.poll(() => JSON.stringify(app.asked.get(command))).toContain(text);
}

test("Retry sends the failed message as it was, also after a reload and a correction", async () => {
  const scratch = new Scratch().reply({ exit: 1 });
  const app = await Window.open(scratch);
  await app.send("frist");
  await app.get("button", "Retry").waitFor();
  await app.get("textbox", "Message").fill("frist\n\nprivate notes");
  await waitUntilSent(app, "draft.set", "private");
  await app.page.reload();

  await app.get("button", "Retry").click();
  await expect.poll(scratch.messages).toEqual(["frist", "frist"]);
  await app.get("button", "Retry").waitFor();
  await expect.poll(app.draft).toBe("frist\n\nprivate notes");

  await app.get("textbox", "Message").fill("first\n\nprivate notes");
  await expect.poll(() => app.get("group", "Failure").innerText()).toContain("frist");
  scratch.reply({ say: "ok" });
  await app.get("button", "Retry").click();

  await app.get("button", "Copy the reply").waitFor();
  expect(scratch.messages()).toEqual(["frist", "frist", "frist"]);
  expect(await app.draft()).toBe("first\n\nprivate notes");
});

test("a double click on Retry, or a double Enter, sends once and leaves the draft", async () => {
  const scratch = new Scratch().reply({ exit: 1 });
  const app = await Window.open(scratch);
  await app.send("first");
  await app.get("button", "Retry").waitFor();
  await app.get("textbox", "Message").fill("first\n\nsecond");
  scratch.reply({ say: "Half" }, { exit: 1 });

  await app.get("button", "Retry").evaluate((button) => {
    for (const detail of [1, 2])
      button.dispatchEvent(new MouseEvent("click", { detail, bubbles: true }));
  });
  await expect.poll(app.conversation).toMatch(/Half[^]*Retry/);
  expect([scratch.messages(), await app.draft()]).toEqual([["first", "first"], "second"]);

  scratch.reply({ say: "Whole" });
  await app.get("button", "Retry").focus();
  await app.page.keyboard.down("Enter");
  await expect.poll(app.focused).toBe("Message");
  await app.page.keyboard.down("Enter");
  await app.page.keyboard.up("Enter");

  await expect.poll(app.conversation).toContain("Whole");
  expect([scratch.messages(), await app.draft()]).toEqual([["first", "first", "first"], "second"]);
});

test("a rewording outlives its tab, and is sent once", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  await app.send("one");
  await app.get("button", "Copy the reply").waitFor();
  await app.get("button", "Edit and send again").click();
  await app.get("textbox", "Edited message").fill("one, but better");

  await app.get("button", "Close one").click();
  await app.get("button", "Start a chat").waitFor();
  await app.perform("Reopen closed tab");

  await expect.poll(app.focused).toBe("Message");
  expect(await app.get("textbox", "Edited message").inputValue()).toBe("one, but better");
  await app.get("button", "Send again").dblclick();
  await app.get("textbox", "Edited message").waitFor({ state: "detached" });
  await expect.poll(scratch.messages).toEqual(["one", "one, but better"]);
  await expect.poll(app.focused).toBe("Message");
});

test("what is typed on a card outlives a reload, and moves to the message box with its tab closed", async () => {
  const scratch = new Scratch().reply(ASK);
  const app = await Window.open(scratch);
  await app.send("go");
  await app.get("button", "Do this instead…").click();
  await app.get("textbox", "Do this instead…").fill("Use the example file");
  await waitUntilSent(app, "draft.set_card", "example");

  await app.page.reload();
  expect(await app.get("textbox", "Do this instead…").inputValue()).toBe("Use the example file");
  await app.get("button", "Close go").click();
  await app.get("button", "Stop and close").click();
  await app.get("button", "Start a chat").waitFor();
  await app.perform("Reopen closed tab");

  await expect.poll(app.draft).toBe("Use the example file");
  expect(scratch.messages()).toEqual(["go"]);
});

test("a comment that was left half-written waits in the composer, and doesn't go with Send", async () => {
  const scratch = new Scratch().script({
    turns: [
      { when: "go", steps: [{ write: ["README.md", "new\n"] }, { say: "Done" }] },
      { steps: [{ say: "ok" }] },
    ],
  });
  const app = await Window.open(scratch);
  await app.send("go");
  await app.get("log", "Conversation").getByText("README.md").click();
  await app.get("grid").getByText("new", { exact: true }).click();
  await app.get("button", "Comment on this line").click();
  await app.get("textbox", "Comment").fill("Half a tho");
  await app.get("textbox", "Comment").press("Control+w");
  await app.get("list", "Comments").waitFor();

  await app.send("two");
  await expect.poll(scratch.messages).toEqual(["go", "two"]);
  await app.get("list", "Comments").getByRole("button", { name: "Add to message" }).click();
  await app.get("button", "Send").click();

  await expect.poll(() => scratch.messages()[2]).toContain("Half a tho");
});
