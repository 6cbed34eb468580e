// Checks the sandbox's dialog, its cards and its news, with real commands of the built-in agent.

import fs from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { PHONE, type Window } from "../rig/chromium";
import { requireSandbox } from "../rig/sandbox";
import { openSandboxedChat } from "../rig/sandboxed-chat";

beforeEach(requireSandbox);

const control = (app: Window) => app.get("button", "Guardrails: Edit freely");
const rows = (app: Window, list: string) => () =>
  app.get("list", list).getByRole("listitem").allInnerTexts();

async function openDialog(app: Window): Promise<void> {
  await control(app).click();
  await app.page.getByRole("menuitem", { name: "Sandbox…" }).click();
  await app.get("dialog", "Sandbox").waitFor();
}

async function closeDialog(app: Window): Promise<void> {
  await app.page.keyboard.press("Escape");
  await app.get("dialog").waitFor({ state: "detached" });
}

test("a host is denied, allowed once, and allowed for the project until that is revoked", async () => {
  const { app, model, run, address, query } = await openSandboxedChat();
  const { keyboard } = app.page;
  const card = app.get("group", "Approval");
  const result = () => model.toolResults().at(-1);

  let ended = await run(query);
  await app.get("button", "Approvals 1").waitFor();
  expect(await card.innerText()).toContain(address);
  expect(await app.focused()).toBe("Message");
  await keyboard.press("Control+Shift+A");
  await expect.poll(app.focused).toBe("Approval");
  for (let presses = 0; presses < 3; presses++) await keyboard.press("Tab");
  expect(await app.focused()).toBe("Deny");
  await keyboard.press("Enter");
  await ended();
  expect(result()).toContain("refused");
  await expect.poll(app.focused).toBe("Message");

  ended = await run(query);
  await app.get("button", "Approvals 1").click();
  await expect.poll(() => card.count()).toBe(2);
  await card.first().getByRole("button", { name: "Allow once" }).click();
  await ended();
  expect(result()).toMatch(/^42/);

  ended = await run(query, query);
  await app.get("button", "Always in this project").last().click();
  await ended();
  expect(result()).toMatch(/^42/);
  await expect.poll(rows(app, "Always allowed")).toEqual([expect.stringContaining("Connect to")]);

  await openDialog(app);
  await expect.poll(rows(app, "Allowed")).toEqual([expect.stringMatching(/For this project/)]);
  await app
    .get("dialog")
    .getByRole("button", { name: `Revoke ${address}` })
    .click();
  await app.get("list", "Allowed").waitFor({ state: "detached" });
  await closeDialog(app);
  await run(query);
  await card.first().waitFor();
});

test("by touch, a blocked folder is allowed, and a command leaves the sandbox", async () => {
  const { scratch, app, run } = await openSandboxedChat(PHONE, (scratch) => {
    scratch.write(scratch.inProject("export.sh"), "touch ~/datasets/2.csv\n");
    scratch.write("bin/gh", '#!/bin/sh\necho "$@" > ~/gh.log\n', 0o755);
  });
  const exported = () => fs.existsSync(`${scratch.home}/datasets/2.csv`);

  let ended = await run("bash export.sh");
  await ended();
  await app.page.getByText(/The sandbox blocked a change to .*2\.csv/).waitFor();
  expect(exported()).toBe(false);
  await app.tap("button", "Allow…");
  await expect.poll(rows(app, "Blocked")).toEqual([expect.stringMatching(/opens .*datasets/)]);
  await app.tap("button", "Allow in this chat");
  await expect
    .poll(rows(app, "Allowed"))
    .toEqual([expect.stringMatching(/datasets\s+For this chat/)]);
  await app.tap("button", "Close");
  await app.get("button", "Allow…").waitFor({ state: "detached" });
  ended = await run("bash export.sh");
  await ended();
  expect(exported()).toBe(true);

  ended = await run("gh pr create --fill");
  await expect
    .poll(() => app.get("group", "Approval").innerText())
    .toMatch(/Outside the sandbox[^]*gh pr create[^]*all your files, keys and network/);
  await app.tap("button", "Allow");
  await ended();
  expect(fs.readFileSync(`${scratch.home}/gh.log`, "utf8")).toBe("pr create --fill\n");
});

test("the control says that the chat is sandboxed, and its switch brings the cards back", async () => {
  const { scratch, app, run } = await openSandboxedChat();
  const box = app.get("checkbox", "Use the sandbox in storefront");
  let ended = await run("touch 1");
  await ended();
  expect(scratch.has("1")).toBe(true);
  expect(await control(app).getAttribute("title")).toBe("Guardrails: Edit freely · Sandboxed");

  await openDialog(app);
  await expect.poll(app.focused).toBe("Sandboxed");
  await app.page.keyboard.press("Tab");
  await app.page.keyboard.press("Space");
  await expect.poll(() => box.isChecked()).toBe(false);
  await closeDialog(app);
  ended = await run("touch 2");
  await app.get("button", "Allow").click();
  await ended();
  expect(await control(app).getAttribute("title")).toBe("Guardrails: Edit freely");
  expect(await app.page.getByText("isn’t sandboxed").count()).toBe(0);

  await openDialog(app);
  await app.get("region", "Not sandboxed").waitFor();
  await box.click();
  await expect.poll(() => box.isChecked()).toBe(true);
});

test("a project's file hides at once, and opens a host only once that is accepted", async () => {
  const { scratch, app, model, run, address, query } = await openSandboxedChat({}, (scratch) => {
    scratch.write("home/private/diary", "Dear diary");
  });
  const rules = `[sandbox]\nenabled = true\nhidden = ["~/private"]\nhosts = ["${address}"]\n`;
  scratch.write(scratch.inProject(".sightline/project.toml"), rules);
  scratch.write(scratch.inProject("read.sh"), "cat ~/private/diary\n");

  let ended = await run("bash read.sh", query);
  await app.get("button", "Deny").click();
  await ended();
  expect(model.toolResults()[0]).not.toContain("Dear diary");

  await app.get("alert").getByRole("button", { name: "Review" }).click();
  await expect.poll(() => app.get("dialog").innerText()).toContain(address);
  await app.get("button", "Accept").click();
  await app.get("button", "Review").waitFor({ state: "detached" });
  ended = await run(query);
  await ended();
  expect(model.toolResults().at(-1)).toMatch(/^42/);

  await openDialog(app);
  expect(await rows(app, "Allowed")()).toEqual([expect.stringContaining("From .sightline")]);
  expect(await app.get("checkbox", "Use the sandbox in storefront").isDisabled()).toBe(true);
});

test("where the sandbox doesn't work, the chat says why, and a command gets its card", async () => {
  const { app, run } = await openSandboxedChat({}, (scratch) => {
    const refusal = "bwrap: No permissions to create new namespace";
    scratch.write("bin/bwrap", `#!/bin/sh\necho '${refusal}' >&2\nexit 1\n`, 0o755);
  });

  await run("touch 1");

  await app.get("group", "Approval").waitFor();
  await app.page.getByText(/This chat isn’t sandboxed.*No permissions to create/).waitFor();
  expect(await app.violations()).toEqual([]);
});
