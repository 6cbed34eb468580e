// Checks what a sub-agent's row and tab say about how it ended.

import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

const subagent = (title: string, state: object) => ({
  update: { sessionUpdate: "subagent_update", sessionId: title, title, state },
});

/** Opens a chat whose one sub-agent, Scout, has ended with `ending`. */
async function afterSubagent(ending: object): Promise<Window> {
  const scratch = new Scratch().reply(
    subagent("Scout", { state: "running" }),
    { as: { session: "Scout", steps: [{ say: "Looking" }] } },
    subagent("Scout", { state: "idle", ...ending }),
    { say: "Over" },
  );
  const app = await Window.open(scratch);
  await app.send("go");
  await expect.poll(app.conversation).toContain("Over");
  return app;
}

const rowOf = (app: Window) =>
  app.get("log", "Conversation").getByRole("button", { name: "Scout" });

test("a sub-agent that fails says so in its row and in its tab", async () => {
  const error = { code: -32603, message: "Out of credit" };
  const app = await afterSubagent({ stopReason: "error", error });
  expect(await rowOf(app).innerText()).toMatch(/failed/i);

  await rowOf(app).click();

  await expect.poll(app.conversation).toMatch(/Looking[^]*Out of credit/);
  await app.get("tablist", "Chats").getByTitle("Failed").waitFor();
});

test("a sub-agent that is stopped says so in its row and in its tab", async () => {
  const app = await afterSubagent({ stopReason: "cancelled" });
  expect(await rowOf(app).innerText()).toMatch(/stopped/i);

  await rowOf(app).click();

  await expect.poll(app.conversation).toMatch(/Looking[^]*stopped before it had finished/);
});

test("opening a sub-agent puts the focus in its tab, and Ctrl+L leads to its parent's message box", async () => {
  const app = await afterSubagent({ stopReason: "end_turn" });

  await rowOf(app).click();
  await expect.poll(app.conversation).toContain("Looking");
  await expect.poll(app.focused).toBe("Conversation");

  await app.page.keyboard.press("Control+l");
  await expect.poll(app.focused).toBe("Message");
  expect(await app.front()).toBe("go");
});
