import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

test("Ctrl+P finds a path as it is typed; adding a result doesn't open it, and Enter does", async () => {
  const app = await Window.open(new Scratch());
  const { keyboard } = app.page;
  await expect.poll(app.focused).toBe("Message");

  await keyboard.press("ControlOrMeta+p");
  await expect.poll(app.focused).toBe("Search files");
  await keyboard.type("chk ts");
  await expect
    .poll(app.results)
    .toEqual(["tax.ts", "cart.ts", "discount.ts"].map((it) => `${it} src/checkout`));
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

test("a running search can be stopped", async () => {
  const app = await Window.open(new Scratch());
  await app.get("searchbox", "Search files").fill("cart");
  await app.get("treeitem", "cart.ts src/checkout").waitFor();
  // With the page's clock stopped, the search stays about to begin.
  await app.page.evaluate("window.setTimeout = () => 0");

  await app.get("button", "Contents").click();
  await app.get("button", "Stop searching").click();

  await expect
    .poll(() => app.get("tabpanel", "Files").getByRole("status").innerText())
    .toContain("Stopped");
});

test("Enter straight after the last letter opens that query's result", async () => {
  const app = await Window.open(new Scratch());
  await app.get("searchbox", "Search files").focus();

  await app.page.keyboard.type("pricing\n");

  await app.get("heading", "Pricing").waitFor();
});
