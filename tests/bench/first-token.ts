// Measures the time from Enter to the first painted token, beside a bare ACP client. No figure fails a test.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { FRAME_MS, RENDERERS, SCALE, scratchFor } from "../rig/bench";
import { Desktop, ENTER } from "../rig/desktop";
import { race, report } from "../rig/race";
import { built } from "../rig/scratch";

/** Runs in the page. Returns the time from Enter to the end of the frame that shows the token. */
const MEASURE = `
  const [token] = arguments;
  const box = document.querySelector("textarea");
  const frame = () => new Promise(requestAnimationFrame);
  const shown = () => [...document.querySelectorAll("article")].some((entry) => entry.textContent.includes(token) && getComputedStyle(entry).visibility === "visible");
  return (async () => {
    box.value = "go";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    for (let n = 0; n < 30; n++) await frame();
    const start = performance.now();
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", code: "Enter", bubbles: true, cancelable: true }));
    // A new row becomes visible inside the frame that measures and paints it.
    do await frame().then(() => new Promise((painted) => setTimeout(painted))); while (!shown());
    return performance.now() - start;
  })();`;

const CASES = RENDERERS.flatMap((renderer) => [0, 300].map((delay) => [renderer, delay] as const));

// This benchmark has no input that could be scaled. The delay comes from spaces, which show as nothing
// and after each of which the scripted agent waits 20 ms.
test.runIf(SCALE === 1).for(CASES)("%s: the first token after %i ms", async ([renderer, delay]) => {
  const scratch = scratchFor(renderer).reply({ say: "Ready" });
  const app = await Desktop.start(scratch, scratch.project);
  await app.type("Message", `hello${ENTER}`);
  await expect.poll(app.conversation).toContain("Ready");
  const agent = spawn(built("scripted-agent"), [`${scratch.root}/script.json`], {
    env: scratch.env,
  });
  onTestFinished(() => {
    agent.stdin.end();
  });
  const lines = createInterface(agent.stdout)[Symbol.asyncIterator]();

  let round = 0;
  let token = "";
  const ours = () => {
    token = `Token${++round}.`;
    scratch.reply({ stream: " ".repeat(delay / 20) + token }, { stream: " ".repeat(5) });
    return app.run(MEASURE, token).finally(() => app.find("button", "Send"));
  };
  const bare = async () => {
    const params = { sessionId: "s", prompt: [{ type: "text", text: "go" }] };
    const start = performance.now();
    agent.stdin.write(
      `${JSON.stringify({ jsonrpc: "2.0", id: round, method: "session/prompt", params })}\n`,
    );
    while (!(await lines.next()).value.includes(token));
    const time = performance.now() - start;
    while (!(await lines.next()).value.includes("stopReason"));
    return time;
  };
  const [painted, baseline] = await race(ours, bare);

  const what = `${renderer}: first token after ${delay} ms / bare + 3 frames`;
  report(what, [[painted, baseline + 3 * FRAME_MS]], 1);
});
