// Checks the Settings page, and what it writes to settings.toml.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

async function openSettings(contents?: string) {
  const scratch = new Scratch();
  const file = `${scratch.data}/settings.toml`;
  if (contents) scratch.write(file, contents);
  const app = await Window.open(scratch);
  await app.page.keyboard.press("Control+,");
  await app.get("region", "Settings").waitFor();
  const onDisk = () => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");
  return { scratch, app, file, onDisk };
}

test("a value is saved in place, a bad one is refused, and edits by hand show", async () => {
  const { scratch, app, file, onDisk } = await openSettings(
    "\ufeff# Mine\r\n[Picker]\r\nMax_Entries = 50 # few\r\n",
  );
  const field = app.get("textbox", "Most folders in the picker");
  expect(await field.inputValue()).toBe("50");

  await field.fill("many");
  await field.press("Enter");
  await expect.poll(() => app.get("alert").innerText()).toContain("a whole number above 0");
  await field.fill(" 70");
  await field.press("Enter");
  await expect.poll(onDisk).toBe("\ufeff# Mine\r\n[Picker]\r\nMax_Entries = 70 # few\r\n");
  await app.get("alert").waitFor({ state: "detached" });

  await app.get("textbox", "Roles, one a line").fill("admin\n\n dev ");
  scratch.write(file, "[picker\n");
  await app.page.getByText("keeps it from being read").waitFor();
  expect(onDisk()).toBe("[picker\n");
  scratch.write(file, "picker.max_entries = 9\n");
  await expect.poll(() => field.inputValue()).toBe("9");

  await app.get("textbox", "Roles, one a line").fill("admin\n\n dev ");
  await app.page.keyboard.press("Control+w");
  await expect.poll(onDisk).toBe('picker.max_entries = 9\nroles = ["admin", "dev"]\n');
});

test("an agent is added, changed beside an edit by hand, made the default and removed", async () => {
  const { scratch, app, onDisk } = await openSettings();

  await app.get("button", "Add an agent").click();
  await app.get("textbox", "ID").fill("Mine");
  await app.get("textbox", "Variables, one NAME=value a line").fill("Log = warn\nURL=a=b");
  await app.get("button", "Save").click();
  await app.page.getByText("“mine” needs a command").waitFor();
  await app.get("textbox", "Command").fill("agent");
  await app.page.keyboard.press("Enter");
  await expect
    .poll(onDisk)
    .toBe('[agents.mine]\ncommand = "agent"\nenv = { Log = "warn", URL = "a=b" }\n');

  await app.get("button", "Edit mine").click();
  scratch.addSettings('args = ["a\\nb"] # by hand\n');
  await app.get("textbox", "Variables, one NAME=value a line").fill("Log=debug");
  await app.get("button", "Save").click();
  await expect.poll(onDisk).toMatch(/env = \{ Log = "debug" ?\}\nargs = \["a\\nb"\] # by hand/);
  await app.get("dialog").waitFor({ state: "detached" });
  await app.get("button", "Edit mine").click();
  expect(await app.get("textbox", "Arguments, one a line").isEditable()).toBe(false);
  await app.get("button", "Cancel").click();

  await app.get("combobox", "Default agent").selectOption("mine");
  await expect.poll(onDisk).toContain('default_agent = "mine"');
  await app.get("button", "Agent: mine").waitFor();
  await app.get("button", "Remove mine").click();
  await app.get("button", "Remove").click();
  await expect.poll(() => onDisk().trim()).toBe("");
});

test("a model and a server are added, and the eye is told none of their values", async () => {
  const { app, onDisk } = await openSettings();

  await app.get("button", "Add a model by hand").click();
  await app.get("textbox", "ID").fill("work");
  await app.get("combobox", "Provider").selectOption("anthropic");
  await app.get("textbox", "Model").fill("large");
  await app.get("textbox", "Variable that holds the key").fill("sk-a-key");
  await app.get("button", "Save").click();
  await app.page.getByText("and not the key itself").waitFor();
  await app.get("textbox", "Variable that holds the key").fill("MY_KEY");
  await app.get("button", "Save").click();
  await app.get("button", "Add an MCP server").click();
  await app.get("textbox", "ID").fill("notes");
  await app
    .get("textbox", "Address, in place of a command")
    .fill("https://notes.invalid/mcp?key=hush");
  await app.get("button", "Save").click();

  await expect
    .poll(() => app.get("listitem", "notes").innerText())
    .toMatch(/^notes\s+notes.invalid$/);
  expect(onDisk()).toContain(
    '[models.work]\nprovider = "anthropic"\nmodel = "large"\napi_key_env = "MY_KEY"\n',
  );
  await app.get("button", "Share view").hover();
  const preview = () => app.get("region", "Shared with the next message").innerText();
  await expect.poll(preview).toContain("Open page: Sightline's settings");
  expect(await preview()).not.toMatch(/hush|MY_KEY/);
});
