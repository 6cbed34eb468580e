// Checks the UI by touch alone, and for a screen reader.

import { expect, test } from "vitest";
import { boxOf, PHONE, Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

const diff = { type: "diff", path: ".env", oldText: "a\n", newText: "b\n" };
const TURN = [
  { think: "Look first" },
  {
    say: "Some `code`, a [link](https://example.com):\n\n```ts\nconst a: Cart = 1 + 'b'; // c\n```",
  },
  {
    ask: {
      call: { toolCallId: "t", title: "Edit .env", kind: "edit", content: [diff] },
      allowed: [{ stderr: "boom" }, { exit: 1 }],
    },
  },
];

test("the main job works by touch alone, with targets of at least 44 px", async () => {
  const scratch = new Scratch().reply(...TURN);
  const app = await Window.open(scratch, PHONE);

  await app.tap("tab", "Files");
  await app.tap("treeitem", "docs");
  await app.tap("button", "Actions for pricing.md");
  await app.tap("menuitem", "Add to chat context");
  await app.page.getByText("Added pricing.md to the chat context").waitFor();
  await app.tap("tab", "Chat");
  await app.tap("button", "Pin docs/pricing.md");
  await app.get("textbox", "Message").fill("hi");
  await app.tap("button", "Send");
  await app.tap("button", "Allow");
  await app.tap("button", "Continue");

  await expect.poll(() => scratch.prompts().length).toBe(2);
  expect(scratch.prompts()[0][1]).toContain("- file: docs/pricing.md");
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
});

test("every file action is reached by a plain tap, with targets of at least 44 px", async () => {
  const scratch = new Scratch();
  const app = await Window.open(scratch, PHONE);

  await app.tap("tab", "Files");
  await app.tap("button", "Actions for README.md");
  for (const item of await app.get("menuitem").all())
    expect((await boxOf(item)).height).toBeGreaterThanOrEqual(44);
  await app.tap("menuitem", "Select");
  await app.tap("treeitem", "docs");
  expect(await app.get("group", "Selection").innerText()).toBe("2 selected");
  await app.tap("button", "Move");
  await app.tap("option", "src");
  await app.get("option", "checkout").waitFor();
  await app.tap("button", "Move here");
  await expect.poll(app.rows).toEqual(["migrations", "src"]);
  expect(scratch.has("src/docs/pricing.md") && scratch.has("src/README.md")).toBe(true);

  await app.get("searchbox", "Search files").fill("pricing");
  await app.tap("button", "Actions for pricing.md");
  await app.tap("menuitem", "Add to chat context");
  await app.page.getByText("Added pricing.md").waitFor();
  expect(await app.get("tab", "Viewer").count()).toBe(0);
  await app.tap("treeitem", "pricing.md src/docs");
  await app.get("heading", "Pricing").waitFor();
  await app.tap("button", "Show the source");
  await app.tap("button", "Close pricing.md");
  await app.get("tree", "Search results").waitFor();
});

test("a wide touchscreen gets the action buttons too, unless the density setting says otherwise", async () => {
  const app = await Window.open(new Scratch(), { hasTouch: true });
  const button = app.get("button", "Actions for src");
  const heightAndVisibility = () =>
    button.evaluate((element) => [
      element.clientHeight,
      element.checkVisibility({ opacityProperty: true }),
    ]);
  expect(await heightAndVisibility()).toEqual([44, true]);

  await app.tap("button", "Appearance");
  await app.tap("menuitemradio", "Compact, for a mouse");

  await expect.poll(heightAndVisibility).toEqual([24, false]);
});

test("a reply is announced once and whole, also before changes and before a queued message", async () => {
  const scratch = new Scratch();
  const gate = `${scratch.root}/gate`;
  scratch.script({
    turns: [
      { when: "first", steps: [{ stream: "One two three" }, { await_file: gate }] },
      {
        when: "second",
        steps: [{ run: [{ write: ["README.md", "new\n"] }] }, { stream: "Four **five** six" }],
      },
    ],
  });
  const app = await Window.open(scratch);
  const spoken = await app.page.locator(".announcements").evaluateHandle((region) => {
    const all: string[] = [];
    new MutationObserver(() => all.push(region.textContent.trim())).observe(region, {
      childList: true,
    });
    return all;
  });

  await app.send("first");
  await expect.poll(app.conversation).toContain("One two three");
  await app.send("second");
  await app.get("list", "Queued messages").waitFor();
  scratch.write(gate, "");

  await app.get("button", "Undo turn").waitFor();
  await expect.poll(() => spoken.jsonValue()).toEqual(["One two three", "Four five six"]);
});

test("an on-screen keyboard that doesn't resize the window leaves the composer in view", async () => {
  const app = await Window.open(new Scratch().reply(), PHONE);
  const bottom = () =>
    app.get("button", "Send").evaluate((it) => it.getBoundingClientRect().bottom);
  expect(await bottom()).toBeGreaterThan(420);

  await app.page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 420 });
    visualViewport?.dispatchEvent(new Event("resize"));
  });

  await expect.poll(bottom).toBeLessThanOrEqual(420);
});

test.skipIf(process.platform === "win32")(
  "a screen reader can be given a terminal's text",
  async () => {
    const app = await Window.open(new Scratch());
    await app.perform("Turn on screen reader support in terminals");
    await app.perform("New terminal");
    await app.get("textbox", "Terminal").waitFor();

    await app.page.keyboard.type("echo $((6 * 7))\n");

    await app.get("listitem").filter({ hasText: /^42/ }).waitFor();
  },
);
