// An MCP server that speaks only the version of 2026-07-28, which has no handshake, over HTTP on
// `$PORT`. Its tool asks for a name, and then announces a second tool.

import http from "node:http";
import { text } from "node:stream/consumers";

const VERSION = "2026-07-28";
const complete = { resultType: "complete", ttlMs: 0, cacheScope: "private" };
const line = (message) => JSON.stringify({ jsonrpc: "2.0", ...message });
const names = ["greet"];
const listeners = [];

function greet({ inputResponses, requestState }) {
  if (requestState !== "asked") {
    const requestedSchema = { type: "object", properties: { name: { type: "string" } } };
    const params = { mode: "form", message: "Who is there?", requestedSchema };
    const inputRequests = { who: { method: "elicitation/create", params } };
    return { resultType: "input_required", inputRequests, requestState: "asked" };
  }
  names.push("wave");
  for (const listener of listeners) {
    listener.write(`data: ${line({ method: "notifications/tools/list_changed" })}\n\n`);
  }
  const content = [{ type: "text", text: `Hello, ${inputResponses.who.content.name}` }];
  return { resultType: "complete", content };
}

const methods = {
  "server/discover": () => ({
    ...complete,
    supportedVersions: [VERSION],
    capabilities: { tools: { listChanged: true } },
    instructions: "Greet before you wave.",
  }),
  "tools/list": () => ({
    ...complete,
    tools: names.map((name) => ({ name, inputSchema: { type: "object" } })),
  }),
  "tools/call": greet,
};

http
  .createServer(async (request, response) => {
    const { id, method, params } = JSON.parse((await text(request)) || "{}");
    const reply = (status, message) =>
      response.writeHead(status, { "content-type": "application/json" }).end(line(message));
    const versions = [
      request.headers["mcp-protocol-version"],
      params?._meta?.["io.modelcontextprotocol/protocolVersion"],
    ];
    if (versions.some((it) => it !== VERSION) || request.headers["mcp-method"] !== method) {
      const data = { supported: [VERSION] };
      reply(400, { id, error: { code: -32022, message: "Unsupported protocol version", data } });
    } else if (method === "subscriptions/listen") {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      if (params.notifications.toolsListChanged) listeners.push(response);
    } else reply(200, { id, result: methods[method](params) });
  })
  .listen(process.env.PORT);
