// A scripted model provider on loopback for the built-in agent, which can also answer with errors.

import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { Chat } from "./published-chat";
import { checkout, Scratch } from "./scratch";
import { compatible, type Json, type Reply, type ProviderApi } from "./provider-apis";

export const KEY = "dummy-key-0123456789abcdef";

type Answer = (response: http.ServerResponse) => unknown;
/** The provider's answer to one request. A string stands for a reply with that text. */
type Step = string | Reply | Answer;

/** Makes an answer with this HTTP status and JSON body. */
export const httpAnswer =
  (status: number, body: object, headers: object = { "retry-after": "0" }): Answer =>
  (response) =>
    response.writeHead(status, { ...headers }).end(JSON.stringify(body));

/** Makes a reply that consists of one tool call. */
export const toolCall = (name: string, args: object = {}): Reply => ({ calls: [[name, args]] });

export class Provider {
  /** The requests for a reply, without those for the list of models. */
  readonly requests: { url: string; headers: http.IncomingHttpHeaders; body: Json }[] = [];
  /** The answer to a request for the list of models. */
  listing: Answer;
  contextWindow = 100_000;
  url = "";
  readonly #steps: Step[] = [];

  private constructor(readonly api: ProviderApi) {
    this.listing = (response) => {
      const model = { id: api.model, context_length: this.contextWindow };
      response.end(JSON.stringify({ ...model, data: [model], models: [model] }));
    };
  }

  static async start(api = compatible): Promise<Provider> {
    const provider = new Provider(api);
    const server = http.createServer((request, response) =>
      provider.#handleRequest(request, response),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    provider.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return provider;
  }

  /** Makes this provider's model one of the built-in agent's. */
  addToSettings(scratch: Scratch, id = "mock"): this {
    const { provider, model } = this.api;
    scratch.addSettings(
      `[models.${id}]\nprovider = "${provider}"\nbase_url = "${this.url}"\nmodel = "${model}"\napi_key_env = "KEY"\n`,
    );
    scratch.export({ KEY });
    for (const program of ["bash", "sleep"]) scratch.addToPath(program);
    return this;
  }

  /** Queues one step for each coming request. With none left, the reply is "Done." */
  enqueue(...steps: Step[]): void {
    this.#steps.push(...steps);
  }

  get lastRequest(): Json {
    return this.requests.at(-1)?.body;
  }

  readonly lastRequestJson = (): string => JSON.stringify(this.lastRequest);
  readonly offeredTools = (): string[] => this.api.tools(this.lastRequest);
  readonly toolResults = (): string[] =>
    this.api.results(this.lastRequest).map(([, result]) => result);

  async #handleRequest(
    request: http.IncomingMessage,
    response: http.ServerResponse,
  ): Promise<unknown> {
    const { method, headers, url = "" } = request;
    if (method === "GET") return this.listing(response);
    this.requests.push({ url, headers, body: JSON.parse(await text(request)) });
    const step = this.#steps.shift() ?? "Done.";
    if (typeof step === "function") return step(response);
    response.end(this.api.frames(typeof step === "string" ? { text: step } : step).join(""));
  }
}

/** Opens a chat with the built-in agent on a scripted provider. */
export async function startChat(
  prepare?: (scratch: Scratch, model: Provider) => unknown,
  api?: ProviderApi,
) {
  const scratch = new Scratch();
  const model = (await Provider.start(api)).addToSettings(scratch);
  await prepare?.(scratch, model);
  const chat = await Chat.open(scratch);
  const tools = async () => (await chat.entries("tool")).map((it) => it.call);
  return { scratch, model, chat, tools, thread: chat.thread, project: chat.project };
}

export const DASHBOARDS = `${checkout}/tests/rig/dashboards-server.mjs`;

/** Adds the dashboards MCP server, which logs its calls to `superset.log` in the project. */
export function withDashboards(scratch: Scratch): void {
  const args = JSON.stringify([DASHBOARDS, scratch.inProject("superset.log")]);
  scratch.addSettings(`[mcp.superset]\ncommand = "${process.execPath}"\nargs = ${args}\n`);
}
