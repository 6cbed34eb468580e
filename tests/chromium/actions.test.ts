// Checks the table of actions through the palette, the shortcuts, Help and the menu bar of macOS.

import fs from "node:fs";
import { expect, test } from "vitest";
import type { Menu } from "../../ui/src/ipc/generated";
import { PHONE, Window } from "../rig/chromium";
import { checkout, Scratch } from "../rig/scratch";

test("the palette finds an action by its words, shows its shortcut and runs it", async () => {
  const app = await Window.open(new Scratch().reply("await_cancel"));
  const { keyboard } = app.page;
  const listed = async () =>
    (await app.get("listbox").getByRole("option").allInnerTexts()).map((it) =>
      it.replace(/\s+/g, " "),
    );

  await keyboard.press("Control+Shift+P");
  await app.get("combobox", "Find an action").fill("stop the");
  await app.page.getByText("No action has these words").waitFor();
  await app.get("combobox", "Find an action").fill(" CHAT new");
  await expect
    .poll(listed)
    .toEqual(["New chat Ctrl+T", "New chat in a worktree…", "New chat: Scripted"]);
  for (const key of ["ArrowUp", "Enter"]) await keyboard.press(key);
  await expect.poll(app.tabs).toHaveLength(2);

  await app.send("work");
  await app.get("button", "Stop").waitFor();
  await app.perform("Stop the agent");
  await expect.poll(app.conversation).toContain("Stopped by you");
  await app.perform("This tab: Rename");
  await app.get("textbox", "Name").fill("Renamed");
  await keyboard.press("Enter");
  await expect.poll(app.front).toBe("Renamed");
  const [chooser] = await Promise.all([
    app.page.waitForEvent("filechooser"),
    app.perform("Attach files"),
  ]);
  expect(await chooser.element().evaluate((it) => (it as Element).closest("[inert]"))).toBeNull();
});

test("the palette has the choices of the chat in front, and only those", async () => {
  const app = await Window.open(new Scratch().reply());
  await app.perform("New chat");
  await expect.poll(app.tabs).toHaveLength(2);

  // The list shifts while the new chat loads, so a search leaves no other row under the pointer.
  await app.page.keyboard.press("Control+Shift+P");
  await app.get("dialog", "Command palette").getByRole("combobox").fill("Guardrails: Ask first");
  await app.get("option", "Guardrails: Ask first").click();

  await app.get("button", "Guardrails: Ask first").waitFor();
});

test("on a Russian layout, a shortcut with a sign goes by the key's place", async () => {
  const app = await Window.open(new Scratch());

  await app.page.dispatchEvent("body", "keydown", { key: "б", code: "Comma", ctrlKey: true });

  await app.get("region", "Settings").waitFor();
});

test("the palette is reached by touch from the chat and from the sidebar", async () => {
  const app = await Window.open(new Scratch(), PHONE);

  await app.tap("button", "More tabs");
  await app.tap("menuitem", "Command palette");
  await app.tap("option", "Show Threads");
  await app.tap("button", "Command palette");
  await app.tap("option", "Settings");

  await app.get("combobox", "Language").waitFor();
});

test("Help has the version and every shortcut, which the manual has too", async () => {
  const app = await Window.open(new Scratch(), { project: false });
  const version = /^version = "(.*)"/m.exec(fs.readFileSync(`${checkout}/Cargo.toml`, "utf8"))?.[1];

  await app.get("button", "Help").click();

  await app.page.getByText(`Sightline ${version}`).waitFor();
  const keys = await app.get("list", "Shortcuts").locator("kbd").allInnerTexts();
  const manual = fs.readFileSync(`${checkout}/docs/shortcuts.md`, "utf8");
  expect(keys).toContain("Ctrl+Shift+P");
  expect(keys.filter((it) => !manual.includes(`| ${it.replace("`", "\\`")} `))).toEqual([]);
});

test("the diagnostics say what is set up, and hold none of the secrets around it", async () => {
  const scratch = new Scratch().reply({ stderr: "hush-log" }, { say: "hush-reply" });
  scratch.export({ OPENAI_API_KEY: "hush-profile" });
  scratch.addSettings(`env = { TOKEN = "hush-env" }
[agents.odd]\ncommand = "TOKEN=hush-command agent"\nargs = ["--key=hush-argument"]
[models.local]\nprovider = "ollama"\nmodel = "qwen3"\nbase_url = "http://me:hush-password@models.invalid/hush-path"
[models.pasted]\nprovider = "openai"\nmodel = "sk-proj-hush${"x".repeat(30)}"
[mcp.notes]\nurl = "https://notes.invalid/mcp?key=hush-query"\nhush-key = 1\n`);
  const app = await Window.open(scratch);
  await app.send("hush-prompt");
  await expect.poll(app.conversation).toContain("hush-reply");

  await app.perform("Copy diagnostics");

  await expect.poll(app.clipboard).toMatch(/"version"[^]*Chrome/);
  const text = await app.clipboard();
  for (const fact of ["scripted", "qwen3", "https://notes.invalid", "settings-unknown-key, line"])
    expect(text).toContain(fact);
  expect(text).not.toContain("hush");
});

test("on macOS the menu bar has the table's actions with Cmd, and choosing one runs it", async () => {
  const app = await Window.open(new Scratch(), { userAgent: "Macintosh" });
  const entries = () =>
    ((app.asked.get("window.set_menus") ?? { menus: [] }) as { menus: Menu[] }).menus.flatMap(
      (it) => it.groups.flat(),
    );

  await expect
    .poll(entries)
    .toContainEqual({ id: "new-chat", label: "New chat", keys: "CmdOrCtrl+T" });
  expect(entries()).toContainEqual({ role: "paste", label: "Paste" });
  await app.host.call("window.set_menus", {
    menus: (app.asked.get("window.set_menus") as { menus: Menu[] }).menus,
  });
  app.host.onevent({ type: "action", id: "new-chat" });
  await expect.poll(app.tabs).toHaveLength(2);

  await app.page.keyboard.press("Meta+Shift+P");
  await expect.poll(() => app.get("option", "Reopen closed tab").innerText()).toContain("⇧⌘T");
  await app.get("option", "Language: Русский").click();
  await expect.poll(entries).toContainEqual({ role: "paste", label: "Вставить" });
});

test("closing the window asks first while a turn runs, even over a dialog", async () => {
  const app = await Window.open(new Scratch().reply("await_cancel"));
  await app.send("long work");
  await expect
    .poll(() => app.get("tab", "long work").getAttribute("aria-description"))
    .toBe("Working");

  app.host.onevent({ type: "closing" });
  await expect.poll(() => app.get("dialog").innerText()).toMatch(/still working[^]*long work/);
  expect(app.asked.has("window.keep_open")).toBe(true);
  await app.get("button", "Cancel").click();
  await app.page.keyboard.press("Control+o");
  await app.get("textbox", "Path").or(app.get("listbox")).first().waitFor();
  await app.page.keyboard.press("Control+q");
  await app.get("button", "Stop and quit").waitFor();
  expect(app.asked.has("app.quit")).toBe(false);
  await app.get("button", "Stop and quit").click();

  await expect.poll(() => app.asked.has("app.quit")).toBe(true);
});
