// Checks the demo, and with it the built-in agent, in the real window.

import { expect, test } from "vitest";
import { askFirst, demo } from "../rig/demo";
import { Desktop, ENTER } from "../rig/desktop";
import { sandboxObstacle } from "../rig/sandbox";

test("in the demo, the built-in agent reads, edits and runs a command", async () => {
  const scratch = await demo();
  const app = await Desktop.start(scratch, scratch.project);
  async function ask(message: string, reply: string) {
    await app.type("Message", `${message}${ENTER}`);
    await expect.poll(app.conversation).toContain(reply);
    await app.find("button", "Send");
  }

  await ask("Why is the total a cent off?", "Tax is rounded for every item");
  await ask("Fix it", "it rounds once now");
  expect(scratch.read("src/checkout/cart.ts")).toContain("return Math.round(sum * (1 + rate));");

  await askFirst(app);
  await app.type("Message", `Run the tests${ENTER}`);
  const card = await app.text("group", "Approval");
  expect(card).toContain("node check.mjs");
  expect(card.includes("inside the sandbox")).toBe(sandboxObstacle === null);
  await app.click("button", "Allow");
  await expect.poll(app.conversation).toContain("PASS: the total rounds once");
  await app.find("button", "Send");
  await ask("Ask a sub-agent", "src/checkout/discount.ts:");
  await ask("Hello", "I am a scripted model");
  expect(await app.run("return document.querySelector('[role=alert]')?.innerText")).toBeFalsy();
});
