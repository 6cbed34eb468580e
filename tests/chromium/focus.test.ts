// Checks where the focus goes, and where notices are placed.

import { expect, test } from "vitest";
import { boxOf, PHONE, Window } from "../rig/chromium";
import { Provider } from "../rig/provider";
import { Scratch } from "../rig/scratch";

const ASK = { ask: { call: { toolCallId: "t", title: "Edit .env", kind: "edit" } } };
const isOnPage = (app: Window) => () =>
  app.page.evaluate(() => document.activeElement === document.body);

/** The names of the visible controls that a notice with this text lies over. */
async function coveredBy(app: Window, text: string): Promise<string[]> {
  return app.page.getByText(text).evaluate((words) => {
    const notice = words.closest(".toast") ?? words;
    const box = notice.getBoundingClientRect();
    const points = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((across) =>
      [0.2, 0.8].map((down) => [box.x + box.width * across, box.y + box.height * down]),
    );
    return points
      .flatMap(([x, y]) => document.elementsFromPoint(x, y))
      .filter((it) => it.matches("button, input, textarea, [role=treeitem]"))
      .filter((it) => !notice.contains(it))
      .map((it) => it.ariaLabel ?? it.textContent);
  });
}

test("Ctrl+L and Ctrl+T reach the message box from a tab, a search hit and a card", async () => {
  const app = await Window.open(new Scratch().reply(ASK));
  const { keyboard } = app.page;
  await app.send("go");
  await app.get("group", "Approval").waitFor();
  const places = [
    async () => {
      await keyboard.press("Control+Shift+A");
      await expect.poll(app.focused).toBe("Approval");
    },
    async () => {
      await keyboard.press("Shift");
      await app.get("tablist", "Chats").getByRole("tab", { selected: true }).focus();
    },
    async () => {
      await app.get("searchbox", "Search files").fill("cart");
      await app.page.locator("[role=searchbox][aria-activedescendant]").waitFor();
    },
  ];

  for (const [index, moveFocus] of places.entries()) {
    await moveFocus();
    await keyboard.press("Control+l");
    await expect.poll(app.focused).toBe("Message");
    await moveFocus();
    await keyboard.press("Control+t");
    await expect.poll(app.tabs).toHaveLength(index + 2);
    await expect.poll(app.focused).toBe("Message");
  }
});

test("the focus doesn't fall to the page when its element goes, or on a click beside everything", async () => {
  const call = { sessionUpdate: "tool_call", toolCallId: "t", title: "Deploy" };
  const scratch = new Scratch().reply({ update: call }, { exit: 1 });
  const app = await Window.open(scratch);
  await app.send("go");
  await app.get("button", "Continue").waitFor();
  scratch.reply({ say: "ok" });

  await app.get("button", "Continue").click();
  await expect.poll(app.focused).toBe("Message");

  await app.get("list", "Steps").click({ position: { x: 500, y: 10 } });
  await expect.poll(isOnPage(app)).toBe(false);

  await app.get("treeitem", "README.md").click();
  await app.get("button", "Close README.md").click();
  await expect.poll(app.focused).toBe("Message");

  await app.get("button", "Close go").click();
  await expect.poll(app.focused).toBe("Start a chat");
  await app.page.keyboard.press("Control+l");
  await expect.poll(app.focused).toBe("Message");
});

test.for([
  ["wide", {}],
  ["narrow", PHONE],
] as const)(
  "%s: a chat's error covers nothing, stays there, and goes with its cause",
  async ([, device]) => {
    const app = await Window.open(new Scratch().reply({ say: "ok" }), device);
    const thread = (await app.host.call("workspace.get", {})).selected ?? "";
    const error = app.page.getByText("up to 10 attachments");
    for (let number = 0; number < 10; number++)
      await app.host.call("attachment.add", { thread, name: `${number}.txt`, base64: "aGk=" });
    const oneMore = { name: "more.txt", mimeType: "text/plain", buffer: Buffer.from("hi") };

    await app.page.locator("input[type=file]").setInputFiles(oneMore);
    expect(await coveredBy(app, "up to 10 attachments")).toEqual([]);
    await app.host.call("chip.add", { project: 1, path: "docs", kind: "folder" });
    expect(await coveredBy(app, "Added docs")).toEqual([]);

    await app.get("button", "New chat").click();
    await expect.poll(app.tabs).toHaveLength(2);
    expect(await error.isVisible()).toBe(false);
    await app.page.keyboard.press("Control+1");
    await error.waitFor();
    await app.get("button", "Remove 0.txt").click();
    await expect.poll(app.chips).toHaveLength(10);
    expect(await error.count()).toBe(0);
  },
);

test("a notice finds its place after the window has been narrow and wide again", async () => {
  const app = await Window.open(new Scratch().reply());
  const placeOfNotice = async (name: string) => {
    await app.host.call("chip.add", { project: 1, path: name, kind: "folder" });
    return boxOf(app.page.locator(".toast", { hasText: `Added ${name}` }));
  };

  await app.page.setViewportSize({ width: 380, height: 760 });
  await app.get("tab", "Chat").waitFor();
  expect((await placeOfNotice("docs")).y).toBeLessThan(
    (await boxOf(app.get("textbox", "Message"))).y,
  );

  await app.page.setViewportSize({ width: 1280, height: 800 });
  await app.get("tab", "Chat").waitFor({ state: "detached" });
  expect((await placeOfNotice("src")).width).toBeLessThan(400);
});

test("at 380 px the chips that don't fit are counted, and the message box and status keep their room", async () => {
  const usage = { sessionUpdate: "usage_update", used: 5, size: 10 };
  const update = { ...usage, cost: { amount: 12.34, currency: "USD" } };
  const app = await Window.open(new Scratch().reply({ update }, { say: "ok" }), PHONE);
  await app.send("hi");
  await app.get("meter", "Context used").waitFor();
  for (let number = 1; number <= 9; number++)
    await app.host.call("chip.add", { project: 1, path: `part-${number}.ts`, kind: "file" });
  await expect.poll(app.chips).toHaveLength(9);

  const connection = await boxOf(app.page.getByRole("button", { name: /^Connection/ }));
  const guardrails = await boxOf(app.page.getByRole("button", { name: /^Guardrails/ }));
  expect.soft(connection.y).toBe(guardrails.y);
  expect.soft((await boxOf(app.get("textbox", "Message"))).height).toBeGreaterThanOrEqual(60);

  const list = app.get("list", "Context");
  const scrolled = () => list.evaluate((it) => it.scrollTop);
  const before = await scrolled();
  await app.page.getByRole("button", { name: /^\d+ more$/ }).tap();
  await expect.poll(scrolled).not.toBe(before);
});

test("“No agent was found” goes once there is a model", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch);
  await app.send("hello");
  await expect.poll(app.conversation).toContain("No agent was found");

  (await Provider.start()).addToSettings(scratch);
  await app.page.evaluate(() => dispatchEvent(new Event("focus")));

  await expect.poll(app.conversation).not.toContain("No agent was found");
  await app.get("button", "Connection: Not running").waitFor();
  expect([await app.draft(), await app.get("button", "Retry").isEnabled()]).toEqual([
    "hello",
    true,
  ]);
});
