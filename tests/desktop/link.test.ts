// Checks that a sightline:// link reaches the running app.

import { expect, test } from "vitest";
import { Desktop, ENTER, runCommandLine } from "../rig/desktop";
import { Scratch } from "../rig/scratch";

test("a link reaches the running app, and its dangerous card counts down in the real window", async () => {
  const call = {
    toolCallId: "t",
    kind: "execute",
    rawInput: { command: "kubectl apply -f web.yaml" },
  };
  const scratch = new Scratch().reply({ ask: { call, allowed: [{ say: "Applied" }] } });
  const app = await Desktop.start(scratch, scratch.project);
  await app.find("textbox", "Message");
  const open = (link: string) => runCommandLine(scratch, [link, "--data-dir", scratch.data]);

  expect(open("sightline://run")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("sightline://chat"),
  });
  expect(
    open(`sightline://chat?project=${scratch.project}&objectType=dataset&objectId=7&envId=prod`)
      .status,
  ).toBe(0);

  await app.find("button", "dataset #7 · prod");
  // WebKit's driver doesn't call a select a combobox.
  expect(
    await app.run("return document.querySelector('[aria-label=Environment]:not([inert] *)').value"),
  ).toBe("prod");
  await app.type("Message", `ship it${ENTER}`);
  await expect
    .poll(() => app.text("group", "Approval"))
    .toMatch(/Dangerous[^]*PRODUCTION[^]*Allow \(\d+\)/);
  await app.click("button", "Allow");
  await expect.poll(app.conversation).toContain("Applied");
});
