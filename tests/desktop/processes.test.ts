// Checks a background process in the real window: its log, the eye, and quitting while it runs.

import { expect, test } from "vitest";
import { Desktop, ENTER } from "../rig/desktop";
import { DevServer } from "../rig/dev-server";
import { Scratch } from "../rig/scratch";

test("a script's log follows, a selection in it reaches the agent, and quitting ends it", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const server = new DevServer(scratch);
  const app = await Desktop.start(scratch, scratch.project);
  await app.click("button", "More tabs");
  await app.click("menuitem", "Run a script or command…");
  await app.type("Script or command", `dev${ENTER}`, "combobox");
  await app.find("list", "Processes");
  await app.find("button", "Stop npm run dev");

  await server.print(`${"語 😀 compiled\n".repeat(3000)}\x1b[31mTypeError:\x1b[0m 語 is no cart\n`);
  await expect.poll(() => app.text("log", "Output")).toContain("no cart");
  const { x, y } = await app.run(
    "const { x, y } = document.querySelector('[role=log] .red').getBoundingClientRect(); return { x, y }",
  );
  const point = [x + 20, y + 8].map((it) => String(Math.round(it)));
  app.xdotool("mousemove", ...point, "click", "--repeat", "3", "--delay", "20", "1");
  await expect.poll(() => app.run("return String(getSelection())")).toContain("no cart");
  await app.type("Message", `fix this${ENTER}`);
  await expect
    .poll(scratch.hiddenBlocks)
    .toEqual([
      expect.stringContaining(
        "- Highlighted in the log of npm run dev: TypeError: 語 is no cart\n",
      ),
    ]);

  await app.quit(true);
  await expect.poll(() => scratch.processes()).toEqual([]);
});
