// Makes the README's screenshot from the demo. Run by `cargo xtask screenshots`.

import fs from "node:fs";
import { expect, test } from "vitest";
import { demo } from "../rig/demo";
import { Desktop, ENTER } from "../rig/desktop";
import { checkout } from "../rig/scratch";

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
  await app.type("Message", `Run the tests${ENTER}`);
  await app.find("group", "Approval");
  await attach("docs");
  await app.type("Message", "Does that match the pricing rules?");
  await expect.poll(() => app.run("return document.body.innerText")).not.toContain("Added");
  await app.pointAt("treeitem", "tax.ts");
  app.xdotool("mousemove_relative", "--", "-86", "10", "click", "3");
  await app.pointAt("menuitem", "Add to chat context");

  await app.screenshot(`${checkout}/docs/images/light.png`);
});
