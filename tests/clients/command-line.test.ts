// Checks the subcommands of `sightline-host`, beside a host that is serving clients.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { built, Scratch } from "../rig/scratch";
import { connectTwoDevices } from "./rig";

async function run(scratch: Scratch, ...args: string[]): Promise<string> {
  const options = { env: scratch.env, cwd: scratch.project };
  const all = [...args, "--data-dir", scratch.data];
  return (await promisify(execFile)(built("sightline-host"), all, options)).stdout;
}

test("the commands that need no window work, and a running host carries out add and delete", async () => {
  const scratch = new Scratch().reply({ say: "An answer" });
  const { desktop, phone, thread } = await connectTwoDevices(scratch);
  await desktop.call("chat.send", { thread, text: "hi", view: null });

  await expect.poll(() => run(scratch, "export", thread)).toContain("An answer");
  expect(JSON.parse(await run(scratch, "threads", "--json"))).toMatchObject([{ id: thread }]);
  expect(await run(scratch, "risk", "ls")).toMatch(/^safe\t/);
  expect(await run(scratch, "doctor")).toContain("Scripted");

  await run(scratch, "add", "README.md");
  const { chips } = (await phone.call("thread.get", { thread })).state;
  expect(chips).toMatchObject([{ path: "README.md" }]);
  await run(scratch, "delete", thread);
  await expect.poll(() => phone.eventsOf("deleted")).toHaveLength(1);
});

test("a second host on one data folder is refused, and bad usage has its own status", async () => {
  const scratch = new Scratch();
  await connectTwoDevices(scratch);

  await expect(run(scratch, "stdio")).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Another Sightline is using"),
  });
  await expect(run(scratch)).rejects.toMatchObject({ code: 2 });
});
