// Checks that the real app uses no network, and logs nothing private. The kernel counts the traffic
// of the whole network namespace, so vitest.config.ts runs this folder alone.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Desktop, eventually } from "../../rig/desktop";
import { Scratch } from "../../rig/scratch";

/** The kernel's counters of what this network namespace has sent, or has tried to send. */
function traffic(): string[] {
  const rows = fs.readFileSync("/proc/net/snmp", "utf8").split("\n");
  const counter = (name: string): string => {
    const header = rows.findIndex((it) => it.split(" ").includes(name));
    return `${name} ${rows[header + 1].split(" ")[rows[header].split(" ").indexOf(name)]}`;
  };
  const ipv6 = fs.existsSync("/proc/net/snmp6") ? fs.readFileSync("/proc/net/snmp6", "utf8") : "";
  const ipv6Counters = ipv6.match(/(Ip6OutNoRoutes|Udp6OutDatagrams)\s+\d+/g) ?? [];
  return [...["OutNoRoutes", "ActiveOpens", "OutDatagrams"].map(counter), ...ipv6Counters];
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
    await app.launchWithoutDriver();
    await app.sendWithoutDriver("a private question");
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
