// An MCP server whose tools do as their arguments say: `node dashboards-server.mjs LOG [--http]`.
// It lists them two to a page, and adds each call and cancellation to LOG. With --http it prints its
// address.
//
// `fails: N` fails the first N calls of that tool with `error`, `crashes: N` exits on them, and
// `hangs: N` never answers them, after any `progress`.

import fs from "node:fs";
import http from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const [log, overHttp] = process.argv.slice(2);
const tools = Object.entries({
  search_dashboards: { readOnlyHint: true, openWorldHint: false },
  describe_dataset: { readOnlyHint: true, openWorldHint: false },
  refresh_dataset: { idempotentHint: true, destructiveHint: false },
  deploy_dashboard: undefined,
  archive_dashboard: { destructiveHint: true },
}).map(([name, annotations]) => ({
  name,
  description: `A stand-in for ${name}.`,
  inputSchema: { type: "object" },
  annotations,
}));

function call({ name, arguments: args = {}, _meta }, send) {
  fs.appendFileSync(log, `${name}\n`);
  const lines = fs.readFileSync(log, "utf8").split("\n");
  const count = lines.filter((it) => it === name).length;
  const textResult = (text, isError) => ({ content: [{ type: "text", text }], isError });
  if (args.progress) {
    const params = { progressToken: _meta.progressToken, progress: 1, message: args.progress };
    send({ method: "notifications/progress", params });
  }
  if (count <= args.crashes) process.exit(1);
  if (count <= args.fails) return textResult(args.error ?? "503 Service Unavailable", true);
  if (count <= args.hangs) return undefined;
  return textResult(`${name} worked${args.say ?? ""}`, false);
}

function handleMessage({ id, method, params }, send) {
  if (method === "notifications/cancelled") fs.appendFileSync(log, "cancelled\n");
  if (id === undefined) return;
  let result = {};
  if (method === "initialize") {
    const serverInfo = { name: "dashboards", version: "1" };
    result = { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo };
  } else if (method === "tools/list") {
    const next = Number(params?.cursor ?? 0) + 2;
    const nextCursor = next < tools.length ? String(next) : undefined;
    result = { tools: tools.slice(next - 2, next), nextCursor };
  } else if (method === "tools/call") result = call(params, send);
  if (result) send({ id, result });
}

const line = (message) => JSON.stringify({ jsonrpc: "2.0", ...message });

if (overHttp) {
  const server = http.createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const message = JSON.parse(await text(request));
    if (message.id === undefined) response.writeHead(202).end();
    else response.writeHead(200, { "content-type": "text/event-stream" });
    handleMessage(message, (sent) =>
      response[sent.result ? "end" : "write"](`data: ${line(sent)}\n\n`),
    );
  });
  server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
} else {
  for await (const received of createInterface(process.stdin)) {
    handleMessage(JSON.parse(received), (sent) => console.log(line(sent)));
  }
}
