// Measures the time from opening a chat to its first token, and the memory that this adds: the built-in agent beside
// each published one, on the same scripted model. No figure fails a test.

import { expect, test } from "vitest";
import { SCALE } from "../rig/bench";
import { Desktop } from "../rig/desktop";
import { Host } from "../rig/host";
import { builtIn, Model, published } from "../rig/published";
import { median } from "../rig/race";
import { Scratch } from "../rig/scratch";
import { mebibytes } from "../rig/usage";

const ROUNDS = 5;
const TARGET = 0.1;
const TOKEN = "Token.";

/** Runs in the page. Returns the time from New chat to the end of the frame that shows the token. */
const MEASURE = `
  const frame = () => new Promise(requestAnimationFrame).then(() => new Promise((painted) => setTimeout(painted)));
  const box = () => document.querySelector("[role=tabpanel]:not([inert]) textarea");
  const shown = () => [...document.querySelectorAll("article")].some((entry) => entry.textContent.includes("${TOKEN}") && getComputedStyle(entry).visibility === "visible");
  return (async () => {
    const [before, start] = [box(), performance.now()];
    document.querySelector("[aria-label='New chat']").click();
    do await frame(); while (!box() || box() === before);
    box().value = "go on";
    box().dispatchEvent(new Event("input", { bubbles: true }));
    box().dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", code: "Enter", bubbles: true, cancelable: true }));
    do await frame(); while (!shown());
    return performance.now() - start;
  })();`;

/** Measures the first chat of a host that has just started. */
async function inHost(scratch: Scratch): Promise<[time: number, memory: number]> {
  const host = new Host(scratch);
  await host.call("project.open", { path: scratch.project });
  await host.call("agent.list", { afresh: false });
  const project = (await host.call("workspace.get", {})).tabs[0].project.id;
  const { promise: shown, resolve } = Promise.withResolvers<number>();
  host.onevent = (event) => JSON.stringify(event).includes(TOKEN) && resolve(performance.now());

  const before = mebibytes(host.pid, /./);
  const start = performance.now();
  const thread = await host.call("chat.create", { project, agent: null });
  await host.call("chat.send", { thread, text: "go on", view: null });
  const figures: [number, number] = [(await shown) - start, mebibytes(host.pid, /./) - before];
  await host.quit();
  await expect.poll(() => scratch.processes()).toEqual([]);
  return figures;
}

async function inWindow(app: Desktop): Promise<number> {
  await app.launch(app.scratch.project);
  await app.find("textbox", "Message");
  const time = await app.run(MEASURE);
  await expect.poll(() => app.run("return document.body.innerText")).toContain("Idle");
  await app.quit();
  await expect.poll(() => app.scratch.processes()).toEqual([]);
  return time;
}

// This benchmark has no input that could be scaled.
test.runIf(SCALE === 1)("a chat's first token", { timeout: 1_800_000 }, async (context) => {
  const agents = [];
  for (const agent of [builtIn, ...published]) {
    const scratch = new Scratch();
    (await Model.behind(agent, scratch, context)).answers("go on", TOKEN);
    const app = await Desktop.start(scratch);
    await app.quit();
    agents.push({ id: agent.id, app, rounds: [] as number[][] });
  }
  // The agents take turns, after one round that isn't counted.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { app, rounds } of agents)
      rounds.push([...(await inHost(app.scratch)), await inWindow(app)]);
  }

  const [ours, ...others] = agents.map(({ id, rounds }) => {
    const [host, memory, painted] = [0, 1, 2].map((at) =>
      median(rounds.slice(1).map((it) => it[at])),
    );
    process.stdout.write(
      `${id.padEnd(10)}${host.toFixed(0)} ms in the host, ${painted.toFixed(0)} ms painted, ${memory.toFixed(1)} MiB added\n`,
    );
    return { id, host, memory, painted };
  });
  const [fastest] = others.toSorted((a, b) => a.host - b.host);
  for (const what of ["host", "painted", "memory"] as const) {
    const ratio = ours[what] / fastest[what];
    process.stdout.write(
      `built-in to ${fastest.id}, ${what}: ${ratio.toFixed(3)}  ${TARGET}: ${ratio <= TARGET ? "met" : "MISSED"}\n`,
    );
  }
});
