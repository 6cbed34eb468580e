// Checks the eye, which shares the view with the agent, and its preview.

import fs from "node:fs";
import { expect, test } from "vitest";
import { PHONE, Window } from "../rig/chromium";
import { checkout, Scratch } from "../rig/scratch";

const PREVIEW = ["region", "Shared with the next message"] as const;

async function open(device = {}) {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch, device);
  /** Sends a message, and returns the lines of the view that the agent received with it. */
  async function sendAndReadView(): Promise<string> {
    const count = scratch.hiddenBlocks().length;
    await app.send("hi");
    await expect.poll(scratch.hiddenBlocks).toHaveLength(count + 1);
    return scratch.hiddenBlocks()[count].match(/this message:\n(.*)\n<\/system-extra>/s)?.[1] ?? "";
  }
  return {
    scratch,
    app,
    sendAndReadView,
    eye: app.get("button", "Share view"),
    preview: app.get(...PREVIEW),
  };
}

test("hover shows the block letter for letter, and an unchanged view as already shared", async () => {
  const { scratch, app, sendAndReadView, eye, preview } = await open();
  await app.get("treeitem", "README.md").click();
  await app.get("heading", "Storefront").waitFor();
  for (let times = 0; times < 2; times++) await app.choose("README.md", "Add to chat context");
  await expect.poll(app.chips).toEqual(["README.md"]);

  await eye.hover();
  const shown = await preview.locator("pre").textContent();
  expect(await preview.innerText()).toContain("to Scripted");
  expect(await app.violations()).toEqual([]);

  const view =
    "- Project: storefront\n- Page: chat, with the Files tab open\n- Open file: README.md (rendered)";
  expect(await sendAndReadView()).toBe(view);
  expect(scratch.hiddenBlocks()).toEqual([shown]);
  expect(shown?.match(/- file: README.md/g)).toHaveLength(1);
  await expect.poll(() => preview.innerText()).toMatch(/Already shared.*README.md \(rendered\)/s);
  await app.page.keyboard.press("Escape");
  await preview.waitFor({ state: "detached" });

  expect(await sendAndReadView()).toBe("");
  expect(await app.conversation()).not.toContain("Viewing");
  for (const chip of ["View", "Same view"]) await app.get("button", chip).click();
  const [first, second] = await app.get("article", "You").allInnerTexts();
  expect(first).toContain(shown);
  expect(second).toMatch(/Already shared.*README.md \(rendered\)/s);
});

test("selected source keeps its lines when the focus moves on, and goes with its file", async () => {
  const { scratch, app, sendAndReadView } = await open();
  scratch.write(scratch.inProject("a.txt"), "one\ntwo\nthree\nfour\n");
  await app.get("treeitem", "a.txt").dblclick();
  await expect.poll(app.focused).toBe("Contents of a.txt");
  for (const key of ["ArrowDown", "Shift+ArrowDown", "Shift+End"])
    await app.page.keyboard.press(key);
  await app.get("textbox", "Message").click();
  await expect.poll(() => app.page.locator(".cm-kept").allInnerTexts()).toEqual(["two", "three"]);

  expect(await sendAndReadView()).toContain(
    "- Open file: a.txt (source)\n- Highlighted passage (lines 2-3): two\n  three",
  );

  await app.get("button", "Close a.txt").click();
  await app.get("region", "Viewer").waitFor({ state: "detached" });
  expect(await sendAndReadView()).toBe(
    "- Project: storefront\n- Page: chat, with the Files tab open",
  );
});

test("in a rendered page, select all shares that page, and a click beside the text ends it", async () => {
  const { app, sendAndReadView } = await open();
  await app.get("treeitem", "README.md").click();
  await app.get("heading", "Storefront").click();

  await app.page.keyboard.press("Control+a");
  await expect.poll(() => app.page.evaluate(() => CSS.highlights.has("passage"))).toBe(true);
  expect(await sendAndReadView()).toContain("- Highlighted passage: Storefront\n");
  await app.get("region", "Viewer").click({ position: { x: 100, y: 600 } });

  expect(await sendAndReadView()).toMatch(/README.md \(rendered\)$/);
});

test("every page and detail describes itself", async () => {
  const { scratch, app, sendAndReadView } = await open();
  const call = { sessionUpdate: "tool_call", toolCallId: "t", kind: "execute", title: "npm test" };
  scratch.reply({ update: { ...call, status: "completed" } });
  fs.copyFileSync(`${checkout}/icons/32x32.png`, scratch.inProject("logo.png"));

  await app.get("treeitem", "README.md").click();
  await app.get("heading", "Storefront").dblclick({ position: { x: 10, y: 10 } });
  await app.get("treeitem", "docs").click();
  expect(await sendAndReadView()).toMatch(
    /- Selected folder: docs\n.*\(rendered\)\n- Highlighted passage: Storefront$/,
  );

  await app.get("treeitem", "logo.png").click();
  await app.get("img", "logo.png").waitFor();
  await app.get("searchbox", "Search files").fill("tax");
  expect(await sendAndReadView()).toMatch(
    /- Search in file names: tax\n- Open file: logo.png \(image\)$/,
  );

  await app.get("tab", "Threads").click();
  await app.page
    .getByRole("button", { name: /npm test/ })
    .first()
    .click();
  expect(await sendAndReadView()).toMatch(/Threads tab open\n.*- Opened tool call: npm test$/s);
});

test("the keyboard previews and toggles, and the choice outlives a reload", async () => {
  const { scratch, app, sendAndReadView, eye, preview } = await open();
  await sendAndReadView();

  await app.get("button", "Attach files").focus();
  await app.page.keyboard.press("Tab");
  await expect.poll(() => preview.innerText()).toContain("Already shared");
  await app.page.keyboard.press("Space");
  await expect.poll(() => preview.innerText()).toContain("turned view sharing off");
  await app.page.reload();

  expect(await eye.getAttribute("aria-pressed")).toBe("false");
  expect([await sendAndReadView(), await sendAndReadView()]).toEqual(["", ""]);
  expect(scratch.hiddenBlocks().slice(1)).toEqual([expect.stringContaining("sharing off"), ""]);
  await eye.click();
  expect(await app.focused()).toBe("Message");
  expect(await sendAndReadView()).toContain("- Project: storefront");
});

test("a tap opens the preview, which holds the switch", async () => {
  const { app, sendAndReadView, eye, preview } = await open(PHONE);

  await app.tap("button", "Share view");
  await expect.poll(() => preview.innerText()).toContain("- Project: storefront");
  expect(await eye.getAttribute("aria-pressed")).toBe("true");
  expect(await app.violations()).toEqual([]);
  await preview.getByRole("switch").tap();
  await expect.poll(() => preview.innerText()).toContain("No hidden text");
  await app.get("textbox", "Message").tap();

  await preview.waitFor({ state: "detached" });
  expect([await eye.getAttribute("aria-pressed"), await sendAndReadView()]).toEqual(["false", ""]);
});

test("a passage from a file of secrets is withheld, and the preview says so", async () => {
  const { scratch, app, sendAndReadView, eye, preview } = await open();
  scratch.write(scratch.inProject(".env.production"), "TOKEN=fake123");
  await app.get("treeitem", ".env.production").dblclick();
  await expect.poll(app.focused).toBe("Contents of .env.production");
  await app.page.keyboard.press("Shift+End");

  await eye.hover();

  await expect.poll(() => preview.innerText()).toMatch(/Withheld.*\.env\.production/);
  expect(await preview.innerText()).not.toContain("fake123");
  expect(await sendAndReadView()).toContain("- Highlighted passage (line 1): (withheld");
});

test("tool calls that were open in a closed tab are no part of the view", async () => {
  const content = [{ type: "content", content: { type: "text", text: "output" } }];
  const failed = (title: string) => ({
    update: { sessionUpdate: "tool_call", toolCallId: title, title, status: "failed", content },
  });
  const scratch = new Scratch().script({
    turns: [{ when: "first", steps: [failed("A"), failed("B"), { say: "Over" }] }, { steps: [] }],
  });
  const app = await Window.open(scratch);
  await app.send("first");
  await expect.poll(app.conversation).toMatch(/output[^]*output[^]*Over/);
  await app.get("button", "Send").waitFor();

  await app.get("button", "Close first").click();
  await app.get("button", "Start a chat").click();
  await app.send("second");

  await expect.poll(() => scratch.hiddenBlocks()[1]).toContain("- Page: chat");
  expect(scratch.hiddenBlocks()[1]).not.toContain("Opened tool call");
});
