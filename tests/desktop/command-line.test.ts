// Checks the subcommands of the real binary, and their exit statuses.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { binary, Desktop, ENTER, runCommandLine } from "../rig/desktop";
import { seed, titled } from "../rig/history";
import { Scratch } from "../rig/scratch";

test("doctor needs no display, asks the login shell and writes nothing", () => {
  const scratch = new Scratch();
  const gemini = scratch.write("bin/gemini", "", 0o755);

  const { status, stdout } = runCommandLine(scratch, ["--data-dir", scratch.data, "doctor"]);

  expect(stdout).toContain(`found: Gemini CLI, at ${gemini}`);
  expect(stdout).toContain("not found: Claude, command claude-agent-acp");
  expect(stdout).toContain(`Data folder: ${scratch.data}`);
  expect([status, fs.existsSync(scratch.data)]).toEqual([0, false]);
});

test("doctor fails on a mistake in the settings, and names its line", () => {
  const scratch = new Scratch();
  const file = scratch.write("data/settings.toml", "\ncolour = 1");

  const { status, stdout } = runCommandLine(scratch, ["doctor", "--data-dir", scratch.data]);

  expect(stdout).toContain(`${file}, line 2: “colour” is not a setting`);
  expect(status).toBe(1);
});

test.for([
  [["--nonsense"], 2, "--nonsense"],
  [["storefront", "doctor"], 2, "together with a command"],
  [["delete"], 2, "<ID>"],
  [["delete", "nothing"], 1, "There is no thread"],
  [["nowhere"], 1, "Can’t read the folder"],
  [["--data-dir", ".profile"], 1, "Can’t use the data folder"],
  [["storefront"], 1, "There is no display"],
] as const)("%j exits with %i", ([args, expected, cause]) => {
  const { status, stderr } = runCommandLine(new Scratch(), [...args]);

  expect(stderr).toContain(cause);
  expect(status).toBe(expected);
});

test("risk rates a command without a display, and without running it", () => {
  const scratch = new Scratch();
  const risk = (...args: string[]) => runCommandLine(scratch, ["risk", ...args]);

  expect(risk("--project", scratch.project, "rm -rf docs")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^dangerous\t.+\n$/),
  });
  expect(scratch.has("docs")).toBe(true);
  expect([risk("--project", "missing", "ls").status, risk().status]).toEqual([1, 2]);
});

test("delete needs no app and no display, and asks only at a terminal", async () => {
  const scratch = new Scratch().reply();
  const [one, two, asked, kept] = await seed(
    scratch,
    titled("zqxjkv 1", "zqxjkv 2", "zqxjkv 3", "Kept"),
  );
  const run = (...args: string[]) => runCommandLine(scratch, [...args, "--data-dir", scratch.data]);
  const atTerminal = (input: string) => {
    const command = `'${binary}' delete ${asked} --data-dir '${scratch.data}'`;
    const options = { env: { ...scratch.env, SHELL: "/bin/sh" }, input, encoding: "utf8" } as const;
    return spawnSync("/usr/bin/script", ["-qec", command, "/dev/null"], options);
  };

  expect(run("delete", kept, "nothing").status).toBe(1);
  expect(run("delete", one, two)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Scripted’s own copy stays"),
  });
  expect(atTerminal("\n")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /- zqxjkv 3.*Delete this thread for good\?.*Nothing was deleted/s,
    ),
  });
  expect(atTerminal("y\n").status).toBe(0);

  expect(JSON.parse(run("threads", "--json").stdout)).toMatchObject([{ id: kept }]);
  expect(scratch.filesContaining("zqxjkv")).toEqual([]);
});

test("delete reaches the running app, even after its data folder was removed", async () => {
  const scratch = new Scratch().reply({ say: "I heard zqxjkv" });
  const app = await Desktop.start(scratch, scratch.project);
  const run = (...args: string[]) => runCommandLine(scratch, [...args, "--data-dir", scratch.data]);
  const page = (): Promise<string> => app.run("return document.body.innerText");
  await app.type("Message", `zqxjkv${ENTER}`);
  await expect.poll(app.conversation).toContain("I heard");
  const [{ id }] = JSON.parse(run("threads", "--json").stdout);
  fs.renameSync(scratch.data, `${scratch.root}/trash`);
  await expect.poll(page).toContain("have been written there again");
  await expect.poll(() => fs.existsSync(`${scratch.data}/instance.sock`)).toBe(true);

  expect(run("delete", id).status).toBe(0);

  await expect.poll(page).not.toContain("zqxjkv");
  expect(scratch.filesContaining("zqxjkv")).toEqual([]);
});
