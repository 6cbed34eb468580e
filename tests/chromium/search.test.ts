// Tests the search for files, by name and in their contents.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Window } from "../rig/chromium";
import { patience, Scratch } from "../rig/scratch";

test("Ctrl+P finds a path as it is typed; adding a result doesn't open it, and Enter does", async () => {
  const app = await Window.open(new Scratch());
  const { keyboard } = app.page;
  await expect.poll(app.focused).toBe("Message");

  await keyboard.press("ControlOrMeta+p");
  await expect.poll(app.focused).toBe("Search files");
  await keyboard.type("chk ts");
  await expect
    .poll(app.results)
    .toEqual(["tax.ts", "cart.ts", "discount.ts"].map((name) => `${name} src/checkout`));
  await app.choose("tax.ts src/checkout", "Add to chat context");

  await expect.poll(() => app.get("list", "Context").innerText()).toBe("tax.ts");
  expect(await app.get("region", "Viewer").count()).toBe(0);
  await expect.poll(app.focused).toBe("Search files");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await expect.poll(app.focused).toBe("Contents of cart.ts");
});

test("a folder among the results is shown in the tree, and a new file is found by the next search", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch);

  await app.get("searchbox", "Search files").fill("checkout");
  await app.get("treeitem", "checkout src").click();
  await expect.poll(app.rows).toContain("cart.ts");
  await expect.poll(app.focused).toBe("checkout");

  scratch.write(scratch.inProject("migrations/zebra.sql"), "");
  await app.get("searchbox", "Search files").fill("zebra");
  await expect.poll(app.results).toEqual(["zebra.sql migrations"]);
});

test("a match in the contents opens at its line, and a bad pattern says why", async () => {
  const app = await Window.open(new Scratch());
  const status = () => app.get("tabpanel", "Files").getByRole("status").innerText();
  await expect.poll(app.focused).toBe("Message");

  await app.page.keyboard.press("ControlOrMeta+Shift+f");
  await app.get("searchbox", "Search files").fill("round(");
  await expect.poll(status).toBe("1 line in 1 file");
  await app.page.getByRole("treeitem", { name: /^Line 15/ }).click();
  await expect
    .poll(() => app.page.locator(".cm-activeLine").innerText())
    .toContain("Math.round(net");

  await app.get("button", "Regular expression").click();
  await expect.poll(status).toContain("unclosed group");
  await app.get("searchbox", "Search files").fill("zebra+");
  await expect.poll(status).toContain("Nothing found");
});

test("a name with a line opens there, and after @ keeps the line in the message", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch);

  await app.get("textbox", "Message").pressSequentially("@./src/checkout/cart.ts:12\n");
  await expect.poll(app.chips).toEqual(["cart.ts"]);
  expect(await app.draft()).toBe("src/checkout/cart.ts:12 ");
  await app.get("searchbox", "Search files").pressSequentially("cart.ts:15\n");

  await expect.poll(() => app.page.locator(".cm-activeLine").innerText()).toContain("Math.round(");
});

test("matches in the contents follow the disk, also in a folder that the tree doesn't show", async () => {
  const scratch = new Scratch();
  const write = (name: string, text: string) => scratch.write(scratch.inProject(name), text);
  write("deep/er/a", "zebra 1\nzebra 2");
  write("deep/b", "zebra 3");
  const app = await Window.open(scratch);
  await app.get("searchbox", "Search files").fill("zebra");
  await app.get("button", "Contents").click();
  await expect.poll(app.results).toContain("Line 2: zebra 2");

  write("deep/er/a", "zebra 2");
  await expect
    .poll(app.results)
    .toEqual(["b deep", "Line 1: zebra 3", "a deep/er", "Line 1: zebra 2"]);
  fs.rmSync(scratch.inProject("deep/b"));
  await expect.poll(app.results).toEqual(["a deep/er", "Line 1: zebra 2"]);
  write("docs/new", "zebra 4");
  await app.page.evaluate(() => dispatchEvent(new Event("focus")));

  await expect.poll(app.results).toContain("Line 1: zebra 4");
});

/**
 * Makes `folder` a nested repository whose exclude file is a named pipe. A search reads that file
 * before it enters the folder, and so stands still there until the pipe's writer has closed it.
 */
function blockSearchAt(folder: string): string {
  const pipe = path.join(folder, ".git/info/exclude");
  fs.mkdirSync(path.dirname(pipe), { recursive: true });
  execFileSync("mkfifo", [pipe]);
  return pipe;
}

/** Waits until a search has opened the pipe. Without a reader, a non-blocking open fails. */
async function openWhenRead(pipe: string): Promise<fs.promises.FileHandle> {
  const open = () => fs.promises.open(pipe, fs.constants.O_WRONLY | fs.constants.O_NONBLOCK);
  const writer = await vi.waitFor(open, { timeout: patience });
  onTestFinished(() => writer.close());
  return writer;
}

test.skipIf(process.platform === "win32")("a running search can be stopped", async () => {
  const scratch = new Scratch();
  scratch.write(scratch.inProject("vendor/late.txt"), "zebra");
  const app = await Window.open(scratch);
  const status = () => app.get("tabpanel", "Files").getByRole("status").innerText();
  await expect.poll(app.focused).toBe("Message");
  const pipe = blockSearchAt(scratch.inProject("vendor"));
  const events = vi.spyOn(app.host, "onevent");
  const calls = vi.spyOn(app.host, "call");
  const eventTypes = () => events.mock.calls.map(([event]) => event.type);
  const outcomesOf = (command: string) =>
    calls.mock.settledResults
      .filter((_, index) => calls.mock.calls[index][0] === command)
      .map((result) => result.type);

  await app.page.keyboard.press("ControlOrMeta+Shift+f");
  await app.get("searchbox", "Search files").fill("zebra");
  const writer = await openWhenRead(pipe);
  expect(outcomesOf("search.start")).toEqual(["incomplete"]);
  await app.get("button", "Stop searching").click();
  await expect.poll(status).toContain("Stopped");
  await expect.poll(() => outcomesOf("search.cancel")).toEqual(["fulfilled"]);
  await writer.close();

  // The host ends the search without reading the file behind the pipe.
  await expect.poll(eventTypes).toContain("searched");
  expect(eventTypes()).not.toContain("matches");
  expect(await status()).toContain("Stopped");

  // A search that isn't stopped does find that file.
  fs.rmSync(pipe);
  await app.get("searchbox", "Search files").fill("zebr");
  await expect.poll(app.results).toEqual(["late.txt vendor", "Line 1: zebra"]);
});

test("Enter straight after the last letter opens that query's result", async () => {
  const app = await Window.open(new Scratch());
  await app.get("searchbox", "Search files").focus();

  await app.page.keyboard.type("pricing\n");

  await app.get("heading", "Pricing").waitFor();
});
