// Checks the tree and the viewer in the real window: unsaved edits, dragging, the trash and PDFs.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Desktop, ENTER } from "../rig/desktop";
import { pdfOf } from "../rig/pdf";
import { Scratch } from "../rig/scratch";

test("unsaved edits survive kill -9, and are then saved", async () => {
  const scratch = new Scratch();
  const app = await Desktop.start(scratch, scratch.project);
  await app.type("Search files", "indx", "searchbox");
  await app.find("treeitem", "index.ts src");
  await app.type("Search files", ENTER, "searchbox");
  await app.click("textbox", "Contents of index.ts");
  app.xdotool("type", "// not saved yet");
  await expect.poll(() => app.hasStored("// not saved yet")).toBe(true);

  await app.kill();
  await app.launch();

  await expect.poll(() => app.text("region", "Viewer")).toContain("// not saved yet");
  expect(scratch.read("src/index.ts")).not.toContain("saved");
  await app.click("button", "Save");
  await expect.poll(() => scratch.read("src/index.ts")).toContain("// not saved yet");
});

test("dragging moves a file, and Delete puts it in the system's trash", async () => {
  const scratch = new Scratch();
  const app = await Desktop.start(scratch, scratch.project);

  await app.pointAt("treeitem", "README.md");
  app.xdotool("mousedown", "1");
  await app.pointAt("treeitem", "src");
  await app.pointAt("treeitem", "docs");
  app.xdotool("mouseup", "1");
  await expect.poll(() => scratch.has("docs/README.md")).toBe(true);
  await app.rightClick("treeitem", "docs");
  await app.click("menuitem", "Delete");
  await app.click("button", "Move to trash");

  await expect.poll(() => scratch.has("docs")).toBe(false);
  expect(fs.readdirSync(`${scratch.home}/.local/share/Trash/files/docs`)).toEqual([
    "README.md",
    "pricing.md",
  ]);
});

test("a PDF is drawn with its text, and a binary file goes to the default app", async () => {
  const scratch = new Scratch();
  const opened = scratch.spyOn("xdg-open");
  scratch.env.PATH = scratch.bin;
  scratch.write(scratch.inProject("a.pdf"), pdfOf("Words on a page"));
  const zip = scratch.write(scratch.inProject("a.zip"), "PK\0");
  const app = await Desktop.start(scratch, scratch.project);

  await app.click("treeitem", "a.pdf");
  await expect.poll(() => app.text("region", "Viewer")).toContain("Words on a page");
  const inked =
    "const c = document.querySelector('canvas'); return c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some((v, n) => n % 4 == 0 && v > 0 && v < 100)";
  await expect.poll(() => app.run(inked)).toBe(true);
  await app.click("treeitem", "a.zip");
  await app.click("button", "Open in the default app");

  await expect.poll(opened).toBe(zip);
});
