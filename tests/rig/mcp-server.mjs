// An MCP server with one tool: `node mcp-server.mjs TOOL FILE`. It makes FILE once it has listed it.

import fs from "node:fs";
import { createInterface } from "node:readline";

const [name, listed] = process.argv.slice(2);
const inputSchema = { type: "object", properties: { id: { type: "string" } } };

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const results = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name, version: "1" },
    },
    "tools/list": { tools: [{ name, description: "Looks it up", inputSchema }] },
    ping: {},
  };
  const unknown = { error: { code: -32601, message: "Method not found" } };
  const reply = method in results ? { result: results[method] } : unknown;
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  if (method === "tools/list") fs.writeFileSync(listed, "");
}
