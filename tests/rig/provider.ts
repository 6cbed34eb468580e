// A scripted provider on loopback for the built-in agent, which can also answer badly.

import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { Chat } from "./published-chat";
import { checkout, Scratch } from "./scratch";
import { compatible, type Json, type Turn, type Wire } from "./wires";

export const KEY = "dummy-key-0123456789abcdef";

type Answer = (response: http.ServerResponse) => unknown;
/** A string is a reply of those words. */
type Step = string | Turn | Answer;

export const fails =
  (status: number, body: object, headers: object = { "retry-after": "0" }): Answer =>
  (response) =>
    response.writeHead(status, { ...headers }).end(JSON.stringify(body));

/** A reply that is one call. */
export const calls = (name: string, args: object = {}): Turn => ({ calls: [[name, args]] });

export class Provider {
  /** Those for a reply. */
  readonly requests: { url: string; headers: http.IncomingHttpHeaders; body: Json }[] = [];
  /** What it says of its models. */
  listing: Answer;
  window = 100_000;
  url = "";
  readonly #steps: Step[] = [];

  private constructor(readonly wire: Wire) {
    this.listing = (response) => {
      const model = { id: wire.model, context_length: this.window };
      response.end(JSON.stringify({ ...model, data: [model], models: [model] }));
    };
  }

  static async start(wire = compatible): Promise<Provider> {
    const provider = new Provider(wire);
    const server = http.createServer((request, response) => provider.#serve(request, response));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    provider.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return provider;
  }

  /** Makes it the built-in agent's model. */
  serve(scratch: Scratch, id = "mock"): this {
    const { provider, model } = this.wire;
    scratch.addSettings(
      `[models.${id}]\nprovider = "${provider}"\nbase_url = "${this.url}"\nmodel = "${model}"\napi_key_env = "KEY"\n`,
    );
    scratch.export({ KEY });
    for (const program of ["bash", "sleep"]) scratch.lend(program);
    return this;
  }

  /** One for each request. After the last it says "Done." */
  does(...steps: Step[]): void {
    this.#steps.push(...steps);
  }

  get last(): Json {
    return this.requests.at(-1)?.body;
  }

  readonly heard = (): string => JSON.stringify(this.last);
  readonly offered = (): string[] => this.wire.tools(this.last);
  readonly results = (): string[] => this.wire.results(this.last).map(([, result]) => result);

  async #serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<unknown> {
    const { method, headers, url = "" } = request;
    if (method === "GET") return this.listing(response);
    this.requests.push({ url, headers, body: JSON.parse(await text(request)) });
    const step = this.#steps.shift() ?? "Done.";
    if (typeof step === "function") return step(response);
    response.end(this.wire.frames(typeof step === "string" ? { text: step } : step).join(""));
  }
}

/** A chat with the built-in agent on a scripted provider. */
export async function begin(prepare?: (scratch: Scratch, model: Provider) => unknown, wire?: Wire) {
  const scratch = new Scratch();
  const model = (await Provider.start(wire)).serve(scratch);
  await prepare?.(scratch, model);
  const chat = await Chat.open(scratch);
  const tools = async () => (await chat.entries("tool")).map((it) => it.call);
  return { scratch, model, chat, tools, thread: chat.thread, project: chat.project };
}

export const DASHBOARDS = `${checkout}/tests/rig/dashboards-server.mjs`;

/** Adds that MCP server, which notes what it gets in `superset.log` in the project. */
export function withDashboards(scratch: Scratch): void {
  const args = JSON.stringify([DASHBOARDS, scratch.inProject("superset.log")]);
  scratch.addSettings(`[mcp.superset]\ncommand = "${process.execPath}"\nargs = ${args}\n`);
}
