import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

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

  await expect.poll(() => scratch.prompts()).toEqual([["one\nにほん"]]);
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

test("with no agent the chat explains how to get one, and the draft outlives a send and a reload", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch);
  await expect
    .poll(app.conversation)
    .toContain("npm install -g @agentclientprotocol/claude-agent-acp");
  await app.choose("docs", "Add to chat context");
  await app.get("list", "Context").waitFor();

  await app.send("hello");
  await expect.poll(app.conversation).toContain("No agent was found");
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
  await app.page.getByRole("button", { name: /A long job/ }).click();

  await expect.poll(app.draft).toBe("draft one");
  await expect.poll(app.conversation).toMatch(/Half\s+Interrupted/);
});

test("the mode is chosen under the message", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  await app.send("hi");

  await app.get("button", "Mode: Ask first").click();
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
