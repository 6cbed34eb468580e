// Measures what the gateway adds to a call of the reference MCP server, guardrails and transcript
// included, and what a shim weighs. No figure fails a test.

import fs from "node:fs";
import { expect, test } from "vitest";
import { median, race, reportAdded, timed } from "../rig/race";
import { beginTurn, EVERYTHING, localServer, McpClient, openChat, startRemote } from "../rig/shims";

const MAX_ADDED_MS = 2;
const MAX_SHIM_MEBIBYTES = 5;
const CALLS = 50;
const SCALE = Number(process.env.SIGHTLINE_BENCH_SCALE ?? 1);

/** Returns the median time of a call whose argument and result have this many bytes. */
async function timeCalls(client: McpClient, bytes: number): Promise<number> {
  const message = "".padEnd(bytes, "Some ordinary words. ");
  const times = [];
  for (let call = 0; call < CALLS; call++) {
    let answer;
    times.push(await timed(async () => (answer = await client.text("echo", { message }))));
    expect(answer).toBe(`Echo: ${message}`);
  }
  return median(times);
}

function reportSize(what: string, bytes: number): void {
  const mebibytes = bytes / 2 ** 20;
  const verdict = mebibytes <= MAX_SHIM_MEBIBYTES ? "met" : "MISSED";
  const figure = `${mebibytes.toFixed(1)} MiB`.padStart(12);
  process.stdout.write(`${what.padEnd(60)}${figure}  ${MAX_SHIM_MEBIBYTES}: ${verdict}\n`);
}

// This benchmark has no input that could be scaled.
test.runIf(SCALE === 1)("a call through the gateway", { timeout: 600_000 }, async () => {
  const remote = await startRemote([EVERYTHING, "streamableHttp"]);
  const chat = await openChat(
    () =>
      localServer("near", [EVERYTHING], 'env = { SHOP_TOKEN = "x7Kq9mZp2Lw4" }') +
      `[mcp.far]\nurl = "${remote.url}"\n`,
  );
  const shims = await beginTurn(chat);
  const near = await McpClient.connect(shims.near);
  const far = await McpClient.connect(shims.far);
  const directNear = await McpClient.connect({ command: process.execPath, args: [EVERYTHING] });
  const directFar = await McpClient.connect(remote.url);

  for (const [what, ours, direct, bytes, target] of [
    ["a call of a local server", near, directNear, 100, MAX_ADDED_MS],
    ["a call of a remote server", far, directFar, 100, MAX_ADDED_MS],
    ["a call of a local server, with 10 KB each way", near, directNear, 10_000, undefined],
  ] as const) {
    const medians = await race(
      () => timeCalls(ours, bytes),
      () => timeCalls(direct, bytes),
    );
    reportAdded(`${what}: gateway, direct`, medians, target);
  }

  const status = fs.readFileSync(`/proc/${near.pid}/status`, "utf8");
  reportSize("a shim's peak resident memory", 1024 * Number(/^VmHWM:\s+(\d+)/m.exec(status)?.[1]));
  reportSize("the shim's file", fs.statSync(shims.near.command).size);
});
