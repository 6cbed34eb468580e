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
  const look = () =>
    button.evaluate((it) => [it.clientHeight, it.checkVisibility({ opacityProperty: true })]);
  expect(await look()).toEqual([44, true]);

  await app.tap("button", "Appearance");
  await app.tap("menuitemradio", "Compact, for a mouse");

  await expect.poll(look).toEqual([24, false]);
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
  await check("button", "Manage agents");
  scratch.reply(...TURN);
  await app.get("treeitem", "docs").click({ button: "right" });
  await check("menu");
  await app.get("menuitem", "Add to chat context").click();
  await check("list", "Context");
  await app.send("hi");
  await check("group", "Approval");
  await app.get("button", "Allow").click();
  await app.get("tab", "Threads").click();
  await check("button", "Continue");
  await app.get("tab", "Files").click();
  await app.get("searchbox", "Search files").fill("cart");
  await check("treeitem", "cart.ts src/checkout");
  await app.get("treeitem", "cart.ts src/checkout").click();
  await app.get("button", "Find").click();
  await app.get("button", "Contents").click();
  await check("treeitem", "index.ts src");
  await app.get("button", "Clear the search").click();
  await app.choose("README.md", "Rename");
  await check("textbox", "Name");
  await app.get("button", "Cancel").click();
  await app.page.setViewportSize({ width: 380, height: 760 });
  await check("tab", "Chat");
});
