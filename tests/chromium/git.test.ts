// Checks commits and worktrees through the UI.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

const onUnix = test.skipIf(process.platform === "win32");

onUnix("chosen files are committed, and what a hook says is shown", async () => {
  const scratch = new Scratch().commit();
  for (const name of ["README.md", "later.txt", ".env.local"])
    scratch.write(scratch.inProject(name), "new\n");
  const hook = (body: string) =>
    scratch.write(scratch.inProject(".git/hooks/pre-commit"), `#!/bin/sh\n${body}`, 0o755);
  const app = await Window.open(scratch);
  await app.get("tab", "Changes").click();
  await app.get("radio", "Uncommitted").check();
  await expect.poll(() => app.get("listbox").getByRole("option").count()).toBe(3);

  hook("echo 'lint says no'; exit 1");
  await app.get("button", "Commit…").click();
  await app.get("textbox", "Commit message").fill("Rewrite the README");
  await app.get("checkbox", "later.txt").uncheck();
  expect(await app.get("checkbox", ".env.local").isChecked()).toBe(false);
  await app.page.getByText("Files like this hold secrets").waitFor();
  await app.get("button", "Commit").click();
  await app.get("button", "Trust and continue").click();
  await expect
    .poll(() => app.get("dialog").innerText())
    .toMatch(/lint says no[^]*“git commit” failed/);
  expect(await app.violations()).toEqual([]);
  hook("echo 'lint says yes'");
  await app.get("button", "Commit").click();
  await app.get("button", "Trust and continue").click();
  await app.page.getByText("1 file is committed.").waitFor();
  await app.get("button", "Close").click();

  expect(scratch.git("show --name-only --format=%s")).toBe("Rewrite the README\n\nREADME.md\n");
  await expect
    .poll(() => app.get("listbox").innerText())
    .toMatch(/^.env.local[^]*later.txt\s+\+1\s+A$/);
});

onUnix("a hook runs only once it is trusted, and again only after each change is", async () => {
  const scratch = new Scratch().commit();
  const hook = "#!/bin/sh\n. ./lint.sh\n";
  scratch.write(scratch.inProject(".git/hooks/pre-commit"), hook, 0o755);
  const lint = (mark: string) => scratch.write(scratch.inProject("lint.sh"), `: > ../${mark}\n`);
  const hasRun = (mark: string) => fs.existsSync(`${scratch.home}/${mark}`);
  lint("first");
  const app = await Window.open(scratch);
  const { keyboard } = app.page;
  const shown = () => app.get("list", "Git hooks").innerText();
  async function commit(): Promise<void> {
    await app.perform("Commit…");
    await app.get("checkbox").first().waitFor();
    await app.get("textbox", "Commit message").fill("Lint");
    await keyboard.press("Control+Enter");
  }
  async function finish(): Promise<void> {
    await app.get("button", "Close").click();
    await app.get("dialog").waitFor({ state: "detached" });
  }

  await commit();
  await expect.poll(shown).toMatch(/pre-commit\s+#!.*\s+\. \.\/lint.sh\s+lint.sh\s+: > ..\/first/);
  expect(await app.focused()).toBe("Git hooks");
  await keyboard.press("Escape");
  expect(await app.get("textbox", "Commit message").inputValue()).toBe("Lint");
  expect(hasRun("first")).toBe(false);

  // What changes while the dialog is open isn't trusted with what the dialog shows.
  await app.get("button", "Commit").click();
  await expect.poll(shown).toContain("first");
  lint("second");
  await app.get("button", "Trust and continue").click();
  await expect.poll(shown).toMatch(/^lint.sh\s+: > ..\/second$/);
  expect(hasRun("second")).toBe(false);
  await app.get("button", "Trust and continue").click();
  await finish();
  expect(hasRun("second")).toBe(true);

  scratch.write(scratch.inProject("README.md"), "new\n");
  await commit();
  await finish();
  expect(scratch.git("log --format=%s")).toBe("Lint\nLint\nfirst\n");
});

onUnix(
  "beside a busy chat a new one takes a worktree, whose conflict goes to the agent",
  async () => {
    const turns = [
      { when: "wait", steps: [{ say: "Busy" }, "await_cancel"] },
      { steps: [{ write: ["README.md", "from the worktree\n"] }] },
    ];
    const scratch = new Scratch().commit().script({ turns });
    const app = await Window.open(scratch);
    await app.send("wait");
    await expect.poll(app.conversation).toContain("Busy");

    await app.get("button", "New chat").click();
    await app.get("button", "Use a worktree…").click();
    await app.get("textbox", "Set-up command").fill("echo > ready.txt");
    await app.get("button", "Create and run").click();
    await app.get("treeitem", "ready.txt").waitFor();
    await app.get("dialog").waitFor({ state: "detached" });
    await app.send("edit");
    await app.get("button", "Review").click();
    await app.get("button", "Commit…").click();
    await app.get("checkbox", "ready.txt").uncheck();
    await app.get("button", "Commit").click();
    await app.get("button", "Close").click();

    scratch.write(scratch.inProject("README.md"), "from the main checkout\n");
    scratch.git("commit -qam Other");
    await app.get("button", "Merge back…").click();
    await app.get("button", "Merge").click();
    await app.get("button", "Hand to the agent").click();
    await expect.poll(app.draft).toContain('Merging chat-1 into main conflicts in:\n- "README.md"');
    expect(scratch.git("status --short")).toBe("");

    await app.get("button", "Actions for chat-1").click();
    await app.get("menuitem", "Remove worktree…").click();
    await expect
      .poll(() => app.get("dialog").innerText())
      .toMatch(/would be lost:\s+ready.txt[^]*chat-1 is kept/);
    await app.get("button", "Remove and lose these").click();
    await expect.poll(app.tabs).toEqual(["wait"]);
    expect(fs.readdirSync(`${scratch.data}/worktrees/storefront`)).toEqual([]);
  },
);

onUnix("a worktree whose chat waits for an answer is removed with no complaint", async () => {
  const call = { toolCallId: "1", title: "make", kind: "execute", rawInput: { command: "make" } };
  const scratch = new Scratch().commit().reply({ ask: { call } });
  const app = await Window.open(scratch);
  await app.perform("New chat in a worktree…");
  await app.get("button", "Create").click();
  await app.get("dialog").waitFor({ state: "detached" });
  await app.send("go");
  await app.get("group", "Approval").waitFor();
  await app.get("tab", "Changes").click();
  await app.get("radio", "Uncommitted").check();
  const seen = await app.page.evaluateHandle(() => {
    const texts = new Set<string>();
    const watcher = new MutationObserver(() => texts.add(document.body.innerText));
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    return texts;
  });

  await app.get("button", "Actions for chat-1").click();
  await app.get("menuitem", "Remove worktree…").click();
  await app.get("button", "Remove").click();
  await app.get("dialog").waitFor({ state: "detached" });
  await app
    .get("treeitem", "README.md")
    .or(app.page.getByText("Everything is committed."))
    .waitFor();

  const lines = await seen.evaluate((texts) => [...texts].join("\n").split("\n"));
  expect(lines.filter((it) => /no longer|couldn’t|failed/i.test(it))).toEqual([]);
  expect(await app.page.getByRole("alert").allInnerTexts()).toEqual([]);
});
