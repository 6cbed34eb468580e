import { expect, test } from "vitest";
import { PHONE, Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

const diff = { type: "diff", path: "a.txt", oldText: "a\n", newText: "b\n" };
const TURN = [
  { think: "Look first" },
  {
    say: "Some `code`, a [link](https://example.com):\n\n```ts\nconst a: Cart = 1 + 'b'; // c\n```",
  },
  {
    ask: {
      call: { toolCallId: "t", title: "Edit a.txt", kind: "edit", content: [diff] },
      allowed: [{ stderr: "boom" }, { exit: 1 }],
    },
  },
];

test("the main job works by touch alone, with targets of at least 44 px", async () => {
  const scratch = new Scratch().reply(...TURN);
  const app = await Window.open(scratch, PHONE);
  const tap = async (...target: Parameters<Window["get"]>) => {
    const box = await app.get(...target).boundingBox();
    expect(Math.min(box?.width ?? 0, box?.height ?? 0), target.join()).toBeGreaterThanOrEqual(44);
    await app.get(...target).tap();
  };

  await tap("tab", "Files");
  await tap("treeitem", "docs");
  await tap("button", "Actions for pricing.md");
  await tap("menuitem", "Add to chat context");
  await app.page.getByText("Added pricing.md to the chat context").waitFor();
  await tap("tab", "Chat");
  await tap("button", "Pin docs/pricing.md");
  await app.get("textbox", "Message").fill("hi");
  await tap("button", "Send");
  await tap("button", "Allow");
  await tap("button", "Retry");

  await expect.poll(() => scratch.prompts().length).toBe(2);
  expect(scratch.prompts()[0][1]).toContain("- file: docs/pricing.md");
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
});

test.for(["light", "dark"] as const)("axe finds nothing in the %s theme", async (colorScheme) => {
  const scratch = new Scratch();
  scratch.write("data/settings.toml", "colour = 1");
  const app = await Window.open(scratch, { colorScheme, project: false });
  const check = async (...awaited: Parameters<Window["get"]>) => {
    await app.get(...awaited).waitFor();
    expect(await app.violations()).toEqual([]);
  };

  await check("alert");
  await app.get("button", "Open folder").click();
  await app.get("option", "storefront").click();
  await check("option", "docs");
  await app.get("button", "Open").click();
  await check("button", "Copy the command for Claude");
  scratch.reply(...TURN);
  await app.get("treeitem", "docs").click({ button: "right" });
  await check("menu");
  await app.get("menuitem", "Add to chat context").click();
  await check("list", "Context");
  await app.send("hi");
  await check("group", "Approval");
  await app.get("button", "Allow").click();
  await app.get("tab", "Threads").click();
  await check("button", "Retry");
  await app.page.setViewportSize({ width: 380, height: 760 });
  await check("tab", "Chat");
});
