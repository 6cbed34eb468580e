// Checks the dialog that opens a folder.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

test("a folder is found, made and opened by keyboard alone", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch, { project: false });
  const { keyboard } = app.page;
  const tabTo = (name: string) =>
    expect.poll(() => keyboard.press("Tab").then(app.focused)).toBe(name);
  const folders = () => app.get("option").allInnerTexts();

  await keyboard.press("Enter");
  await expect.poll(folders).toEqual(["storefront"]);
  await tabTo("Filter by name");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await expect.poll(folders).toEqual(["docs", "migrations", "src"]);
  await keyboard.type("DOC");
  await expect.poll(folders).toEqual(["docs"]);
  await keyboard.press("Enter");
  await app.page.getByText("No folders in here").waitFor();
  await tabTo("New folder");
  await keyboard.press("Enter");
  await keyboard.type("drafts\n");
  await app.get("button", "drafts").waitFor();
  await expect.poll(app.focused).toBe("Path");
  await keyboard.press("Enter");

  await app.get("button", "Project: drafts").waitFor();
  expect(fs.existsSync(scratch.inProject("docs/drafts"))).toBe(true);
  await expect.poll(app.focused).toBe("Message");
});

test("a pasted path opens, a wrong one says why, and the project is then a recent one", async () => {
  const app = await Window.open(new Scratch(), { project: false });
  await app.get("button", "Open folder").click();

  await app.get("textbox", "Path").fill("~/nowhere");
  await app.page.keyboard.press("Enter");
  expect(await app.get("alert").innerText()).toMatch(/Can’t read the folder .*nowhere/);
  await app.get("textbox", "Path").fill('  "~/storefront" ');
  await app.page.keyboard.press("Enter");

  await app.get("treeitem", "README.md").waitFor();
  await app.get("button", "Open folder").click();
  expect(await app.get("group", "Recent projects").getByRole("button").allInnerTexts()).toEqual([
    "storefront",
  ]);
});

test("hidden folders have a switch, and an incomplete list says so", async () => {
  const scratch = new Scratch();
  scratch.write("home/.config/a", "");
  scratch.write("home/zoo/a", "");
  scratch.write("data/settings.toml", "[picker]\nmax_entries = 2");
  const app = await Window.open(scratch, { project: false });
  const folders = () => app.get("option").allInnerTexts();
  await app.get("button", "Open folder").click();

  await expect.poll(folders).toEqual(["storefront"]);
  await app.get("switch", "Show hidden").check();
  await expect.poll(folders).toEqual([".config", "storefront"]);
  expect(await app.get("status").innerText()).toContain("incomplete");
  await app.get("combobox", "Filter by name").fill("z");

  await expect.poll(folders).toEqual(["zoo"]);
  expect(await app.get("status").count()).toBe(0);
  await app.get("button", "Open").click();
  await app.get("button", "Project: zoo").waitFor();
});

test("a filter that matches nothing opens nothing, and Open waits for the filter's answer", async () => {
  const app = await Window.open(new Scratch(), { project: false });
  await app.get("button", "Open folder").click();
  await app.get("option", "storefront").waitFor();
  const filter = app.get("combobox", "Filter by name");

  await filter.fill("nothing like it");
  await app.page.getByText("No folder matches").waitFor();
  expect(await app.get("button", "Open").isDisabled()).toBe(true);
  await filter.press("Control+Enter");
  await filter.fill("");
  await app.get("option", "storefront").waitFor();
  await filter.evaluate((field: HTMLInputElement) => {
    field.value = "store";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    const chord = { key: "Enter", ctrlKey: true, bubbles: true };
    field.dispatchEvent(new KeyboardEvent("keydown", chord));
  });

  await app.get("treeitem", "README.md").waitFor();
  expect((await app.host.call("workspace.get", {})).recent).toHaveLength(1);
});
