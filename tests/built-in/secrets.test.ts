// Checks that secrets reach neither the built-in agent's model nor its memory, and survive its edits.

import fs from "node:fs";
import { expect, test } from "vitest";
import { MASK } from "../../ui/src/ipc/generated";
import { startChat, toolCall, withDashboards } from "../rig/provider";
import type { Scratch } from "../rig/scratch";

/** A text that is part of every made-up secret in this file. */
const MARKER = "Zx8Rt4Vb7Nc1";
const TOKEN = `ghp_9fKq2LmY${MARKER}w3Hs5Jd6Ge0AuPi2`;

/** The files of the data folder that hold `text`, apart from the copies that undo keeps. */
function storedFilesWith(scratch: Scratch, text: string): string[] {
  const stored = fs.readdirSync(scratch.data, { recursive: true, withFileTypes: true });
  const files = stored.filter((it) => it.isFile()).map((it) => `${it.parentPath}/${it.name}`);
  const own = files.filter((it) => /sightline\.db|backups|memory|logs/.test(it));
  return own.filter((it) => fs.readFileSync(it).includes(text));
}

test("the environment, files, searches, servers and AGENTS.md reach the model masked", async () => {
  const { scratch, model, chat, project } = await startChat((scratch) => {
    // The sandbox would remove these variables before they could be masked.
    scratch.turnSandboxOff().export({
      AWS_SECRET_ACCESS_KEY: `wJalr/${MARKER}`,
      GH: TOKEN,
      SHOP_PASS: `my ${MARKER}`,
    });
    scratch.addToPath("env");
    scratch.write(scratch.inProject("AGENTS.md"), `Deploy with ${TOKEN}.`);
    scratch.write(scratch.inProject("compose.yml"), `password: ${MARKER}\n`);
    scratch.write(scratch.inProject("long.js"), `${"a ".repeat(136)}${TOKEN} // wanted\n`);
    const flood = `for n in {1..3000}; do echo $GH; done`;
    scratch.write(scratch.inProject("job.sh"), `env; echo "$SHOP_PASS"; ${flood}`);
    withDashboards(scratch);
  });
  await chat.host.call("guard.set_mode", { project, mode: "ask-first" });
  model.enqueue(
    toolCall("run_command", { command: "bash job.sh" }),
    toolCall("read_file", { path: "compose.yml" }),
    toolCall("search_files", { regex: "wanted" }),
    toolCall("search_dashboards", { say: ` ${TOKEN}` }),
    `The token is ${TOKEN}`,
  );
  await chat.send("Look");
  await chat.decide(true);

  const [printed, read, found, served] = model.toolResults();
  expect(printed).toContain(`AWS_SECRET_ACCESS_KEY=${MASK}\n`);
  expect(printed).toContain(`HOME=${scratch.home}\n`);
  expect(printed).not.toMatch(/ghp_|AuPi2/);
  expect([read, served]).toEqual([`1\tpassword: ${MASK}\n`, `search_dashboards worked ${MASK}`]);
  expect(found).toContain(MASK);
  expect(model.lastRequest.messages[0].content).toContain(`Deploy with ${MASK}.`);
  expect([printed, found].join()).not.toContain(MARKER);
  await chat.host.quit();
  expect(storedFilesWith(scratch, MARKER)).toEqual([]);
  expect(storedFilesWith(scratch, MASK).join()).toMatch(/backups.*memory/);
});

test("a file's secrets outlast every edit that the model makes through their masks", async () => {
  const { scratch, model, chat } = await startChat();
  const compose = (first: string, second: string, port: number) =>
    `a:\n  password: ${first}\n  port: ${port}\nb:\n  password: ${second}\n`;
  scratch.write(scratch.inProject("two.yml"), compose("hunter22", "sw0rdfish", 1));
  scratch.write(scratch.inProject("one.yml"), "password: hunter22\n");
  scratch.write(scratch.inProject("api.ts"), `const key = "${TOKEN}";\n`);
  const edit = (path: string, old_text: string, new_text: string) =>
    toolCall("edit_file", { path, old_text, new_text });
  model.enqueue(
    ...["two.yml", "one.yml"].map((path) => toolCall("read_file", { path })),
    edit("two.yml", `password: ${MASK}\n  port: 1`, `password: ${MASK}\n  port: 2`),
    toolCall("write_file", { path: "one.yml", content: `user: app\npassword: ${MASK}\n` }),
    edit("api.ts", `"${MASK}"`, "process.env.KEY"),
    // Nothing says which secret each of these masks stands for.
    toolCall("write_file", { path: "two.yml", content: compose(MASK, MASK, 3) }),
    edit("one.yml", "user: app", `token: ${MASK}`),
    toolCall("write_file", { path: "copy.yml", content: `password: ${MASK}\n` }),
    toolCall("run_command", { command: `echo 'password: ${MASK}' > one.yml` }),
  );
  await chat.ask("Edit");

  expect(["two.yml", "one.yml", "api.ts"].map((it) => scratch.read(it))).toEqual([
    compose("hunter22", "sw0rdfish", 2),
    "user: app\npassword: hunter22\n",
    "const key = process.env.KEY;\n",
  ]);
  const refusals = model.toolResults().filter((it) => it.includes("Edit around it"));
  expect([refusals.length, scratch.has("copy.yml")]).toEqual([4, false]);
});

test("results that an earlier version remembered are masked before they are sent again", async () => {
  const { scratch, model, chat } = await startChat();
  scratch.write(scratch.inProject("a"), "placeholder\n");
  model.enqueue(toolCall("read_file", { path: "a" }));
  await chat.ask("Read");
  await chat.restart();
  const [name] = fs.readdirSync(`${scratch.data}/memory`);
  const file = `${scratch.data}/memory/${name}`;
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("placeholder", TOKEN));

  await chat.ask("Again");

  expect(model.toolResults()).toEqual([`1\t${MASK}\n`]);
});
