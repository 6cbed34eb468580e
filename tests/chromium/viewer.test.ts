// Checks the viewer: editing, conflicts with the disk, Markdown, images and PDFs.

import fs from "node:fs";
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { boxOf, Window } from "../rig/chromium";
import { pdfOf } from "../rig/pdf";
import { checkout, Scratch } from "../rig/scratch";

async function viewing(name: string, contents: string | Buffer, scratch = new Scratch()) {
  const write = (text: string | Buffer) => scratch.write(scratch.inProject(name), text);
  write(contents);
  const app = await Window.open(scratch);
  await app.get("treeitem", name).click();
  const editor = app.get("textbox", `Contents of ${name}`);
  const shown = async () => (await editor.locator(".cm-line").allTextContents()).join("\n");
  async function append(text: string) {
    await editor.press("ControlOrMeta+End");
    await app.page.keyboard.type(text);
  }
  return { app, scratch, write, shown, append };
}

test("source is highlighted and numbered, found in, edited, and saved with its line ends", async () => {
  const { app, scratch, append } = await viewing("a.ts", "const a = 1;\r\nconst b = 2;\r\n");
  await expect
    .poll(() => app.page.locator(".tok-keyword").allInnerTexts())
    .toEqual(["const", "const"]);
  expect(await app.page.locator(".cm-lineNumbers").innerText()).toMatch(/1\s+2\s+3$/);

  await app.page.keyboard.press("ControlOrMeta+f");
  await expect.poll(app.focused).toBe("Find");
  await app.page.keyboard.type("b =\n");
  await expect
    .poll(() => app.page.locator(".cm-searchMatch-selected").first().innerText())
    .toContain("b");
  await append("// end\n");
  await app.page.keyboard.press("ControlOrMeta+s");

  await expect.poll(() => scratch.read("a.ts")).toBe("const a = 1;\r\nconst b = 2;\r\n// end\r\n");
  await expect.poll(() => app.get("button", "Save").count()).toBe(0);
});

test("a clean file follows the disk; with edits it asks, and neither side is overwritten", async () => {
  const { app, scratch, write, shown, append } = await viewing("a.txt", "one");
  await expect.poll(shown).toBe("one");
  write("two");
  await expect.poll(shown).toBe("two");

  await append(" mine");
  write("three");
  expect(await app.get("alert").innerText()).toContain("a.txt has changed on disk");
  await app.page.keyboard.press("ControlOrMeta+s");
  await app.page.reload();
  await expect.poll(shown).toBe("two mine");
  expect(scratch.read("a.txt")).toBe("three");
  await app.get("button", "Discard my edits").click();
  await expect.poll(shown).toBe("three");

  await append(" again");
  fs.rmSync(scratch.inProject("a.txt"));
  expect(await app.get("alert").innerText()).toContain("no longer on disk");
  await app.get("button", "Discard my edits").click();
  await app.get("button", "Cancel").click();
  await app.get("button", "Save my version").click();
  await expect.poll(() => scratch.has("a.txt") && scratch.read("a.txt")).toBe("three again");
});

test("Save in a conflict asks which side to keep, also when the tab is closed", async () => {
  const { app, scratch, write, shown, append } = await viewing("a.txt", "one");
  const dialog = app.get("dialog");
  await expect.poll(shown).toBe("one");
  await append(" mine");
  write("two");
  await app.get("alert").waitFor();

  await app.page.keyboard.press("ControlOrMeta+s");
  expect(await dialog.innerText()).toContain("a.txt has changed on disk");
  await app.get("button", "Cancel").click();
  await app.get("button", "Close a.txt").click();
  await expect.poll(() => dialog.innerText()).toContain("a.txt has changed on disk");
  // An answer holds only for the version that the user was asked about.
  write("three");
  const asked = await dialog.elementHandle();
  await dialog.getByRole("button", { name: "Save my version" }).click();
  await asked?.waitForElementState("hidden");
  await dialog.waitFor();
  expect(scratch.read("a.txt")).toBe("three");
  await dialog.getByRole("button", { name: "Save my version" }).click();

  await app.get("tab", "a.txt").waitFor({ state: "detached" });
  expect(scratch.read("a.txt")).toBe("one mine");
});

test.skipIf(process.platform === "win32")("a new mode is no change on disk", async () => {
  const { app, scratch, shown, append } = await viewing("a.sh", "one");
  await expect.poll(shown).toBe("one");
  await append(" mine");

  fs.chmodSync(scratch.inProject("a.sh"), 0o755);
  await app.page.keyboard.press("ControlOrMeta+s");

  await expect.poll(() => scratch.read("a.sh")).toBe("one mine");
  expect(fs.statSync(scratch.inProject("a.sh")).mode & 0o777).toBe(0o755);
});

test("an undo reaches unsaved edits too, and where they overlap it, saving says so", async () => {
  const scratch = new Scratch().reply({ run: [{ write: ["a.txt", "agent\ntwo\nthree"] }] });
  const { app, shown, append } = await viewing("a.txt", "one\ntwo\nthree", scratch);
  const dialog = app.get("dialog");
  async function confirm(opener: string, yes: string): Promise<void> {
    await app.get("button", opener).click();
    await expect.poll(() => dialog.innerText()).toContain("You have unsaved edits in a.txt");
    await dialog.getByRole("checkbox").check();
    await dialog.getByRole("button", { name: yes, exact: true }).click();
  }
  await app.send("go");
  await expect.poll(shown).toBe("agent\ntwo\nthree");
  await append(" mine");

  await confirm("Undo turn", "Undo");
  await expect.poll(shown).toBe("one\ntwo\nthree mine");
  await app.get("button", "Save").click();
  await expect.poll(() => scratch.read("a.txt")).toBe("one\ntwo\nthree mine");

  await append("!");
  await confirm("Redo", "Redo");
  await expect.poll(shown).toBe("agent\ntwo\nthree mine!");
  await app.get("textbox", "Contents of a.txt").press("ControlOrMeta+Home");
  await app.page.keyboard.type("my ");
  await confirm("Undo turn", "Undo");
  await expect.poll(() => app.get("alert").innerText()).toContain("brings back what was undone");
  await app.page.reload();
  await app.get("textbox", "Contents of a.txt").press("ControlOrMeta+s");
  expect(await dialog.innerText()).toContain("brings back what was undone");
  expect(scratch.read("a.txt")).toBe("one\ntwo\nthree mine");
});

test("tabs: a glance makes way, edits stay with their tab, and closing asks about them", async () => {
  const { app, scratch, shown, append } = await viewing("a.txt", "one");
  const tabs = () => app.get("tablist", "Open files").getByRole("tab").allInnerTexts();
  await append("!");
  await app.get("treeitem", "README.md").click();
  await expect.poll(tabs).toEqual(["a.txt", "README.md"]);
  await app.get("treeitem", "docs").click();
  await app.get("treeitem", "pricing.md").click();
  await expect.poll(tabs).toEqual(["a.txt", "pricing.md"]);

  await app.get("button", "Close a.txt").click();
  await app.get("button", "Cancel").click();
  await expect.poll(shown).toBe("one!");
  await app.get("button", "Close a.txt").click();
  await app.get("button", "Don’t save").click();

  await expect.poll(tabs).toEqual(["pricing.md"]);
  await app.get("treeitem", "a.txt").click();
  await expect.poll(shown).toBe("one");
  expect(scratch.read("a.txt")).toBe("one");

  await app.get("treeitem", "a.txt").dblclick();
  await app.get("treeitem", "README.md").click();
  await app.get("tab", "a.txt").click();
  await app.get("textbox", "Contents of a.txt").press("ControlOrMeta+w");
  await expect.poll(tabs).toEqual(["README.md"]);
  await app.page.keyboard.press("ControlOrMeta+w");
  await expect.poll(tabs).toEqual([]);
  expect(await app.get("tab", "Agent Chat").count()).toBe(1);
});

test("a file that isn't UTF-8 can be read but not typed in", async () => {
  const { app, shown, append } = await viewing("gbk.txt", Buffer.from("d6d0cec40a", "hex"));

  await append("x");

  expect(await app.get("alert").innerText()).toContain("not valid UTF-8");
  expect(await shown()).not.toContain("x");
});

test("Markdown is rendered, with the project's images and links, or shown as source", async () => {
  const scratch = new Scratch();
  fs.copyFileSync(`${checkout}/icons/32x32.png`, scratch.inProject("docs/my icon.png"));
  const { app, shown } = await viewing(
    "a.md",
    "# Hi\n\n![icon](docs/my%20icon.png) [prices](docs/pricing.md)",
    scratch,
  );

  await expect
    .poll(() => app.get("img", "icon").evaluate((it: HTMLImageElement) => it.naturalWidth))
    .toBe(32);
  await app.get("button", "Show the source").click();
  await expect.poll(shown).toContain("# Hi");
  await app.get("button", "Show it rendered").click();
  await app.get("link", "prices").click();

  await app.get("heading", "Pricing").waitFor();
});

test("Markdown's links lead to headings, and its harmless HTML is drawn", async () => {
  const scratch = new Scratch();
  const filler = "Words.\n\n".repeat(60);
  fs.copyFileSync(`${checkout}/icons/128x128.png`, scratch.inProject("docs/icon.png"));
  const icon = '<p align="center"><img src="icon.png" alt="icon" width="100"></p>';
  scratch.write(scratch.inProject("docs/b.md"), `${icon}\n\n${filler}## Über *it*\n\n${filler}`);
  const text = [
    "[again](#usage-1) [folded](#inside) [none](#none) [other](docs/b.md#%C3%BCber-it)",
    "## Usage",
    "<details>\n<summary>More</summary>",
    "### Inside",
    "</details>",
    `${filler}## Usage`,
    filler,
  ];
  const { app } = await viewing("a.md", text.join("\n\n"), scratch);
  const viewer = app.get("region", "Viewer");
  async function leadsTo(link: string, heading: Locator): Promise<void> {
    await app.get("link", link).click();
    const { y } = await boxOf(viewer.getByRole("tabpanel"));
    await expect.poll(async () => Math.round((await boxOf(heading)).y - y)).toBe(12);
  }

  await leadsTo("again", app.get("heading", "Usage").last());
  expect(await viewer.innerText()).not.toMatch(/Inside|</);
  await leadsTo("folded", app.get("heading", "Inside"));
  await viewer.getByText("More").click();
  await app.get("heading", "Inside").waitFor({ state: "hidden" });
  await app.get("link", "none").click();
  await app.page.getByText("This file has no heading “none”.").first().waitFor();
  await leadsTo("other", app.get("heading", "Über it"));
  await expect.poll(async () => (await boxOf(app.get("img", "icon"))).height).toBe(100);
  expect(await app.focused()).toBe("Über it");
});

test("an image shows with its size, and an SVG's script doesn't run", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20" onload="top.document.title = 'ran'"/>`;
  const { app, scratch } = await viewing("a.svg", svg);
  await app.page.getByText("30 × 20 pixels").waitFor();
  expect(await app.page.title()).toBe("Sightline");

  fs.copyFileSync(`${checkout}/icons/128x128.png`, scratch.inProject("b.png"));
  await app.get("treeitem", "b.png").click();
  await app.page.getByText("128 × 128 pixels").waitFor();
  scratch.write(scratch.inProject("b.png"), "no image");
  await app.page.getByText("It isn’t a valid image").waitFor();
});

test("a PDF's text can be selected, and only the pages near the view are drawn", async () => {
  const { app, write } = await viewing(
    "a.pdf",
    pdfOf(...Array.from({ length: 40 }, (_, n) => `Chapter ${n + 1} begins`)),
  );

  await app.page.getByText("Chapter 1 begins").dblclick({ position: { x: 10, y: 8 } });

  expect(await app.page.evaluate(() => String(getSelection()).trim())).toBe("Chapter");
  expect(await app.page.locator("canvas").count()).toBeLessThan(6);
  await app.get("group", "Contents of a.pdf").press("End");
  await app.page.getByText("Chapter 40 begins").waitFor();
  write("no document");
  await app.page.getByText("It isn’t a valid PDF").waitFor();
});

test("a binary file gets a note and Open in the default app", async () => {
  const { app, scratch } = await viewing("a.zip", "PK\0");

  await app.page.getByText("a.zip is a binary file.").waitFor();
  await app.get("button", "Open in the default app").click();

  await expect.poll(() => app.host.opened).toEqual([`Open ${scratch.inProject("a.zip")}`]);
});

test.skipIf(process.platform === "win32")(
  "a path in a reply, a diff or a chip opens here or in the user's editor, at its line",
  async () => {
    const scratch = new Scratch();
    const editor = scratch.spyOn("code");
    const tax = scratch.inProject("src/checkout/tax.ts");
    const content = [{ type: "diff", path: tax, oldText: "a", newText: "b" }];
    const call = {
      toolCallId: "t",
      title: "Edit",
      kind: "edit",
      content,
      locations: [{ path: tax, line: 4 }],
    };
    const app = await Window.open(
      scratch.reply(
        { say: "See `src/checkout/cart.ts:15`, not `cart.lines` or `../.profile`." },
        { ask: { call } },
      ),
    );
    await app.choose("README.md", "Add to chat context");
    await app.get("link", "README.md").click();
    await app.get("heading", "Storefront").waitFor();
    await app.get("button", "Guardrails: Edit freely").click();
    await app.page.getByRole("menuitemradio", { name: "Ask first" }).click();
    await app.get("button", "Guardrails: Ask first").waitFor();
    await app.send("hi");

    await app.get("link", "src/checkout/tax.ts").click({ button: "right" });
    await app.get("menuitem", "Open in my editor").click();
    await expect.poll(editor).toBe(`--goto ${tax}:4`);
    await app.get("link", "src/checkout/cart.ts:15").click();
    await expect.poll(() => app.page.locator(".cm-activeLine").innerText()).toContain("Math.round");
    await app.get("button", "Open in my editor").click();

    await expect.poll(editor).toBe(`--goto ${scratch.inProject("src/checkout/cart.ts")}:15`);
    expect(await app.get("article", "Scripted").getByRole("link").count()).toBe(1);
  },
);
