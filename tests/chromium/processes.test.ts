// Checks background processes: starting them, the list, their logs, and the calls that left them.

import { describe, expect, test } from "vitest";
import { boxOf, PHONE, Window } from "../rig/chromium";
import { DevServer } from "../rig/dev-server";
import { Provider, toolCall } from "../rig/provider";
import { Scratch } from "../rig/scratch";

const LOG = ["log", "Output"] as const;
const FOLLOW = ["button", "Follow the latest output"] as const;

const rowsOf = (app: Window) => async () =>
  (await app.get("list", "Processes").getByRole("listitem").allInnerTexts()).map((text) =>
    text.replace(/\s+/g, " "),
  );
const outputOf = (app: Window) => () => app.get(...LOG).textContent();
const numbered = (from: number, to: number): string =>
  Array.from({ length: to - from }, (_, index) => `line ${from + index}\n`).join("");

async function run(app: Window, text: string): Promise<void> {
  await app.perform("Run a script or command…");
  await app.get("combobox", "Script or command").fill(text);
  await app.page.keyboard.press("Enter");
}

/** Opens a window in which the dev server runs, with its log open. */
async function openWithServer() {
  const scratch = new Scratch().reply({ say: "ok" });
  const server = new DevServer(scratch);
  const app = await Window.open(scratch);
  expect(await app.get("list", "Processes").count()).toBe(0);
  await run(app, "dev");
  await expect.poll(outputOf(app)).toBe("ready\n");
  return { scratch, server, app, rows: rowsOf(app), output: outputOf(app) };
}

describe.skipIf(process.platform === "win32")("a background process", () => {
  test("is listed with its port, shows its failure, restarts, stops and is dismissed", async () => {
    const { server, app, rows, output } = await openWithServer();
    const { keyboard } = app.page;
    const address = `http://localhost:${await server.port()}`;
    await app.get("list", "Processes").getByRole("button", { name: address }).click();
    await expect.poll(() => app.host.opened).toEqual([`${address}/`]);
    expect(await rows()).toEqual([
      expect.stringMatching(/^npm run dev Running · \d+[sm] · by you/),
    ]);

    // A script that runs already is shown, and not started again.
    await app.page.reload();
    await app.get("list", "Processes").waitFor();
    await run(app, "dev");
    await app.get(...LOG).waitFor();
    await server.print("10%\r100%\n<img src=x> \x1b[31mbroken\x1b[0m\n", 3);
    await expect.poll(rows).toEqual(["npm run dev Failed with status 3 · just now · by you"]);
    await expect.poll(output).toBe("ready\n100%\n<img src=x> broken\n");
    expect(
      await app
        .get(...LOG)
        .locator(".red")
        .textContent(),
    ).toBe("broken");
    expect(await app.page.locator(".announcements").textContent()).toContain("Failed");
    expect(await app.violations()).toEqual([]);

    await app.perform("Restart npm run dev");
    await expect.poll(output).toBe("ready\n");
    await app.get("button", "Stop npm run dev").press("Enter");
    await expect.poll(app.focused).toBe("Dismiss npm run dev");
    await keyboard.press("Enter");
    await app.get("list", "Processes").waitFor({ state: "detached" });
    await app.get(...LOG).waitFor({ state: "detached" });

    for (const status of [1, 0, 0]) {
      await run(app, `exit ${status}`);
      await app.get("heading", "No output").waitFor();
      await keyboard.press("Escape");
    }
    await app.get("button", "1 more ended").click();
    await expect.poll(rows).toHaveLength(3);
    await app.get("button", "Dismiss ended").click();
    await app.get("list", "Processes").waitFor({ state: "detached" });
  });

  test("has a log that follows a flood, holds still for its reader, and is copied", async () => {
    const { server, app, output } = await openWithServer();
    const log = app.get(...LOG);
    const line = (number: number) => log.getByText(`line ${number}`, { exact: true });
    const distanceToEnd = () =>
      log.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight);

    await server.print(numbered(0, 1000));
    await line(999).waitFor();
    expect(await distanceToEnd()).toBeLessThan(2);
    await app.get("button", "Copy the log").click();
    await expect.poll(app.clipboard).toBe(`ready\n${numbered(0, 1000)}`);

    // Scrolling to the first drawn line draws earlier ones, without moving it.
    await log.evaluate((it) => (it.scrollTop = 0));
    await line(799).waitFor();
    const { y } = await boxOf(line(800));
    expect(y - (await boxOf(log)).y).toBeCloseTo(8, -1);
    await server.print(numbered(1000, 300_000));
    await app.page.getByText("Older output was dropped.").waitFor();
    expect((await boxOf(line(800))).y - (await boxOf(log)).y).toBeCloseTo(8, -1);

    await app.get(...FOLLOW).click();
    await line(299_999).waitFor();
    expect(await distanceToEnd()).toBeLessThan(2);
    expect(await output()).toBe(numbered(299_800, 300_000));
    await line(299_999).click();
    await server.print("after a click\n");
    await expect.poll(output).toContain("after a click");
    expect(await app.get(...FOLLOW).count()).toBe(0);
  });

  test("shares a selection in its log through the eye, without secrets", async () => {
    const { scratch, server, app } = await openWithServer();
    const log = app.get(...LOG);
    async function sendAndReadBlock(): Promise<string> {
      const count = scratch.hiddenBlocks().length;
      await app.send("hi");
      await expect.poll(scratch.hiddenBlocks).toHaveLength(count + 1);
      return scratch.hiddenBlocks()[count];
    }
    const highlighted = "- Highlighted in the log of npm run dev:";
    await server.print("\x1b[31mTypeError:\x1b[0m no cart\nDB_PASSWORD=\x1b[1mfake1234pw\x1b[0m\n");

    await log.getByText("TypeError:").click({ clickCount: 3 });
    await app.get("textbox", "Message").click();
    await server.print(numbered(0, 500));
    await log.getByText("line 0", { exact: true }).waitFor();
    await app.get("button", "Share view").hover();
    const preview = await app
      .get("region", "Shared with the next message")
      .locator("pre")
      .textContent();
    expect(preview).toMatch(/- Open log: npm run dev \(process \w+, running/);
    expect(preview).toContain(`${highlighted} TypeError: no cart\n`);
    expect(await sendAndReadBlock()).toBe(preview);

    await log.getByText("fake1234pw").dblclick();
    expect(await sendAndReadBlock()).toContain(`${highlighted} [masked value]\n`);

    await log.press("Control+a");
    expect(await sendAndReadBlock()).toMatch(/ready\n {2}TypeError.*more characters dropped/s);
    expect(scratch.hiddenBlocks().join()).not.toContain("fake1234pw");

    await app.get(...FOLLOW).click();
    expect(await sendAndReadBlock()).not.toContain(highlighted);

    await log.getByText("line 499").click({ clickCount: 3 });
    await app.get("button", "Share view").click();
    expect(await sendAndReadBlock()).not.toMatch(/line 499|npm run dev/);
  });

  test("is made of an agent's long command, and is stopped from its call, by touch", async () => {
    const scratch = new Scratch();
    const model = (await Provider.start()).addToSettings(scratch);
    new DevServer(scratch);
    scratch.addSettings(`[sandbox]\nwritable = ["${scratch.root}/port"]\n`);
    const app = await Window.open(scratch, PHONE);
    model.enqueue(
      toolCall("list_folder", { path: "." }),
      toolCall("run_command", { command: "serve" }),
    );

    await app.host.call("guard.set_mode", { project: 1, mode: "ask-first" });
    await app.send("Start it");
    await app.tap("button", "Allow");
    await app.tap("button", "Move to background");
    await expect.poll(app.conversation).toMatch(/Running in the background.*Done\./s);
    await expect.poll(rowsOf(app)).toEqual([expect.stringContaining("by Built-in agent")]);
    expect(await app.violations()).toEqual([]);

    await app.tap("tab", "Files");
    const stop = await boxOf(app.get("button", "Stop serve"));
    expect([stop.width, stop.height]).toEqual([48, 48]);
    await app.tap("tab", "Chat");
    await app.tap("button", "Show log");
    await expect.poll(outputOf(app)).toBe("ready\n");
    await app.tap("button", "Close Log: serve");
    await app.tap("button", "Stop process");
    await expect.poll(app.conversation).toContain("· Stopped");
    await app.tap("button", "Restart serve");
    await app.get("dialog", "Run this command again?").getByText("Cancel").tap();
    await app.tap("button", "Dismiss serve");
    await expect.poll(app.conversation).toContain("Ran in the background, and has ended");
  });
});
