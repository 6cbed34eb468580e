// From Enter to the first painted token, beside a bare ACP client. It prints figures and gates nothing.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { FRAME_MS } from "../rig/bench";
import { Desktop, ENTER } from "../rig/desktop";
import { race } from "../rig/race";
import { built, Scratch } from "../rig/scratch";

/** Runs in the page. Gives the time from Enter to the end of the frame that shows the token. */
const MEASURE = `
  const [token] = arguments;
  const box = document.querySelector("textarea");
  const frame = () => new Promise(requestAnimationFrame);
  const shown = () => [...document.querySelectorAll("article")].some((it) => it.textContent.includes(token) && getComputedStyle(it).visibility === "visible");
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

/** The scripted agent waits 20 ms after each space, which shows as nothing. */
test.for([0, 300])("the first token of an agent that takes %i ms", async (delay) => {
  const scratch = new Scratch().reply({ say: "Ready" });
  const app = await Desktop.start(scratch, scratch.project);
  await app.type("Message", `hello${ENTER}`);
  await expect.poll(app.conversation).toContain("Ready");
  const agent = spawn(built("scripted-agent"), [`${scratch.root}/script.json`], {
    env: scratch.env,
  });
  onTestFinished(() => void agent.stdin.end());
  const lines = createInterface(agent.stdout)[Symbol.asyncIterator]();

  let [round, token] = [0, ""];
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

  const frames = (painted - baseline) / FRAME_MS;
  const ratio = painted / (baseline + 3 * FRAME_MS);
  process.stdout.write(
    `first token, agent takes ${delay} ms: ${painted.toFixed(1)} ms, bare client ${baseline.toFixed(1)} ms, ` +
      `${frames.toFixed(1)} frames more; to the client plus 3 frames ${ratio.toFixed(2)}: ${ratio <= 1 ? "met" : "MISSED"}\n`,
  );
});
