// The real window: when its page dies, what it does on the network, and what it logs.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Desktop, ENTER, eventually, runCommandLine } from "../rig/desktop";
import { Scratch } from "../rig/scratch";

/** Types until the page takes it, since nothing else says that an undriven one has loaded. */
async function say(app: Desktop, text: string): Promise<void> {
  await eventually(() => {
    app.xdotool("key", "ctrl+a");
    app.xdotool("type", text);
    expect(app.hasStored(text)).toBe(true);
  });
  app.xdotool("key", "Return");
}

test("a reload in mid-turn catches up, with the card that came meanwhile", async () => {
  const call = { toolCallId: "t", kind: "execute", title: "npm test" };
  const scratch = new Scratch();
  const [gate, words] = [`${scratch.root}/gate`, Array.from({ length: 60 }, (_, n) => n).join(" ")];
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
  expect([await app.text("textbox", "Message"), scratch.starts()]).toEqual(["a draft", 1]);
});

test("when the web process dies in mid-turn, the turn goes on and the window comes back", async () => {
  const scratch = new Scratch();
  const gate = `${scratch.root}/gate`;
  const steps = [{ say: "Before" }, { await_file: gate }, { say: " and after" }, "await_cancel"];
  scratch.reply(...steps);
  const app = await Desktop.start(scratch, scratch.project);
  await app.launchUndriven();
  await say(app, "the first message");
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

/** What this network namespace has sent, or has tried to. */
function traffic(): string[] {
  const rows = fs.readFileSync("/proc/net/snmp", "utf8").split("\n");
  const counter = (name: string): string => {
    const at = rows.findIndex((it) => it.split(" ").includes(name));
    return `${name} ${rows[at + 1].split(" ")[rows[at].split(" ").indexOf(name)]}`;
  };
  const ipv6 = fs.existsSync("/proc/net/snmp6") ? fs.readFileSync("/proc/net/snmp6", "utf8") : "";
  const ofIpv6 = ipv6.match(/(Ip6OutNoRoutes|Udp6OutDatagrams)\s+\d+/g) ?? [];
  return [...["OutNoRoutes", "ActiveOpens", "OutDatagrams"].map(counter), ...ofIpv6];
}

test.skipIf(!process.env.SIGHTLINE_LOOPBACK_ONLY)(
  "the app opens no network socket, and its log holds no prompt, reply or key",
  async () => {
    const noise = "debug: a private question, key sk-fake123";
    const reply = "A private answer: [link](https://example.com/) ![](https://example.com/a.png)";
    const steps = [{ print: noise }, { stderr: noise }, { say: reply }];
    const scratch = new Scratch().reply(...steps, { fail: { code: 1, message: noise } });
    const app = await Desktop.start(scratch, scratch.project);
    await app.kill();
    const before = traffic();
    await app.launchUndriven();
    await say(app, "a private question");
    const folder = `${scratch.data}/logs`;
    const log = () =>
      fs
        .readdirSync(folder)
        .map((it) => fs.readFileSync(`${folder}/${it}`))
        .join();
    await expect.poll(log).toContain("an agent failed");

    const tables = ["tcp", "tcp6", "udp", "udp6"]
      .map((it) => `/proc/net/${it}`)
      .filter(fs.existsSync);
    const rows = tables.flatMap((it) => fs.readFileSync(it, "utf8").trim().split("\n").slice(1));
    const onTheNetwork = rows.map((row) => `socket:[${row.trim().split(/\s+/)[9]}]`);
    const held = await eventually(() =>
      app
        .processes()
        .flatMap(([id]) =>
          fs.readdirSync(`/proc/${id}/fd`).map((it) => fs.readlinkSync(`/proc/${id}/fd/${it}`)),
        ),
    );
    expect(held.some((it) => it.startsWith("socket:"))).toBe(true);
    expect(held.filter((it) => onTheNetwork.includes(it))).toEqual([]);
    await app.quit();
    expect(traffic()).toEqual(before);
    expect(log()).not.toMatch(/private|fake123/);
  },
);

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
