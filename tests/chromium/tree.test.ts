// Checks the tree of files: keys, menus, dragging and live updates.

import fs from "node:fs";
import { expect, test } from "vitest";
import { boxOf, Window } from "../rig/chromium";
import { WITHOUT_INOTIFY } from "../rig/inotify";
import { Scratch } from "../rig/scratch";

const TOP = ["docs", "migrations", "src", "README.md"];
const onUnix = test.skipIf(process.platform === "win32");

test("the keyboard pattern: arrows, Home and End, type-ahead, selection and the menu", async () => {
  const app = await Window.open(new Scratch());
  async function press(key: string, focused: string) {
    await app.page.keyboard.press(key);
    await expect.poll(app.focused).toBe(focused);
  }
  await app.get("treeitem", "docs").waitFor();
  await press("ControlOrMeta+p", "Search files");

  await press("ArrowDown", "docs");
  await press("End", "README.md");
  await press("s", "src");
  await press("ArrowRight", "src");
  await app.get("treeitem", "checkout").waitFor();
  await press("ArrowRight", "checkout");
  await press("Shift+ArrowDown", "index.ts");
  expect(await app.selected()).toEqual(["checkout", "index.ts"]);
  await press("ArrowLeft", "src");
  await press("ArrowLeft", "src");
  await expect.poll(app.rows).toEqual(TOP);
  await press("Home", "docs");
  await press("ControlOrMeta+ArrowDown", "migrations");
  await press("ControlOrMeta+ ", "migrations");
  expect(await app.selected()).toEqual(["docs", "migrations"]);
  await press("Escape", "migrations");
  await app.page.keyboard.press("Shift+F10");
  await app.get("menu", "migrations").waitFor();
  await press("Escape", "migrations");
  await press("*", "migrations");
  await expect.poll(app.rows).toContain("pricing.md");
  await press("End", "README.md");
  await press("Enter", "README.md");

  await app.get("heading", "Storefront").waitFor();
});

test("one entry has the whole menu, and several have only what applies to all", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch);
  const items = () => app.get("menuitem").allInnerTexts();

  await app.get("treeitem", "docs").click({ button: "right" });
  await expect
    .poll(items)
    .toEqual([
      "Add to chat context",
      "Open",
      "Open in my editor",
      "Reveal",
      "Copy path",
      "New file",
      "New folder",
      "Select",
      "Rename",
      "Download",
      "Delete",
    ]);
  await app.get("menuitem", "Reveal").click();
  await expect.poll(() => app.host.opened).toEqual([`Reveal ${scratch.inProject("docs")}`]);

  await app.get("treeitem", "src").click({ modifiers: ["Shift"] });
  await app.get("treeitem", "migrations").click({ modifiers: ["ControlOrMeta"] });
  await app.get("treeitem", "src").click({ button: "right" });
  await expect.poll(items).toEqual(["Copy paths", "Move", "Download", "Delete"]);
  await app.get("menuitem", "Copy paths").click();
  await expect.poll(app.clipboard).toMatch(/^docs\r?\nsrc$/);
});

test("a file is made, renamed, downloaded and deleted, and a taken name is refused in place", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch);
  const { keyboard } = app.page;

  await app.choose("docs", "New file");
  await expect.poll(app.focused).toBe("Name");
  await keyboard.type("pricing.md\n");
  expect(await app.get("alert").innerText()).toContain("docs/pricing.md already exists");
  await app.get("textbox", "Name").fill("notes.txt");
  await keyboard.press("Enter");
  await app.get("textbox", "Contents of notes.txt").fill("unsaved");

  await app.choose("notes.txt", "Rename");
  await expect.poll(() => app.page.evaluate(() => String(getSelection()))).toBe("notes");
  await keyboard.type("plan\n");
  expect(await app.get("textbox", "Contents of plan.txt").innerText()).toBe("unsaved");
  await app.get("button", "Save").click();
  await expect.poll(() => scratch.read("docs/plan.txt")).toBe("unsaved");

  await app.choose("docs", "Download");
  await app.get("option", "storefront").waitFor();
  await app.get("button", "Save here").click();
  await app.page.getByText("Copied as docs").waitFor();
  expect(fs.readdirSync(`${scratch.home}/docs`)).toEqual(["plan.txt", "pricing.md"]);

  await app.choose("plan.txt", "Delete");
  await app.get("button", "Move to trash").click();
  await expect.poll(app.rows).not.toContain("plan.txt");
  if (process.platform === "linux")
    expect(fs.readdirSync(`${scratch.home}/.local/share/Trash/files`)).toEqual(["plan.txt"]);
  await expect.poll(() => app.get("region", "Viewer").count()).toBe(0);
});

test("a row is dragged to a folder to move it, and to the composer to attach it", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch);

  await app.get("treeitem", "migrations").dragTo(app.get("textbox", "Message"));
  await app.get("treeitem", "README.md").dragTo(app.get("treeitem", "docs"));

  await expect.poll(app.rows).toEqual(["docs", "migrations", "src"]);
  expect(scratch.has("docs/README.md")).toBe(true);
  expect(await app.get("list", "Context").innerText()).toBe("migrations");

  await app.get("treeitem", "src").hover();
  await app.page.mouse.down();
  await app.get("treeitem", "docs").hover();
  await app.page.keyboard.press("Escape");
  await app.page.mouse.up();
  await app.get("treeitem", "docs").click();
  await expect.poll(app.rows).toEqual(["docs", "pricing.md", "README.md", "migrations", "src"]);
});

test("files dropped from another program are copied into the folder under the pointer", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch);
  const box = await boxOf(app.get("treeitem", "docs"));

  app.host.onevent({
    type: "dragging",
    at: [60, (box?.y ?? 0) + 10],
    dropped: [scratch.write("pricing.md", "theirs")],
  });

  await expect.poll(app.rows).toContain("pricing (2).md");
  expect([scratch.read("docs/pricing (2).md"), scratch.read("docs/pricing.md")[0]]).toEqual([
    "theirs",
    "#",
  ]);
});

onUnix(
  "the tree follows outside changes, with git's marks, and stays expanded after a reload",
  async () => {
    const scratch = new Scratch();
    scratch.write(scratch.inProject(".gitignore"), "*.log");
    const app = await Window.open(scratch.commit());
    const mark = (name: string) => () => app.get("treeitem", name).getAttribute("aria-description");
    await app.get("treeitem", "docs").click();
    await app.get("treeitem", "pricing.md").waitFor();

    for (const name of ["pricing.md", "new.md", "debug.log"])
      scratch.write(scratch.inProject(`docs/${name}`), "changed");
    fs.rmSync(scratch.inProject("migrations"), { recursive: true });

    await expect.poll(mark("new.md")).toBe("Untracked");
    await expect.poll(mark("pricing.md")).toBe("Modified");
    await expect.poll(mark("debug.log")).toBe("Ignored");
    expect([await mark("docs")(), await mark("src")()]).toEqual(["Holds changes", null]);
    await expect.poll(app.rows).not.toContain("migrations");
    scratch.commit();
    await expect.poll(mark("pricing.md")).toBe(null);
    await app.page.reload();
    await expect.poll(app.rows).toContain("new.md");
  },
);

test.skipIf(!WITHOUT_INOTIFY)(
  "without a watcher one notice says so, and Refresh works",
  async () => {
    const scratch = new Scratch();
    scratch.launcher = WITHOUT_INOTIFY ?? [];
    const app = await Window.open(scratch);
    await app.get("treeitem", "docs").click();
    await app.get("treeitem", "pricing.md").waitFor();
    scratch.write(scratch.inProject("docs/new.md"), "");

    expect(await app.get("alert").allInnerTexts()).toEqual([
      expect.stringContaining("Live updates are off"),
    ]);
    await app.get("button", "Refresh").click();

    await expect.poll(app.rows).toContain("new.md");
  },
);

test.skipIf(process.platform !== "linux")(
  "odd names show and open, and a folder that can't be shown says why in place",
  async () => {
    const scratch = new Scratch();
    scratch.write(scratch.inProject("one\ntwo.txt"), "inside");
    const bad = Buffer.concat([Buffer.from(scratch.inProject("bad")), Buffer.of(0xff)]);
    fs.mkdirSync(bad);
    fs.writeFileSync(Buffer.concat([bad, Buffer.from("/a.txt")]), "reached");
    fs.symlinkSync(scratch.root, scratch.inProject("away"));
    const app = await Window.open(scratch);

    expect((await boxOf(app.get("treeitem", "one␊two.txt"))).height).toBe(28);
    await app.get("treeitem", "one␊two.txt").click();
    expect(await app.get("textbox", "Contents of one␊two.txt").innerText()).toBe("inside");
    await app.get("treeitem", "bad\ufffd").click();
    await app.get("treeitem", "a.txt").click();
    expect(await app.get("textbox", "Contents of a.txt").innerText()).toBe("reached");
    await app.choose("a.txt", "Add to chat context");
    await app.page.getByText("its name isn’t valid Unicode").waitFor();
    await app.get("treeitem", "away").click();
    await expect
      .poll(async () => (await app.rows())[1])
      .toContain("away leads outside the project");
    fs.rmSync(bad, { recursive: true });
  },
);

test("among 200,000 files only what is opened is read, and a folder of 100,000 scrolls to its end", async () => {
  const scratch = new Scratch();
  for (const folder of ["big", "other"]) {
    const first = scratch.write(scratch.inProject(`${folder}/file0`), "");
    // Links are the quickest entries to make, but a file can have only so many.
    for (let n = 1, source = first; n < 100_000; n++) {
      const next = scratch.inProject(`${folder}/file${n}`);
      if (n % 1000 === 0) source = scratch.write(next, "");
      else fs.linkSync(source, next);
    }
  }
  const app = await Window.open(scratch);
  await app.get("textbox", "Message").fill("typing works");

  await app.get("treeitem", "big").click();
  await app.get("treeitem", "file10").waitFor();
  expect(app.listed).toEqual(new Set(["", "big"]));
  await app.get("tree", "Files").evaluate((tree) => tree.scrollTo(0, tree.scrollHeight));

  await expect
    .poll(async () => (await app.rows()).slice(-6))
    .toEqual(["file99999", "docs", "migrations", "other", "src", "README.md"]);
  expect((await app.rows()).length).toBeLessThan(80);
});
