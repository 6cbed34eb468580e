// Takes the docs' screenshots from the demo. `cargo xtask screenshots` runs this file.

import fs from "node:fs";
import { expect, test } from "vitest";
import { askFirst, demo } from "../rig/demo";
import { Desktop, ENTER } from "../rig/desktop";
import { checkout, Scratch } from "../rig/scratch";

const image = (name: string) => `${checkout}/docs/images/${name}.png`;

test("the README's screenshot", async () => {
  const scratch = (await demo()).commit();
  fs.appendFileSync(scratch.inProject("src/checkout/tax.ts"), "\n");
  const app = await Desktop.start(scratch, scratch.project);
  async function attach(name: string) {
    await app.rightClick("treeitem", name);
    await app.click("menuitem", "Add to chat context");
  }

  for (const name of ["src", "checkout", "cart.ts"]) await app.click("treeitem", name);
  await attach("cart.ts");
  await app.find("list", "Context");
  await app.type("Message", `Why is the total sometimes a cent off?${ENTER}`);
  await expect.poll(app.conversation).toContain("see an approval");
  await app.find("button", "Send");
  await askFirst(app);
  await app.type("Message", `Run the tests${ENTER}`);
  await app.find("group", "Approval");
  await attach("docs");
  await app.type("Message", "Does that match the pricing rules?");
  await expect.poll(() => app.run("return document.body.innerText")).not.toContain("Added");
  await app.pointAt("treeitem", "tax.ts");
  app.xdotool("mousemove_relative", "--", "-86", "10", "click", "3");
  await app.pointAt("menuitem", "Add to chat context");

  await app.screenshot(image("light"));
});

test("a first start", async () => {
  const scratch = new Scratch();
  const app = await Desktop.start(scratch, scratch.project);
  await app.resize(1000, 780);
  await app.find("button", "Add a model");

  await app.screenshot(image("first-start"));
});

test("the eye", async () => {
  const scratch = await demo();
  const app = await Desktop.start(scratch, scratch.project);
  await app.resize(1200, 620);
  for (const name of ["src", "checkout", "cart.ts"]) await app.click("treeitem", name);
  await app.rightClick("treeitem", "tax.ts");
  await app.click("menuitem", "Add to chat context");
  await app.type("Message", "Is the tax rounded twice here?");
  await expect.poll(() => app.run("return document.body.innerText")).not.toContain("Added");
  await app.pointAt("button", "Share view");
  await app.find("region", "Shared with the next message");

  await app.screenshot(image("eye"));
});

test("a review", async () => {
  const scratch = (await demo()).commit();
  scratch.env.GTK_THEME = "Adwaita:dark";
  const app = await Desktop.start(scratch, scratch.project);
  await app.resize(1280, 620);
  await app.type("Message", `Fix it${ENTER}`);
  await app.click("button", "Review");
  await app.click("tab", "Changes");
  await expect.poll(() => app.run("return !!document.querySelector('.tok-keyword')")).toBe(true);

  await app.screenshot(image("review"));
});
