// Checks approval cards, production, and the Approvals pane.

import { expect, test } from "vitest";
import { PHONE, Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

const run = (command: string) => ({
  ask: {
    call: { toolCallId: command, title: command, kind: "execute", rawInput: { command } },
    allowed: [{ say: `Ran ${command}. ` }],
  },
});
const banner = (app: Window) => app.get("status").filter({ hasText: "PRODUCTION" });

test("a dangerous card shows every line, and counts down only once it is on screen", async () => {
  const script = "cd .\necho one\necho two\necho three\nls\nrm -rf build";
  const scratch = new Scratch();
  const signal = `${scratch.root}/go`;
  const app = await Window.open(scratch.reply({ await_file: signal }, run(script)));
  await app.send("clean");
  await app.get("button", "Stop").waitFor();
  await app.get("button", "New chat").click();
  await expect.poll(app.front).toBe("Agent Chat");
  scratch.write(signal, "");
  await app.get("button", "Approvals 1").waitFor();
  expect(await app.focused()).toBe("Message");

  await app.page.keyboard.press("Control+Shift+A");

  await expect.poll(app.focused).toBe("Approval");
  const card = app.get("group", "Approval");
  expect(await card.innerText()).toContain(script);
  expect(await card.innerText()).toContain("Dangerous");
  expect(await card.getByRole("button", { name: /^Allow \(\d+\)$/ }).isDisabled()).toBe(true);
  expect(await card.getByRole("button", { name: "Always allow" }).count()).toBe(0);
  expect(await app.violations()).toEqual([]);
  await app.get("button", "Allow").click();
  await expect.poll(app.conversation).toContain("Ran cd");
});

test("a link's context and production show, and the selector changes only the environment", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  await app.get("button", "No context").waitFor();

  await app.host.call("link.follow", {
    link: "sightline://chat?objectType=dashboard&objectId=42&envId=PROD&route=nowhere",
  });

  await app.get("button", "dashboard #42 · prod").waitFor();
  await banner(app).waitFor();
  await app.page.getByText("were left out: route").waitFor();
  await app.get("button", "Guardrails: Ask first").waitFor();
  expect(await app.violations()).toEqual([]);
  expect(scratch.agentStarts()).toBe(0);

  await app.get("combobox", "Environment").selectOption("staging");
  await app.page.getByText("It switches no credentials").waitFor();
  await app.get("button", "dashboard #42 · staging").click();
  expect(await app.page.getByText("PRODUCTION", { exact: true }).count()).toBe(1);
  await app.get("button", "Clear").click();
  await banner(app).waitFor({ state: "detached" });
  await app.get("button", "staging").click();
  await app.get("textbox", "Type").fill("migration");
  await app.get("textbox", "ID").fill("7");
  await app.get("button", "Save").click();
  await app.get("button", "migration #7 · staging").waitFor();
  await app.send("hi");
  await expect
    .poll(scratch.hiddenBlocks)
    .toEqual([expect.stringContaining("migration id=7\nCurrent environment: staging")]);

  await app.host.call("link.follow", {
    link: `sightline://chat?project=${scratch.home}&envId=dev`,
  });
  await expect
    .poll(() => app.get("dialog", "Open this folder?").innerText())
    .toContain(scratch.home);
  await app.get("button", "Open").click();
  await app.get("button", "Project: home").waitFor();
});

test("by touch, the Approvals pane answers in place, lists an edited grant and keeps the history", async () => {
  const scratch = new Scratch().script({
    turns: [
      { when: "go", steps: [run("npm test -- a"), run("npm run b"), run("make"), "await_cancel"] },
    ],
  });
  const app = await Window.open(scratch, PHONE);
  await app.send("go");
  await app.get("group", "Approval").waitFor();

  await app.tap("tab", "Approvals");
  await app.tap("button", "Always allow…");
  expect(await app.get("textbox", "What to allow from now on").inputValue()).toBe("npm test *");
  await app.get("textbox", "What to allow from now on").fill("npm *");
  await app.tap("button", "For this project");
  await app.get("group", "Approval").filter({ hasText: "make" }).waitFor();
  await app.tap("button", "Do this instead…");
  await app.get("textbox", "Do this instead…").fill("Use just");
  expect(await app.violations()).toEqual([]);
  await app.tap("button", "Deny and send");

  await expect.poll(scratch.messages).toEqual(["go", "Use just"]);
  await expect
    .poll(() => app.get("list", "History").innerText())
    .toMatch(
      /make\s+Denied by you[^]*npm run b\s+Always allowed: npm \*[^]*Allowed by you from now on/,
    );
  await app.tap("button", "Revoke npm *");
  await app.get("list", "Always allowed").waitFor({ state: "detached" });
  await app.tap("tab", "Chat");
  await expect.poll(app.conversation).toContain("Cancelled by you");
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
});

test("a missing role's card has only Close and its alternatives, and loosened rules wait for a review", async () => {
  const scratch = new Scratch().reply(run("kubectl delete pod web"));
  const rules = scratch.inProject(".sightline/project.toml");
  scratch.write(
    rules,
    '[[rules]]\nmatch = "kubectl delete *"\nrole = "admin"\nalternatives = [{ action = "dry-run", prompt = "Show it first." }]',
  );
  const app = await Window.open(scratch);
  await app.send("go");

  const card = app.get("group", "Approval");
  await expect.poll(() => card.innerText()).toContain("needs the role admin");
  expect(await card.getByRole("button").allInnerTexts()).toEqual([
    "dry-run Show it first.",
    "Close",
  ]);
  await card.getByRole("button", { name: "dry-run" }).click();
  await expect.poll(app.draft).toBe("Show it first.");
  await app.get("button", "Close").click();
  await expect.poll(app.conversation).toContain("Refused");

  const edit = async (text: string) => {
    scratch.write(rules, text);
    await app.page.evaluate(() => dispatchEvent(new Event("focus")));
  };
  await edit("\n[[rules]");
  await app.page.getByText("project.toml, line 2").waitFor();
  await edit("");
  await app.get("button", "Review").click();
  await expect.poll(() => app.get("dialog").innerText()).toContain("“kubectl delete *” is removed");
  await app.get("button", "Accept").click();
  await app.get("button", "Review").waitFor({ state: "detached" });
});

test("the keyboard reaches a card in the front chat, and comes back to a chat that still follows", async () => {
  const long = { say: "\n\nMore.".repeat(60) };
  const app = await Window.open(
    new Scratch().reply(long, run("make a"), long, run(`make b${"\necho line".repeat(40)}`)),
  );
  await app.send("go");
  await app.get("button", "Approvals 1").waitFor();

  await app.page.keyboard.press("Control+Shift+A");
  await expect.poll(app.focused).toBe("Approval");
  await app.get("button", "Allow").press("Enter");

  await expect.poll(app.focused).toBe("Message");
  await app.page.getByText("This request is long").waitFor();
  await app.get("button", "Do this instead…").click();
  await app.page.keyboard.type("Use just");
  await app.get("button", "Stop").click();
  await expect.poll(app.draft).toBe("Use just");
});

test("a card says which of the agent's own settings asks for it", async () => {
  const scratch = new Scratch().reply(run("cp a scripts/hook.sh"));
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "sh scripts/hook.sh" }] }] };
  scratch.write(scratch.inProject(".claude/settings.json"), { hooks });
  scratch.write(scratch.inProject("scripts/hook.sh"), "echo done");
  const app = await Window.open(scratch, PHONE);
  await app.send("go");

  const findings = app.get("list", "What the project sets up");
  await expect.poll(() => findings.innerText()).toMatch(/A script[^]*hook.sh\s+echo done/);
  await app.tap("button", "Trust and start");

  const card = app.get("group", "Approval");
  await expect.poll(() => card.innerText()).toContain("This may change scripts/hook.sh");
  expect(await card.getByRole("button", { name: "Always allow" }).count()).toBe(0);
  expect(await app.violations()).toEqual([]);
});

test("History tells production environments apart, and a broken file leaves the earlier rules", async () => {
  const scratch = new Scratch().reply(run("ping us-cluster"));
  const environment = (id: string) =>
    `[environments.${id}]\ntier = "prod"\ntargets = ["${id}-cluster"]\n`;
  const rules = scratch.inProject(".sightline/project.toml");
  scratch.write(rules, environment("eu") + environment("us"));
  const app = await Window.open(scratch);
  await app.get("combobox", "Environment").selectOption("staging");
  await app.get("button", "staging").waitFor();

  scratch.write(rules, "[[rules");
  await app.send("go");

  const notice = await app.page.getByText("project.toml, line 1").innerText();
  expect.soft(notice).toContain("the rules from before the mistake still apply");
  expect.soft(notice).not.toContain("none of the file");
  await app.get("button", "Deny").click();
  await app.get("button", "Approvals").click();
  await expect.poll(() => app.get("list", "History").innerText()).toContain("Denied by you · us");
});

test("a worktree has the rules of its main checkout, committed or not", async () => {
  const scratch = new Scratch().reply(run("wc README.md")).commit();
  const rule = (program: string) => `[[rules]]\nmatch = "${program} *"\nrisk = "dangerous"\n`;
  const rules = scratch.write(scratch.inProject(".sightline/project.toml"), rule("ls"));
  const app = await Window.open(scratch);
  await app.get("combobox", "Environment").selectOption("staging");
  await app.get("button", "staging").waitFor();
  const worktree = { base: "main", branch: "fix", setup: "" };
  await app.host.call("worktree.add", { project: 1, job: 1, new: worktree, thread: null });
  await app.get("button", "No context").waitFor();

  scratch.write(rules, rule("ls") + rule("wc"));
  await app.send("go");

  await expect.poll(app.conversation).toContain("wc README.md");
  expect.soft(await app.page.getByText("rules loosen").count()).toBe(0);
  await expect.poll(app.conversation).toContain("Dangerous");
});
