// The published agents, set up in a scratch home to talk to a scripted model on loopback.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import os from "node:os";
import path from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { onTestFinished, type TestContext } from "vitest";
import { checkout, type Scratch } from "./scratch";

export interface Published {
  id: string;
  command: string;
  /** Its program below node_modules, where that isn't `.bin/COMMAND`. */
  program?: string;
  askingMode: string;
  /** What its terminal UI shows once it takes keys. */
  prompt: string;
  /** The model's call of its shell tool. */
  shell: (command: string) => { name: string; arguments: object };
  configure: (scratch: Scratch, url: string) => void;
}

const KEY = "dummy-key";
const QUIET = {
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};
const described = (name: string) => (command: string) => ({
  name,
  arguments: { command, description: "Run it" },
});

export const claude: Published = {
  id: "claude",
  prompt: "❯",
  command: "claude-agent-acp",
  askingMode: "default",
  shell: described("Bash"),
  configure(scratch, url) {
    // The answers to the questions of its terminal UI's first run.
    scratch.write("home/.claude.json", {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [KEY] },
      projects: { [scratch.project]: { hasTrustDialogAccepted: true } },
    });
    scratch.export({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    });
  },
};

const codex: Published = {
  id: "codex",
  prompt: "›",
  command: "codex-acp",
  askingMode: "read-only",
  shell: (cmd) => ({
    name: "exec_command",
    arguments: { cmd, sandbox_permissions: "require_escalated", justification: "Run it" },
  }),
  configure(scratch, url) {
    scratch.export({ MOCK_API_KEY: KEY });
    const lines = [
      'model = "mock"',
      'model_provider = "mock"',
      "check_for_update_on_startup = false",
      "analytics.enabled = false",
      "feedback.enabled = false",
      "features.plugins = false",
      `model_providers.mock = { name = "mock", base_url = "${url}/v1", wire_api = "responses", env_key = "MOCK_API_KEY" }`,
      `projects."${scratch.project}".trust_level = "trusted"`,
    ];
    scratch.write("home/.codex/config.toml", lines.join("\n"));
  },
};

const gemini: Published = {
  id: "gemini",
  prompt: "Type your message",
  command: "gemini",
  askingMode: "default",
  shell: described("run_shell_command"),
  configure(scratch, url) {
    scratch.export({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY });
    const security = { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } };
    scratch.write("home/.gemini/settings.json", {
      ...QUIET,
      security,
      model: { name: "gemini-2.5-flash" },
    });
  },
};

const opencode: Published = {
  id: "opencode",
  prompt: "ctrl+p",
  command: "opencode",
  program: `opencode-linux-${process.arch}/bin/opencode`,
  askingMode: "build",
  shell: described("bash"),
  configure(scratch, url) {
    scratch.export({
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    });
    const mock = {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${url}/v1`, apiKey: KEY },
      models: { mock: { modalities: { input: ["text", "image"], output: ["text"] } } },
    };
    const config = {
      model: "mock/mock",
      enabled_providers: ["mock"],
      provider: { mock },
      autoupdate: false,
      share: "disabled",
    };
    scratch.write("home/.config/opencode/opencode.json", config);
  },
};

const qwen: Published = {
  id: "qwen",
  prompt: "Type your message",
  command: "qwen",
  askingMode: "default",
  shell: described("run_shell_command"),
  configure(scratch, url) {
    // It passes images on only to a model that it knows to take them.
    scratch.export({
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: KEY,
      OPENAI_MODEL: "qwen3-vl-plus",
    });
    scratch.write("home/.qwen/settings.json", {
      ...QUIET,
      security: { auth: { selectedType: "openai" } },
    });
  },
};

export const published = process.env.SIGHTLINE_ALL_AGENTS
  ? [claude, codex, gemini, opencode, qwen]
  : [claude];

/** What the agents run. They are linked one by one, because /usr/bin may hold a real agent. */
const TOOLS =
  "sh bash env cat ls rm sleep touch uname dirname readlink grep sed head mkdir which ps pgrep".split(
    " ",
  );

export class Model {
  /** The conversation of each request that reached the model, as JSON. */
  readonly requests: string[] = [];
  /** The same requests as they were sent, with the images that the mock leaves out. */
  readonly bodies: string[] = [];
  readonly #mock = new LLMock({ host: "127.0.0.1", port: 0 });
  readonly #agent: Published;

  private constructor(agent: Published) {
    this.#agent = agent;
  }

  /** Puts `agent` on the scratch PATH. Outside a loopback-only namespace the test is skipped. */
  static async behind(agent: Published, scratch: Scratch, test: TestContext): Promise<Model> {
    const isolated =
      process.env.SIGHTLINE_LOOPBACK_ONLY && Object.keys(os.networkInterfaces()).join() === "lo";
    test.skip(!isolated, "a published agent runs only in a loopback-only network namespace");

    const model = new Model(agent);
    const record = (request: { messages: unknown }) =>
      model.requests.push(JSON.stringify(request.messages)) < 0;
    model.#mock.on({ predicate: record }, { content: "" });
    agent.configure(scratch, await model.#recordInFrontOf(await model.#mock.start()));
    onTestFinished(() => model.#mock.stop());

    const tools = execFileSync(
      "sh",
      ["-c", 'for tool; do which "$tool" || true; done', "sh", ...TOOLS],
      { encoding: "utf8" },
    );
    for (const tool of [process.execPath, ...tools.trim().split("\n")]) {
      fs.symlinkSync(tool, path.join(scratch.bin, path.basename(tool)));
    }
    const program = path.join(
      checkout,
      "tests/agents/node_modules",
      agent.program ?? `.bin/${agent.command}`,
    );
    fs.symlinkSync(program, path.join(scratch.bin, agent.command));
    scratch.export({ SHELL: "/bin/bash" });
    return model;
  }

  async #recordInFrontOf(mock: string): Promise<string> {
    const server = http.createServer((request, response) => {
      const [{ method, headers, url }, index] = [request, this.bodies.push("") - 1];
      const onward = http.request(`${mock}${url}`, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
      );
      request.on("data", (piece) => (this.bodies[index] += piece));
      request.pipe(onward).on("error", () => response.destroy());
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  answers(userMessage: string, content: string): void {
    this.#mock.on({ userMessage, toolName: this.#agent.shell("").name }, { content });
    // A request that offers no tools is for something else, such as a title.
    this.#mock.on({ userMessage }, { content: "An aside" });
  }

  runs(userMessage: string, command: string): void {
    this.calls(userMessage, this.#agent.shell(command));
  }

  calls(userMessage: string, call: { name: string; arguments: object }): void {
    this.#mock.on(
      { userMessage, toolName: call.name, hasToolResult: false },
      { toolCalls: [call] },
    );
    this.answers(userMessage, "That is all.");
  }
}
