// Checks the real window when its page reloads or dies, and when its log or preferences are damaged.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Desktop, ENTER, eventually, runCommandLine } from "../rig/desktop";
import { Scratch } from "../rig/scratch";

test("a reload in mid-turn catches up, with the card that came meanwhile", async () => {
  const call = { toolCallId: "t", kind: "execute", title: "npm test" };
  const scratch = new Scratch();
  const gate = `${scratch.root}/gate`;
  const words = Array.from({ length: 60 }, (_, n) => n).join(" ");
  const ask = { call, allowed: [{ say: "Done" }] };
  scratch.reply({ say: "Start " }, { await_file: gate }, { stream: words }, { ask });
  const app = await Desktop.start(scratch, scratch.project);
  await app.type("Message", `hi${ENTER}`);
  await expect.poll(app.conversation).toContain("Start");
  await app.type("Message", "a draft");
  await expect.poll(() => app.hasStored("a draft")).toBe(true);

  scratch.write(gate, "");
  await app.run("window.old = true; location.reload()");

  await eventually(async () => expect(await app.run("return !window.old")).toBe(true));
  await app.click("button", "Allow");
  await expect.poll(app.conversation).toContain("Done");
  expect(await app.conversation()).toContain(`Start ${words}\n`);
  expect([await app.text("textbox", "Message"), scratch.agentStarts()]).toEqual(["a draft", 1]);
});

test("when the web process dies in mid-turn, the turn goes on and the window comes back", async () => {
  const scratch = new Scratch();
  const gate = `${scratch.root}/gate`;
  const steps = [{ say: "Before" }, { await_file: gate }, { say: " and after" }, "await_cancel"];
  scratch.reply(...steps);
  const app = await Desktop.start(scratch, scratch.project);
  await app.launchWithoutDriver();
  await app.sendWithoutDriver("the first message");
  await expect.poll(scratch.messages).toHaveLength(1);

  const pages = app.processes().filter(([, name]) => name.startsWith("WebKitWebProc"));
  expect(pages).toHaveLength(1);
  process.kill(pages[0][0], "SIGKILL");
  scratch.write(gate, "");

  await expect.poll(() => app.hasStored("Before and after")).toBe(true);
  await eventually(() => {
    app.xdotool("mousemove", "800", "400", "click", "1", "key", "ctrl+a", "ctrl+c");
    expect(app.clipboard()).toMatch(/the first message[^]*Before and after/);
  });
  await app.kill();
  const run = (...args: string[]) => runCommandLine(scratch, [...args, "--data-dir", scratch.data]);
  const [{ id }] = JSON.parse(run("threads", "--json").stdout);
  expect(run("export", id).stdout).toMatch(/the first message[^]*Before and after/);
});

test("a day's log stops growing, and damaged preferences come back from their backup", async () => {
  const scratch = new Scratch().reply({ exit: 1 });
  const app = await Desktop.start(scratch, scratch.project);
  await app.click("button", "Appearance");
  await app.click("menuitemradio", "Dark");
  await app.quit();
  const [log] = fs.readdirSync(`${scratch.data}/logs`).map((it) => `${scratch.data}/logs/${it}`);
  fs.truncateSync(log, 2 ** 20);
  scratch.write("data/preferences.json", "");

  await app.launch();
  await app.type("Message", `hi${ENTER}`);

  await expect.poll(app.conversation).toContain("exited with status 1");
  expect(fs.statSync(log).size).toBe(2 ** 20);
  expect(await app.run("return document.body.innerText")).toContain("so its backup applies");
  const preferences = JSON.parse(fs.readFileSync(`${scratch.data}/preferences.json`, "utf8"));
  expect(preferences).toMatchObject({ theme: "dark", share_view: false });
});
