// Checks undo in the real window, with a published agent.

import { expect, test } from "vitest";
import { Desktop, ENTER } from "../rig/desktop";
import { claude, Model } from "../rig/published";
import { sandboxObstacle } from "../rig/sandbox";
import { Scratch } from "../rig/scratch";

test("undo takes back what a published agent's command did, and keeps the user's later edit", async (context) => {
  const scratch = new Scratch();
  const model = await Model.behind(claude, scratch, context);
  scratch.write(scratch.inProject("prices.txt"), "tea 2\r\ncake 3\r\n");
  const command = String.raw`printf 'tea 9\r\ncake 3\r\n' > prices.txt && touch made.txt`;
  model.script("raise the price", claude.shell(command), "Raised.");
  model.answers("What now", "Nothing.");
  const app = await Desktop.start(scratch, scratch.project);

  await app.type("Message", `Please raise the price${ENTER}`);
  // In a sandbox the command needs no card.
  if (sandboxObstacle !== null) await app.click("button", "Allow");
  await expect.poll(app.conversation).toContain("2 files changed");
  await app.click("treeitem", "prices.txt");
  await app.click("textbox", "Contents of prices.txt");
  app.xdotool("key", "ctrl+End");
  app.xdotool("type", "jam 1");
  await app.click("button", "Save");
  await expect.poll(() => scratch.read("prices.txt")).toBe("tea 9\r\ncake 3\r\njam 1");

  await app.click("button", "Undo turn");
  await expect
    .poll(() => app.text("dialog", "Undo this turn?"))
    .toContain("Not reported by the agent");
  await app.click("button", "Undo");

  await app.find("button", "Redo");
  expect([scratch.read("prices.txt"), scratch.has("made.txt")]).toEqual([
    "tea 2\r\ncake 3\r\njam 1",
    false,
  ]);
  await expect.poll(() => app.text("textbox", "Contents of prices.txt")).toContain("tea 2");
  await app.type("Message", `What now?${ENTER}`);
  await expect.poll(app.conversation).toContain("Nothing.");
  expect(model.lastRequestWith("What now")).toContain(
    "undid your earlier changes to made.txt, prices.txt",
  );
});
