// A dev server for an agent to start, and the means to look at the list of processes.

import { expect } from "vitest";
import type { ProcessInfo } from "../../ui/src/ipc/generated";
import type { Client } from "./host";
import type { Scratch } from "./scratch";

export const SERVE = "node server.cjs";
export const COMPLAINT = "rate.txt: seven is not a number";

/** Listens on a free port, and reports on rate.txt whenever that changes. */
const SERVER = `
const fs = require("node:fs");
let last;
function check() {
  const rate = fs.readFileSync("rate.txt", "utf8").trim();
  if (!rate || rate === last) return;
  last = rate;
  if (Number(rate)) console.log("\\x1b[32mthe rate is " + rate + "\\x1b[0m");
  else console.error("rate.txt: " + rate + " is not a number");
}
const server = require("node:http").createServer().listen(0, "127.0.0.1", () => {
  console.log("listening on " + server.address().port);
  check();
  setInterval(check, 50);
});
`;

/** Puts the server into the project, and returns the path of the file that it complains about. */
export function addDevServer(scratch: Scratch): string {
  scratch.write(scratch.inProject("server.cjs"), SERVER);
  return scratch.write(scratch.inProject("rate.txt"), "seven\n");
}

export async function logOf(client: Client, process: string): Promise<string> {
  return (await client.call("process.log", { process, after: null })).text;
}

/** Waits until the only process runs and is listed with the port that its log names. */
export async function waitForServer(client: Client): Promise<ProcessInfo> {
  const list = () => client.call("process.list", {});
  await expect
    .poll(list)
    .toMatchObject([{ state: { type: "running" }, ports: [expect.any(Number)] }]);
  const [server] = await list();
  await expect.poll(() => logOf(client, server.id)).toContain(`listening on ${server.ports[0]}\n`);
  return server;
}
