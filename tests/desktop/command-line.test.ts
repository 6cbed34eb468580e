import fs from "node:fs";
import { expect, test } from "vitest";
import { runCommandLine } from "../rig/desktop";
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
