// Checks the app's main job from end to end, in the real window and with a published agent.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Desktop, ENTER } from "../rig/desktop";
import { claude, Model } from "../rig/published";
import { Scratch } from "../rig/scratch";

test("open a folder, point at a file, ask, and watch a published agent answer", async (context) => {
  const scratch = new Scratch();
  const model = await Model.behind(claude, scratch, context);
  model.answers(
    "a cent off",
    "Round **once**, at the end:\n\n```ts\nconst total = Math.round(sum);\n```",
  );
  // The model can learn this file's name from nowhere but the chip.
  scratch.write(scratch.inProject("src/设计 notes 7f3a.md"), "");
  const app = await Desktop.start(scratch);

  await app.click("button", "Open folder");
  await app.find("dialog", "Open folder");
  await app.type("Path", `${scratch.project}${ENTER}`);
  await app.click("treeitem", "src");
  await app.rightClick("treeitem", "设计 notes 7f3a.md");
  await app.click("menuitem", "Add to chat context");
  expect(await app.text("list", "Context")).toContain("设计 notes 7f3a.md");
  await app.type("Message", `Why is the total a cent off?${ENTER}`);

  await expect.poll(app.conversation).toContain("const total = Math.round(sum);");
  expect(await app.text("article", "Claude")).toContain("Round once, at the end:");
  expect(model.requests.join()).toContain("- file: src/设计 notes 7f3a.md\\nViewing at");
  expect(await app.conversation()).not.toContain("system-extra");
  await expect
    .poll(() => app.run("return document.querySelector('.tok-keyword')?.innerText"))
    .toBe("const");
  await app.find("button", "Send");

  expect(scratch.processes()).not.toEqual([]);
  await app.quit();
  await expect.poll(() => scratch.processes()).toEqual([]);

  await app.launch();
  await app.find("tab", "Why is the total a cent off?");
  await expect.poll(app.conversation).toContain("Round once, at the end:");
  expect(scratch.processes()).toEqual([]);
  // With --data-dir, nothing about the app is written anywhere else.
  const written = fs.readdirSync(scratch.home, { recursive: true, encoding: "utf8" });
  expect(
    written.filter(
      (file) =>
        !file.startsWith(".claude") && !file.includes("claude-cli") && /sightline/i.test(file),
    ),
  ).toEqual([]);
});
