// Checks `sightline sandbox`, and the sandbox's line in `sightline doctor`.

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { linkPrograms, requireSandbox } from "../rig/sandbox";
import { built, Scratch } from "../rig/scratch";

function run(scratch: Scratch, args: string[], input = "") {
  const options = { env: scratch.env, cwd: scratch.inProject("src"), input };
  const all = ["--data-dir", scratch.data, ...args];
  return spawnSync(built("sightline-host"), all, { ...options, encoding: "utf8" });
}

test("a command runs confined, with its streams and its status, even where the sandbox is off", (context) => {
  requireSandbox(context);
  const scratch = new Scratch().turnSandboxOff();
  linkPrograms(scratch, "sh cat curl");
  scratch.write(scratch.inProject(".env"), "PORT=3000\nSHOP_TOKEN=x7Kq9mZp2Lw4\n");
  const script = "cat > typed; cat ../.env; echo x > ~/outside; curl -fs http://shop.test/; exit 7";

  const outcome = run(scratch, ["sandbox", "--project", "..", "--", "sh", "-c", script], "hello");

  expect(outcome).toMatchObject({ status: 7, stdout: 'PORT=3000\nSHOP_TOKEN="[masked value]"\n' });
  expect(outcome.stderr).toMatch(/Read-only file system\n.*refused the connection to shop.test:80/);
  expect(scratch.read("src/typed")).toBe("hello");
  expect(run(scratch, ["sandbox", "--", "no-such-program"]).status).toBe(127);
  expect(run(scratch, ["sandbox"]).status).toBe(2);
  expect(run(scratch, ["doctor"]).stdout).toContain("Sandbox: works, but is switched off");
});

test("nothing runs if the settings have a mistake that could leave something visible", () => {
  const scratch = new Scratch();
  scratch.addSettings("[sandbox]\nhidden = ['~/*.pem']\n");

  const outcome = run(scratch, ["sandbox", "--", "/bin/sh", "-c", "echo ran"]);

  expect(outcome).toMatchObject({ status: 1, stdout: "" });
  expect(outcome.stderr).toContain("Correct the settings first");
  expect(run(scratch, ["doctor"]).stdout).toContain("line 2: “~/*.pem” must be a path without");
});
