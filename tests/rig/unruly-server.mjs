// An MCP server with the faults of real ones: `node unruly-server.mjs [GATE]`. It answers nothing
// until the file GATE exists. Each tool is named for what it does, and `cancelled` counts the
// cancellations so far.

import fs from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const [gate] = process.argv.slice(2);
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (text) => ({ content: [{ type: "text", text }] });
const token = process.env.SHOP ?? "";
let cancellations = 0;
let added = 0;

const calls = {
  junk(id) {
    console.log(`Listening\n[1]\n${JSON.stringify({ level: "info", id })}\n{"jsonrpc":`);
    const line = JSON.stringify({ jsonrpc: "2.0", id, result: text("caf\xe9 \ud83d") });
    process.stdout.write(`${line}\n`, "latin1");
  },
  flood() {
    for (let count = 0; count < 3000; count++) {
      send({ method: "notifications/message", params: { level: "info", data: count } });
      send({ method: "notifications/tools/list_changed" });
      console.error("x".repeat(200));
    }
    return text("flooded");
  },
  huge: () => text("x".repeat(17 << 20)),
  crash() {
    console.error(`out of luck with ${token}`);
    process.exit(1);
  },
  hang(_, { _meta }) {
    const params = { progressToken: _meta.progressToken, progress: 1, message: `with ${token}` };
    send({ method: "notifications/progress", params });
  },
  reject(id) {
    send({ id, error: { code: -32602, message: `bad ${token}`, data: { [token]: [token] } } });
  },
  grow() {
    calls[`added${++added}`] = () => ({ ...text("new"), unknown: { kept: true } });
    send({ method: "notifications/tools/list_changed" });
    return text("grown");
  },
  cancelled: () => text(String(cancellations)),
};

const methods = {
  initialize: () => ({
    protocolVersion: "2024-11-05",
    capabilities: { tools: {}, logging: {}, resources: {} },
    serverInfo: { name: "unruly", version: "1" },
    instructions: `Signed in with ${token}`,
  }),
  "tools/list": () => ({
    tools: [null, ...Object.keys(calls).map((name) => ({ name, description: `as ${token}` }))],
  }),
  "tools/call": (id, params) => calls[params.name](id, params),
  "resources/list": (_, { cursor }) => ({
    resources: [{ uri: `page:${cursor ?? 1}`, name: token }],
    nextCursor: cursor ? undefined : "2",
  }),
};

while (gate && !fs.existsSync(gate)) await sleep(25);
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (method === "notifications/cancelled") cancellations++;
  const result = methods[method]?.(id, params ?? {});
  if (result) send({ id, result });
}
