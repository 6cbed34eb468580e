// Checks the review of a turn's changes: diffs, comments, reverting a hunk, undo and redo.

import { expect, test } from "vitest";
import { PHONE, Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

const lines = (count: number) =>
  Array.from({ length: count }, (_, n) => `const n${n + 1} = ${n + 1};\n`).join("");
const EDITED = lines(40).replace("n2 = 2", "n2 = 200").replace("n30 = 30", "n30 = 0");

async function afterTurn(device = {}) {
  const scratch = new Scratch().script({
    turns: [
      {
        when: "edit",
        steps: [{ run: [{ write: ["a.ts", EDITED] }, { write: ["new.txt", "agent\n"] }] }],
      },
      { steps: [{ say: "Noted." }] },
    ],
  });
  scratch.write(scratch.inProject("a.ts"), lines(40));
  const app = await Window.open(scratch, device);
  await app.send("edit");
  await app.get("button", "Undo turn").waitFor();
  return { scratch, app };
}

test("a diff is read, commented on and reverted from the keyboard, and the eye knows of it", async () => {
  const { scratch, app } = await afterTurn();
  const { keyboard } = app.page;
  expect(await app.get("group", "Changes of this turn").innerText()).toMatch(
    /2 files changed\s+\+3\s+−2/,
  );

  await app.get("button", "Review").press("Enter");
  await expect.poll(app.focused).toBe("Diff of a.ts");
  await app.page.locator("[role=grid] .tok-keyword").first().waitFor();
  expect(await app.page.locator(".marked").allInnerTexts()).toEqual(["2", "200", "30", "0"]);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await keyboard.press(key);
  await app.get("textbox", "Comment").pressSequentially("Why so many?\n");
  await expect.poll(() => app.get("list", "Comments").innerText()).toMatch(/a.ts:2\s+Why so many/);
  expect(await app.violations()).toEqual([]);

  for (const key of ["s", "n", "Delete"]) await keyboard.press(key);
  await expect.poll(() => scratch.read("a.ts")).toBe(lines(40).replace("n2 = 2", "n2 = 200"));
  await app.get("button", "Revert hunk 2").waitFor({ state: "detached" });
  await app.page.locator(".half + .half").first().waitFor();
  await keyboard.press("Shift+N");
  await expect.poll(app.focused).toBe("Diff of new.txt");

  await app.get("button", "Send").click();
  await expect
    .poll(() => scratch.messages()[1])
    .toBe("On a.ts, line 2:\n> const n2 = 200;\nWhy so many?");
  expect(scratch.hiddenBlocks()[1]).toContain("- Open diff: new.txt (changes of one turn)");
  expect(scratch.hiddenBlocks()[1]).toContain("- The user reverted some of the changes to a.ts.");

  await app.get("button", "Actions for the changes").click();
  await app.get("menuitem", "Take back the last revert…").click();
  await app.get("button", "Take back").click();
  await expect.poll(() => scratch.read("a.ts")).toBe(EDITED);
});

test("the preview shows a conflict, which stays until it is ticked, and the undo can be redone", async () => {
  const { scratch, app } = await afterTurn();
  const mine = EDITED.replace("n2 = 200", "n2 = mine");
  scratch.write(scratch.inProject("a.ts"), mine);

  await app.get("button", "Undo turn").click();
  await expect
    .poll(() => app.get("dialog").innerText())
    .toMatch(/Conflict[^]*n2 = mine[^]*n2 = 2;/);
  expect(await app.get("checkbox", "a.ts").isChecked()).toBe(false);
  await app.get("button", "What changes in new.txt").click();
  await app.page.getByText("The file is deleted.").waitFor();
  expect(await app.violations()).toEqual([]);
  await app.get("button", "Undo").click();
  await expect.poll(app.conversation).toContain("Partly undone");
  expect([scratch.read("a.ts"), scratch.has("new.txt")]).toEqual([mine, false]);

  await app.get("button", "Undo turn").click();
  await app.get("checkbox", "a.ts").check();
  await app.get("button", "Undo").click();
  await expect.poll(() => scratch.read("a.ts")).toBe(lines(40).replace("n2 = 2", "n2 = mine"));

  // The lines that were kept can still be put back, so the turn isn't wholly undone.
  await app.get("dialog").waitFor({ state: "detached" });
  expect(await app.conversation()).toMatch(/Partly undone[^]*Undo turn/);
  await app.get("button", "Redo").click();
  await app.get("dialog").getByRole("button", { name: "Redo" }).click();
  await expect.poll(app.conversation).not.toContain("undone");
  expect([scratch.read("a.ts"), scratch.read("new.txt")]).toEqual([mine, "agent\n"]);
});

test("a reverted hunk keeps its mark through a reload, and loses it when the change is made again", async () => {
  const { scratch, app } = await afterTurn();
  await app.get("button", "Review").click();
  await app.get("button", "Revert hunk 2").click();
  await app.get("button", "Revert hunk 2").waitFor({ state: "detached" });

  await app.page.reload();
  await app.get("button", "Review").click();
  await app.get("button", "Revert hunk 1").waitFor();
  expect(await app.get("grid").innerText()).toContain("Undone");

  await app.send("edit again");
  await expect.poll(() => scratch.read("a.ts")).toBe(EDITED);
  await app.get("button", "Revert hunk 2").waitFor();
  expect(await app.get("grid").innerText()).not.toContain("Undone");
});

test("an undone turn's diff has nothing to revert until the turn is redone", async () => {
  const { app } = await afterTurn();
  await app.get("button", "Review").click();
  await app.get("button", "Revert hunk 1").waitFor();

  await app.get("button", "Undo turn").click();
  await app.get("button", "Undo").click();
  await app.get("button", "Revert hunk 1").waitFor({ state: "detached" });
  expect(await app.get("grid").innerText()).toContain("Undone");

  await app.get("button", "Redo").click();
  await app.get("dialog").getByRole("button", { name: "Redo" }).click();
  await app.get("button", "Revert hunk 1").waitFor();
});

test("editing an earlier message offers to undo the turns after it", async () => {
  const { scratch, app } = await afterTurn();

  await app.get("button", "Edit and send again").click();
  await app.get("textbox", "Edited message").fill("Only explain");
  await app.page.keyboard.press("Enter");
  await app.get("button", "Undo and send").click();

  await expect.poll(app.conversation).toContain("Noted.");
  expect([scratch.messages(), scratch.read("a.ts")]).toEqual([["edit", "Only explain"], lines(40)]);
});

test("a finger reviews, comments and undoes on a phone", async () => {
  const { scratch, app } = await afterTurn(PHONE);

  await app.tap("tab", "Changes");
  await app.page.getByRole("option", { name: "a.ts" }).tap();
  await app.tap("button", "Next hunk");
  await app.page.getByRole("row", { name: "n30 = 0" }).tap();
  await app.tap("button", "Comment on this line");
  await app.get("textbox", "Comment").fill("Zero?");
  await app.tap("button", "Add to message");
  await app.tap("button", "Revert hunk 1");
  await expect.poll(() => scratch.read("a.ts")).toContain("n2 = 2;");
  await app.tap("tab", "Chat");
  expect(await app.get("list", "Comments").innerText()).toContain("a.ts:30");
  await app.tap("button", "Undo turn");
  await app.tap("button", "Undo");

  await app.get("button", "Redo").waitFor();
  expect([scratch.read("a.ts"), scratch.has("new.txt")]).toEqual([lines(40), false]);
});

test("only the rows in view of a long diff are drawn", async () => {
  const app = await Window.open(new Scratch().reply({ write: ["long.ts", lines(20_000)] }));
  await app.send("go");
  await app.get("button", "Review").click();

  await app.get("grid").press("End");

  await app.page.getByText("n20000").waitFor();
  expect(await app.get("row").count()).toBeLessThan(150);
});
