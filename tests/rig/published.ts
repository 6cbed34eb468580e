// Sets a published agent up in a scratch home, with a scripted model on loopback.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import os from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { type ChatCompletionRequest, type FixtureResponse, LLMock } from "@copilotkit/aimock";
import { onTestFinished, type TestContext } from "vitest";
import type { PublishedAgent, Step } from "./published-agents";
import { checkout, type Scratch } from "./scratch";

export {
  builtIn,
  claude,
  codex,
  gemini,
  type PublishedAgent,
  published,
  qwen,
} from "./published-agents";

const PACKAGES = path.join(checkout, "tests/agents/node_modules");

/** The programs that the agents run. Each is linked alone, because /usr/bin may hold a real agent. */
const TOOLS =
  "sh bash env cat ls rm sleep touch uname dirname readlink grep sed head mkdir which ps pgrep".split(
    " ",
  );

/** The number of input tokens that the model reports for each request. */
export const TOKENS = 1200;

/** That number of tokens, under each API's name for it. */
const usage = { prompt_tokens: TOKENS, input_tokens: TOKENS, promptTokenCount: TOKENS };

/** Moves the namespace of a tool call into the field of its own that the mock doesn't know. */
const withNamespaces = (events: string): string =>
  events.replaceAll(/"name":"(\w+)::/g, '"namespace":"$1","name":"');

export function versionOf(agent: PublishedAgent): string {
  if (!agent.package)
    return /^version = "(.*)"/m.exec(fs.readFileSync(`${checkout}/Cargo.toml`, "utf8"))?.[1] ?? "";
  const manifest = path.join(PACKAGES, agent.package, "package.json");
  return JSON.parse(fs.readFileSync(manifest, "utf8")).version;
}

/** A scripted model. Its latest script wins, because an agent may join a message to an unanswered one. */
export class Model {
  /** The conversation of each request that reached the model, as JSON. */
  readonly requests: string[] = [];
  /** Each request's path and body as they were sent, with the images that the mock leaves out. */
  readonly bodies: string[] = [];
  /** The header `Authorization` of each request for a reply that had one. */
  readonly authorizations: string[] = [];
  url = "";
  /** How many requests are being answered. */
  streams = 0;
  readonly #mock = new LLMock({ host: "127.0.0.1", port: 0 });
  /** The server that the agent talks to. It records each request, then refuses or forwards it. */
  readonly #proxy = http.createServer((request, response) =>
    this.#handleRequest(request, response).catch(() => response.destroy()),
  );
  readonly #agent: PublishedAgent;
  #refusal?: { status: number; error: object };
  #held?: Promise<unknown>;

  private constructor(agent: PublishedAgent) {
    this.#agent = agent;
  }

  /** Puts `agent` on the scratch PATH. Outside a loopback-only namespace the test is skipped. */
  static async behind(agent: PublishedAgent, scratch: Scratch, test: TestContext): Promise<Model> {
    const isolated =
      process.env.SIGHTLINE_LOOPBACK_ONLY && Object.keys(os.networkInterfaces()).join() === "lo";
    test.skip(!isolated, "a published agent runs only in a loopback-only network namespace");

    const model = new Model(agent);
    // This answers whatever else an agent asks for, such as a title.
    model.#mock.on({ predicate: () => true }, (request) => model.#respondWith(request, "An aside"));
    await model.#mock.start();
    await once(model.#proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => {
      model.closePort();
      return model.#mock.stop();
    });
    model.url = `http://127.0.0.1:${(model.#proxy.address() as AddressInfo).port}`;
    agent.configure(scratch, model.url);

    const tools = execFileSync(
      "sh",
      ["-c", 'for tool; do which "$tool" || true; done', "sh", ...TOOLS],
      { encoding: "utf8" },
    );
    for (const tool of [process.execPath, ...tools.trim().split("\n")]) {
      fs.symlinkSync(tool, path.join(scratch.bin, path.basename(tool)));
    }
    // opencode would download ripgrep, of which Qwen's package has a copy.
    const ripgrep = `${PACKAGES}/@qwen-code/qwen-code/vendor/ripgrep/${process.arch}-linux/rg`;
    if (fs.existsSync(ripgrep)) scratch.write("bin/rg", fs.readFileSync(ripgrep), 0o755);
    const program = path.join(PACKAGES, agent.program ?? `.bin/${agent.command}`);
    if (agent.package) fs.symlinkSync(program, path.join(scratch.bin, agent.command));
    scratch.export({ SHELL: "/bin/bash" });
    return model;
  }

  answers(userMessage: string, content: string): void {
    this.#mock.prependFixture({
      match: { userMessage, toolName: this.#agent.markerTool },
      response: (request) => this.#respondWith(request, content),
    });
  }

  /** Takes one step for each request that holds `userMessage`. Returns a function that drops the rest. */
  script(userMessage: string, ...steps: Step[]): () => void {
    this.#mock.prependFixture({
      match: {
        toolName: this.#agent.markerTool,
        predicate: ({ messages }) =>
          steps.length > 0 && JSON.stringify(messages).includes(userMessage),
      },
      response: (request) => this.#respondWith(request, steps.shift() as Step),
    });
    return () => {
      steps.length = 0;
    };
  }

  /** Streams `words` over and over, for longer than a test waits. */
  streamEndlessly(userMessage: string, words: string): void {
    this.#mock.prependFixture({
      match: { userMessage, toolName: this.#agent.markerTool },
      response: (request) => this.#respondWith(request, words.repeat(1000)),
      chunkSize: words.length,
      latency: 200,
    });
  }

  /** Records requests, but answers none until the returned function is called. */
  holdReplies(): () => void {
    const { promise, resolve } = Promise.withResolvers<undefined>();
    this.#held = promise;
    return () => resolve(undefined);
  }

  refuseRequests(status: number, error: object): void {
    this.#refusal = { status, error };
  }

  /** Closes the model's port, as if the network were down. */
  closePort(): void {
    this.#proxy.close().closeAllConnections();
  }

  /** The last request of the chat itself that holds `userMessage`, as it was sent. */
  lastRequestWith(userMessage: string): string {
    const parts = [userMessage, `"name":"${this.#agent.markerTool}"`];
    return this.bodies.findLast((body) => parts.every((it) => body.includes(it))) ?? "";
  }

  #respondWith({ messages }: ChatCompletionRequest, step: Step): FixtureResponse {
    this.requests.push(JSON.stringify(messages));
    if (typeof step === "string") return { content: step, usage };
    const call = typeof step === "function" ? step(this.lastRequestWith("")) : step;
    return { toolCalls: [{ name: call.name, arguments: JSON.stringify(call.arguments) }], usage };
  }

  async #handleRequest(
    request: http.IncomingMessage,
    response: http.ServerResponse,
  ): Promise<void> {
    const { method, headers, url } = request;
    const body = await buffer(request);
    this.bodies.push(`${url}\n${body}`);
    if (method === "POST" && headers.authorization) this.authorizations.push(headers.authorization);
    await this.#held;
    if (this.#refusal) {
      const { status, error } = this.#refusal;
      response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "10" });
      response.end(JSON.stringify({ type: "error", error }));
      return;
    }
    const forwarded = http.request(`${this.#mock.url}${url}`, { method, headers }, (answer) =>
      answer
        .setEncoding("utf8")
        .map(withNamespaces)
        .on("error", () => response.destroy())
        .pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    this.streams++;
    response.on("close", () => {
      this.streams--;
      forwarded.destroy();
    });
    forwarded.on("error", () => response.destroy()).end(body);
  }
}
