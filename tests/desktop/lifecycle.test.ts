// Checks how the real app starts, quits and dies, and what its window is allowed to do.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Desktop, ENTER, runCommandLine } from "../rig/desktop";
import { Scratch } from "../rig/scratch";

test("kill -9 in mid-turn leaves no process, and loses neither the chat nor the draft", async () => {
  const scratch = new Scratch().reply({ say: "Half a reply" }, "spawn", "hang");
  const app = await Desktop.start(scratch, scratch.project);
  await app.type("Message", `hi${ENTER}`);
  await expect.poll(app.conversation).toContain("Half a reply");
  await app.type("Message", "my next thought");
  // The agent, its child and its daemon each log a pid. The supervisor is the fourth process.
  await expect.poll(() => scratch.journal().filter((it) => it.pid).length).toBe(3);
  expect(scratch.processes().length).toBeGreaterThanOrEqual(4);
  await expect.poll(() => app.hasStored("my next thought")).toBe(true);

  await app.kill();

  await expect.poll(() => scratch.processes()).toEqual([]);
  await app.launch();
  await expect.poll(app.conversation).toMatch(/hi\s+View\s+Half a reply\s+Interrupted/);
  expect(await app.text("textbox", "Message")).toBe("my next thought");
  await app.find("button", "Continue");
});

test("Allow, Stop and copying code work in the real window, and noise stays out of the chat", async () => {
  const call = { toolCallId: "t", kind: "execute", title: "npm test" };
  const allowed = [{ print: "warming up" }, { say: "```sh\nnpm run fix\n```" }, "await_cancel"];
  const scratch = new Scratch().reply({ ask: { call, allowed } });
  const app = await Desktop.start(scratch, scratch.project);

  await app.type("Message", `a private question${ENTER}`);
  expect(await app.text("group", "Approval")).toContain("npm test");
  await app.click("button", "Allow");
  await app.click("button", "Copy code");
  await app.click("button", "Stop");
  await expect.poll(app.conversation).toContain("Stopped by you");
  app.xdotool("key", "ctrl+v");

  await expect.poll(() => app.text("textbox", "Message")).toBe("npm run fix");
  app.xdotool("key", "ctrl+z");
  await expect.poll(() => app.text("textbox", "Message")).toBe("");
  expect(await app.conversation()).not.toContain("warming up");
});

test("a second start hands its folder to the first and exits", async () => {
  const scratch = new Scratch();
  const app = await Desktop.start(scratch, scratch.project);
  await app.type("Message", "first draft");

  const second = runCommandLine(scratch, ["storefront/docs", "--data-dir", "../data"]);

  expect([second.status, second.stderr]).toEqual([0, ""]);
  await app.find("treeitem", "pricing.md");
  await app.quit();
  await app.launch(scratch.project);
  const projects =
    "return [...document.querySelectorAll('[role=tab][aria-description]')].map((it) => it.getAttribute('aria-description'))";
  expect(await app.run(projects)).toEqual(["storefront", "docs"]);
  expect(await app.text("textbox", "Message")).toBe("first draft");
});

test("broken settings and preferences are reported, and neither is overwritten", async () => {
  const scratch = new Scratch();
  const settings = scratch.write("data/settings.toml", "\n[agents.mine\n");
  scratch.write("data/preferences.json", '{"theme": "da');
  const app = await Desktop.start(scratch, scratch.project);
  const page = () => app.run("return document.body.innerText");

  await expect.poll(page).toContain(`${settings}, line 2: unclosed table`);
  await expect.poll(page).toContain("The preferences file was damaged");
  await app.click("button", "Appearance");
  await app.click("menuitemradio", "Dark");
  await expect
    .poll(() => fs.readFileSync(`${scratch.data}/preferences.json`, "utf8"))
    .toContain("dark");
  await app.quit();
  await app.launch();

  expect(await app.run("return getComputedStyle(document.body).backgroundColor")).toBe(
    "rgb(22, 24, 27)",
  );
  expect(fs.readFileSync(settings, "utf8")).toBe("\n[agents.mine\n");
  const kept = fs.readdirSync(scratch.data).filter((name) => name.includes("damaged"));
  expect(kept.map((name) => fs.readFileSync(`${scratch.data}/${name}`, "utf8"))).toEqual([
    '{"theme": "da',
  ]);
});

test("the window can reach no plugin, and runs no script that is written into it", async () => {
  const scratch = new Scratch();
  const app = await Desktop.start(scratch, scratch.project);

  const plugin = await app.run(
    "return __TAURI_INTERNALS__.invoke('plugin:dialog|message', { message: 'a' }).then(() => 'ran', String)",
  );
  const script = await app.run(
    "document.body.appendChild(document.createElement('script')).text = 'ran = 1'; return typeof ran",
  );

  expect(plugin).toContain("not allowed");
  expect(script).toBe("undefined");
});

test("the window comes back at its size and place", async () => {
  const scratch = new Scratch();
  const app = await Desktop.start(scratch, scratch.project);
  const window = ["search", "--onlyvisible", "--name", "^Sightline$"];
  const geometry = () => app.xdotool(...window, "getwindowgeometry").replace(/^.*\n/, "");
  app.xdotool(...window, "windowmove", "--sync", "120", "70");
  await app.resize(900, 600);
  const before = geometry();
  expect(before).toMatch(/120,70[^]*900x600/);

  await app.quit();
  await app.launch();

  await expect.poll(geometry).toBe(before);
});
