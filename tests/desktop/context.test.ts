// Checks in the real window that chips, selections and images reach the agent, and that the eye is kept.

import { expect, test } from "vitest";
import { Desktop, ENTER, runCommandLine } from "../rig/desktop";
import { checkout, Scratch } from "../rig/scratch";

test("a chip from the command line, a selection and a pasted image reach the agent", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  scratch.write(scratch.inProject("a.txt"), "one\ntwo\n");
  const add = (...paths: string[]) =>
    runCommandLine(scratch, ["add", "--data-dir", scratch.data, ...paths]);
  expect(add("storefront/docs")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("isn’t running"),
  });
  const app = await Desktop.start(scratch, scratch.project);

  expect(add("storefront/docs", scratch.inProject("a.txt")).status).toBe(0);
  expect(add(".profile")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("inside any project"),
  });
  await app.click("treeitem", "a.txt");
  await app.click("textbox", "Contents of a.txt");
  app.xdotool("key", "ctrl+Home", "shift+End");
  await expect.poll(() => app.run("return String(getSelection())")).toBe("one");
  await app.click("textbox", "Message");
  await app.copyImage(`${checkout}/icons/32x32.png`);
  app.xdotool("key", "ctrl+v");
  await expect.poll(() => app.text("list", "Context")).toMatch(/docs.*a\.txt.*image\.png/s);
  await app.pointAt("button", "Share view");
  expect(await app.text("region", "Shared with the next message")).toContain("(line 1): one");
  await app.type("Message", `What is this?${ENTER}`);

  await expect.poll(app.conversation).toContain("ok");
  expect(scratch.journal().at(-1).params.prompt[1]).toMatchObject({ mimeType: "image/png" });
  expect(scratch.hiddenBlocks()[0]).toMatch(/- folder: docs\n- file: a.txt\n.*\(line 1\): one\n/s);
});

test("the eye stays off after a restart, and starts off when its setting was damaged", async () => {
  const scratch = new Scratch();
  const app = await Desktop.start(scratch, scratch.project);
  async function eye() {
    await app.find("button", "Share view");
    return app.run("return document.querySelector('[aria-label=\"Share view\"]').ariaPressed");
  }
  expect(await eye()).toBe("true");

  await app.click("button", "Share view");
  await app.quit();
  await app.launch();
  expect(await eye()).toBe("false");

  await app.quit();
  scratch.write("data/preferences.json", '{"share_view": tr');
  await app.launch();
  expect(await eye()).toBe("false");
});
