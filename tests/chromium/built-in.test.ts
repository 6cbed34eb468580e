// Checks the UI for the built-in agent: adding a model, the Tools panel, retries and timeouts.

import fs from "node:fs";
import { expect, test } from "vitest";
import { PHONE, Window } from "../rig/chromium";
import { toolCall, httpAnswer, KEY, Provider, withDashboards } from "../rig/provider";
import { checkout, Scratch } from "../rig/scratch";
import { compatible, ollama } from "../rig/provider-apis";

test("with nothing installed, a local model is three taps away", async () => {
  const scratch = new Scratch();
  const model = await Provider.start(ollama);
  const modelServers = [{ name: "Ollama", provider: "ollama", address: model.url }];
  const app = await Window.open(scratch, { ...PHONE, host: { modelServers } });

  await app.tap("button", "Add a model");
  await app.tap("button", "Look for local models");
  await app.get("button", ollama.model).waitFor();
  expect(await app.violations()).toEqual([]);
  await app.tap("button", ollama.model);
  await app.get("dialog").waitFor({ state: "detached" });
  await app.get("textbox", "Message").fill("Hello");
  await app.tap("button", "Send");

  await expect.poll(() => app.get("article", "Built-in agent").innerText()).toBe("Done.");
  await app.tap("button", "Tools");
  await app.get("listitem", "run_command").waitFor();
});

test("a key is typed by keyboard, and a refused one is cured from the chat's notice", async () => {
  const scratch = new Scratch();
  const model = await Provider.start();
  const app = await Window.open(scratch);
  const { listing } = model;
  function acceptOnly(key: string): void {
    model.listing = (response) => {
      const isAccepted = response.req.headers.authorization === `Bearer ${key}`;
      const answer = isAccepted ? listing : httpAnswer(...compatible.wrongKey);
      return answer(response);
    };
  }
  acceptOnly(KEY);

  await app.get("button", "Add a model").press("Enter");
  await app.get("combobox", "Provider").selectOption("OpenAI-compatible");
  await app.get("textbox", "Address").fill(model.url);
  await app.page.keyboard.press("Enter");
  await expect.poll(() => app.get("alert").innerText()).toContain("The API key was refused");
  await app.page.getByLabel("API key").fill(KEY);
  await app.page.getByLabel("API key").press("Enter");
  await app.get("button", compatible.model).press("Enter");
  await app.get("button", "Add").press("Enter");
  await app.get("dialog").waitFor({ state: "detached" });

  acceptOnly("another-key");
  await app.get("button", "New chat").click();
  await expect.poll(app.tabs).toHaveLength(2);
  await app.get("textbox", "Message").fill("Hello");
  await app.get("alert").getByRole("button", { name: "Models" }).click();
  const row = app.get("listitem", compatible.model);
  await expect.poll(() => row.innerText()).toContain("The API key was refused");
  expect(await app.violations()).toEqual([]);
  await app.get("button", `Actions for ${compatible.model}`).click();
  await app.get("menuitem", "Enter a key").click();
  await app.page.getByLabel("API key", { exact: true }).fill("another-key");
  await app.page.keyboard.press("Enter");

  await expect.poll(() => row.innerText()).toContain("No problem found");
  await expect.poll(() => app.get("alert").count()).toBe(0);
});

test("the Tools panel follows the context, and the settings page has each server's state", async () => {
  const scratch = new Scratch();
  (await Provider.start()).addToSettings(scratch);
  withDashboards(scratch);
  scratch.addSettings('[mcp.gone]\ncommand = "no-such-server"\n');
  scratch.write(
    scratch.inProject(".sightline/project.toml"),
    fs.readFileSync(`${checkout}/docs/examples/project.toml`),
  );
  const app = await Window.open(scratch);
  const row = (name: string) => () => app.get("listitem", name).innerText();

  await app.get("button", "Tools").click();
  await expect.poll(row("run_command")).toContain("Active: nothing narrows the tools");
  const [{ id: thread }] = (await app.host.call("workspace.get", {})).tabs;
  await app.host.call("chat.set_context", { thread, parts: { objectType: "dashboard" } });
  await expect.poll(row("run_command")).toContain("Not active: not listed for “dashboard”");
  await expect.poll(row("superset/deploy_dashboard")).toContain("Active: listed for “dashboard”");
  expect(await app.violations()).toEqual([]);

  await app.host.call("chat.set_agent", { thread, agent: "claude" });
  await expect
    .poll(() => app.get("region", "Tools").innerText())
    .toMatch(/Claude also has tools of its own[^]*deploy_dashboard[^]*Active: listed/);

  await app.get("button", "Agents").click();
  await app.get("button", "Models").click();
  await expect.poll(row("superset")).toContain("Works, with 5 tools");
  await expect.poll(row("gone")).toContain("The command no-such-server wasn’t found.");
});

test("a call shows its attempts and its timeout, with Retry and Cancel; a long loop offers Continue", async () => {
  const scratch = new Scratch();
  const model = (await Provider.start()).addToSettings(scratch);
  withDashboards(scratch);
  const app = await Window.open(scratch, PHONE);

  model.enqueue(toolCall("search_dashboards", { fails: 1, hangs: 2 }));
  await app.send("Search");
  await expect.poll(app.conversation).toContain("Retrying (2/3)");
  await app.tap("button", "Stop");
  await app.get("button", "Send").waitFor();

  scratch.addSettings("[tools]\ntimeout_seconds = 1\n");
  model.enqueue(toolCall("describe_dataset", { hangs: 9 }));
  await app.send("Describe");
  await expect
    .poll(() => app.get("group", "Timed-out call").innerText())
    .toContain("Timed out (1 s)");
  expect(await app.violations()).toEqual([]);
  await app.tap("button", "Retry");
  await app.page.getByRole("button", { name: "Timed out (1 s)" }).waitFor();
  await app.tap("button", "Cancel");
  await expect.poll(app.conversation).toMatch(/Cancelled after it timed out \(1 s\)\s+Done\./);

  model.enqueue(...Array.from({ length: 50 }, () => toolCall("fly")), "Went on.");
  await app.send("Loop");
  await app.get("button", "Continue").tap();
  await expect.poll(app.conversation).toContain("Went on.");
});
