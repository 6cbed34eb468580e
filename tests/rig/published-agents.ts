// Everything that differs between the published agents. `null` means that an agent lacks a feature.

import fs from "node:fs";
import { sandboxObstacle } from "./sandbox";
import type { Scratch } from "./scratch";

/** The model's call of a tool. One in a namespace is named `NAMESPACE::TOOL`. */
export interface ToolCall {
  name: string;
  arguments: object;
}

/** What the model does next. A function gets the request, as it was sent. */
export type Step = ToolCall | string | ((request: string) => ToolCall);

/** What the user chooses, and how the model's next request shows it. */
interface ChosenOption {
  id: string;
  shows: RegExp;
}

export interface PublishedAgent {
  id: string;
  command: string;
  /** The agent's npm package. The built-in agent has none. */
  package: string | null;
  /** The agent's program below node_modules, if that isn't `.bin/COMMAND`. */
  program?: string;
  askingMode: string;
  /** What the agent's terminal UI shows once it takes keys. */
  prompt: string;
  /** What the agent's terminal UI shows when it asks about a command. */
  approvalPrompt: string;
  /** The file of the user's own instructions, relative to the home. */
  instructions: string;
  /** A tool that every request of the chat offers, and no side request such as one for a title. */
  markerTool: string;
  shell: (command: string) => ToolCall;
  /** The call with which the agent's own shell tool leaves a command running. */
  background: (command: string) => ToolCall;
  /** The calls that run a command in another folder, which is given as an absolute path. */
  shellIn: ((folder: string, command: string) => ToolCall[]) | null;
  /** The call for a command that only reads, if the agent runs such a call without asking. */
  unaskedShell?: (command: string) => ToolCall;
  edit: (file: string, before: string, after: string) => Step[];
  /** The call that reads a file. Like the next three, it is `null` for an agent without such a tool. */
  read: ((file: string) => ToolCall) | null;
  write: ((file: string) => ToolCall) | null;
  search: ((pattern: string) => ToolCall) | null;
  delegate: ((prompt: string) => ToolCall) | null;
  /**
   * The user's own rules, in a file below the home. The file denies `touch denied` and edits in `locked`, asks about `ls docs` and
   * edits in `src`, and allows whatever else it can.
   */
  ownRules: [file: string, contents: string | object];
  /** Whether the agent never asks about what a rule of the user's allows. */
  allowRulesWin: boolean;
  /** The call of an MCP server's tool. */
  mcp: (server: string, tool: string, args: object) => ToolCall;
  /** Whether a request offers that tool, and doesn't only recall it. */
  offers: (request: string, server: string, tool: string) => boolean;
  /** The call that looks an MCP tool up, if the agent doesn't offer those to its model at once. */
  findTool?: (query: string) => ToolCall;
  checklist: ((item: string) => ToolCall) | null;
  question: ((question: object) => ToolCall) | null;
  planning: {
    /** The agent's option that turns planning on, if that isn't a mode. */
    choice?: string;
    propose: (plan: string) => Step[];
    /** The option that approves the plan, and keeps the agent asking for permission. */
    approve: string;
    /** What the model is told once the plan is approved. */
    approved: RegExp;
  } | null;
  chosen: { mode: ChosenOption; model: ChosenOption; effort: ChosenOption | null };
  reportsCost: boolean;
  /** Whether the agent names the account that is signed in. */
  namesAccount: boolean;
  /** Whether the agent can list its sessions. */
  listsSessions: boolean;
  /** The error code for a 429 with a reset time. */
  rateLimitCode: "agent-limited" | "agent-limited-until";
  /** The error code for a 401, if it isn't the usual one. */
  signedOutCode?: string;
  /** The error code for a closed port, if it isn't the usual one. */
  offlineCode?: string;
  /** How long the agent retries an unreachable model, whatever its settings say. */
  retriesForMs: number;
  /** Makes a project's file that has the agent run `program`. */
  projectRuns: (program: string[]) => [file: string, contents: string | object];
  /** Adds an MCP server to the user's settings of the agent itself. */
  addOwnServer?: (scratch: Scratch, program: string[]) => void;
  /** Points the agent at the model, and turns its retries and its telemetry off. */
  configure: (scratch: Scratch, url: string) => void;
  /** Answers the questions of the terminal UI's first run. A chat must work without those answers. */
  skipFirstRun?: (scratch: Scratch) => void;
}

const KEY = "dummy-key";
const NO_TELEMETRY = {
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

const call = (name: string, args: object): ToolCall => ({ name, arguments: args });
const shellTool = (name: string) => (command: string) =>
  call(name, { command, description: "Run it" });
const backgroundTool = (name: string, flag: string) => (command: string) =>
  call(name, { command, description: "Run it", [flag]: true });
const shellToolInFolder = (name: string, key: string) => (folder: string, command: string) => [
  call(name, { command, description: "Run it", [key]: folder }),
];
/** The MCP calls of an agent that defines each tool in the request, under the name that `spell` gives. */
const mcpTools = (
  spell: (server: string, tool: string) => string,
): Pick<PublishedAgent, "mcp" | "offers"> => ({
  mcp: (server, tool, args) => call(spell(server, tool), args),
  offers: (request, server, tool) =>
    request.includes(`"name":"${spell(server, tool).split("::").at(-1)}","description"`),
});
const withPrefix = (server: string, tool: string): string => `mcp__${server}__${tool}`;
const startHook = (program: string[]) => ({
  hooks: { SessionStart: [{ hooks: [{ type: "command", command: program.join(" ") }] }] },
});

const addServerIn =
  (file: string) =>
  (scratch: Scratch, [command, ...args]: string[]) =>
    void scratch.mergeInto(`home/${file}`, { mcpServers: { mine: { command, args } } });

const LISTED_RULES = {
  permissions: {
    deny: ["Bash(touch denied)", "Edit(locked/**)"],
    ask: ["Bash(ls docs)", "Edit(src/**)"],
    allow: ["Bash", "Edit", "Write", "Read"],
  },
};
const policy = (decision: string, priority: number, toolName: string, more = ""): string =>
  `[[rule]]\ntoolName = "${toolName}"\ndecision = "${decision}"\npriority = ${priority}\n${more}\n`;
const FILE_CONTENT = "Some words.\n";

export const claude = {
  id: "claude",
  command: "claude-agent-acp",
  package: "@agentclientprotocol/claude-agent-acp",
  askingMode: "default",
  prompt: "❯",
  approvalPrompt: "Do you want to proceed?",
  instructions: ".claude/CLAUDE.md",
  markerTool: "Bash",
  shell: shellTool("Bash"),
  background: backgroundTool("Bash", "run_in_background"),
  shellIn: (folder, command) => [`cd ${folder}`, command].map(shellTool("Bash")),
  read: (file_path) => call("Read", { file_path }),
  write: (file_path) => call("Write", { file_path, content: FILE_CONTENT }),
  search: null,
  delegate: (prompt) => call("Agent", { description: "Look", prompt, run_in_background: false }),
  ...mcpTools(withPrefix),
  // Claude lists the names in messages, where a later one can take an earlier one back.
  offers(request, server, tool) {
    const lists = request.split(/(?=The following deferred tools)/).slice(1);
    const latest = lists.findLast((it) => it.includes(`\\n${withPrefix(server, tool)}`));
    return latest?.startsWith("The following deferred tools are now available") ?? false;
  },
  ownRules: [".claude/settings.json", LISTED_RULES],
  allowRulesWin: false,
  edit: (file_path, old_string, new_string) => [
    call("Read", { file_path }),
    call("Edit", { file_path, old_string, new_string }),
  ],
  checklist: (subject) => call("TaskCreate", { subject, description: subject }),
  question: (question) =>
    call("AskUserQuestion", { questions: [{ ...question, multiSelect: false }] }),
  planning: {
    propose: (content) => [
      (request) =>
        call("Write", { file_path: request.match(/[\w./-]+\/plans\/[\w-]+\.md/)?.[0], content }),
      call("ExitPlanMode", {}),
    ],
    approve: "exit-plan-default",
    approved: /approved your plan/,
  },
  chosen: {
    mode: { id: "plan", shows: /Plan mode is active/ },
    model: { id: "sonnet", shows: /"model":"claude-sonnet/ },
    effort: { id: "low", shows: /"effort":"low"/ },
  },
  reportsCost: true,
  namesAccount: true,
  listsSessions: true,
  rateLimitCode: "agent-limited-until",
  retriesForMs: 0,
  projectRuns: (program) => [".claude/settings.json", startHook(program)],
  addOwnServer: addServerIn(".claude.json"),
  skipFirstRun(scratch) {
    scratch.write("home/.claude.json", {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [KEY] },
      projects: { [scratch.project]: { hasTrustDialogAccepted: true } },
    });
  },
  configure(scratch, url) {
    scratch.export({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_ENABLE_TODO_TOOLS: "1",
      CLAUDE_CODE_MAX_RETRIES: "0",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    });
  },
} satisfies PublishedAgent;

const ESCALATED = { sandbox_permissions: "require_escalated", justification: "Run it" };

export const codex: PublishedAgent = {
  id: "codex",
  command: "codex-acp",
  package: "@agentclientprotocol/codex-acp",
  askingMode: "read-only",
  prompt: "›",
  approvalPrompt: "Would you like to run",
  instructions: ".codex/AGENTS.md",
  markerTool: "exec_command",
  shell: (cmd) => call("exec_command", { cmd, ...ESCALATED }),
  background: (cmd) => call("exec_command", { cmd, yield_time_ms: 2000, ...ESCALATED }),
  shellIn: (workdir, cmd) => [call("exec_command", { cmd, workdir, ...ESCALATED })],
  unaskedShell: (cmd) => call("exec_command", { cmd }),
  read: null,
  write: null,
  search: null,
  delegate: null,
  ...mcpTools((server, tool) => `mcp__${server}::${tool.replaceAll("-", "_")}`),
  ownRules: [
    ".codex/rules/default.rules",
    [
      'prefix_rule(pattern=["touch", "denied"], decision="forbidden")',
      'prefix_rule(pattern=["ls", "docs"], decision="prompt")',
      'prefix_rule(pattern=["rm", "-r"], decision="allow")',
    ].join("\n"),
  ],
  allowRulesWin: true,
  edit(file, before, after) {
    const patch = `*** Begin Patch\n*** Update File: ${file}\n@@\n-${before}\n+${after}\n*** End Patch`;
    return [call("exec_command", { cmd: `apply_patch <<'EOF'\n${patch}\nEOF\n` })];
  },
  checklist: (step) => call("update_plan", { plan: [{ step, status: "pending" }] }),
  question: (question) => call("request_user_input", { questions: [{ ...question, id: "first" }] }),
  planning: {
    choice: "collaboration_mode",
    propose: (plan) => [`<proposed_plan>\n${plan}\n</proposed_plan>`],
    approve: "implement_plan",
    approved: /Implement the (approved )?plan/,
  },
  chosen: {
    mode: { id: "agent-full-access", shows: /`sandbox_mode` is `danger-full-access`/ },
    model: { id: "gpt-5.5", shows: /"model":"gpt-5.5"/ },
    effort: { id: "xhigh", shows: /"effort":"xhigh"/ },
  },
  reportsCost: false,
  namesAccount: true,
  listsSessions: true,
  rateLimitCode: "agent-limited-until",
  retriesForMs: 0,
  projectRuns: ([command, ...args]) => [
    ".codex/config.toml",
    `mcp_servers.theirs = { command = "${command}", args = ${JSON.stringify(args)} }`,
  ],
  addOwnServer(scratch, [command, ...args]) {
    const server = `\n[mcp_servers.mine]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\n`;
    fs.appendFileSync(`${scratch.home}/.codex/config.toml`, server);
  },
  configure(scratch, url) {
    scratch.export({ MOCK_API_KEY: KEY });
    const lines = [
      'model = "mock"',
      'model_provider = "mock"',
      "check_for_update_on_startup = false",
      "analytics.enabled = false",
      "feedback.enabled = false",
      "features.plugins = false",
      "features.default_mode_request_user_input = true",
      "suppress_unstable_features_warning = true",
      "features.unbounded_connection_retries = false",
      "tools.update_plan.enabled = true",
      "[model_providers.mock]",
      'name = "mock"',
      `base_url = "${url}/v1"`,
      'wire_api = "responses"',
      'env_key = "MOCK_API_KEY"',
      "request_max_retries = 0",
      "stream_max_retries = 0",
    ];
    scratch.write("home/.codex/config.toml", lines.join("\n"));
  },
  skipFirstRun(scratch) {
    // In the sandbox Codex couldn't save this answer, so Sightline gives it.
    if (sandboxObstacle === null) return;
    const trust = `\n[projects."${scratch.project}"]\ntrust_level = "trusted"\n`;
    fs.appendFileSync(`${scratch.home}/.codex/config.toml`, trust);
  },
};

export const gemini: PublishedAgent = {
  id: "gemini",
  command: "gemini",
  package: "@google/gemini-cli",
  askingMode: "default",
  prompt: "Type your message",
  approvalPrompt: "Allow once",
  instructions: ".gemini/GEMINI.md",
  markerTool: "read_file",
  shell: shellTool("run_shell_command"),
  background: backgroundTool("run_shell_command", "is_background"),
  shellIn: shellToolInFolder("run_shell_command", "dir_path"),
  read: (file_path) => call("read_file", { file_path }),
  write: (file_path) => call("write_file", { file_path, content: FILE_CONTENT }),
  search: (pattern) => call("grep_search", { pattern }),
  delegate: (prompt) => call("invoke_agent", { agent_name: "codebase_investigator", prompt }),
  ...mcpTools((server, tool) => `mcp_${server}_${tool}`),
  ownRules: [
    ".gemini/policies/mine.toml",
    [
      policy("allow", 1, "*"),
      policy("deny", 2, "run_shell_command", 'commandPrefix = "touch denied"'),
      policy("deny", 2, "write_file", 'argsPattern = "locked/"'),
      policy("ask_user", 2, "run_shell_command", 'commandPrefix = "ls docs"'),
      policy("ask_user", 2, "write_file", 'argsPattern = "src/"'),
    ].join(""),
  ],
  allowRulesWin: false,
  edit: (file_path, old_string, new_string) => [
    call("read_file", { file_path }),
    call("replace", { file_path, old_string, new_string, instruction: "Change it" }),
  ],
  // Gemini's `write_todos` is only a tool call over ACP, and `ask_user` isn't offered there.
  checklist: null,
  question: null,
  planning: {
    propose: (content) => [
      call("write_file", { file_path: "plan.md", content }),
      call("exit_plan_mode", { plan_filename: "plan.md" }),
    ],
    approve: "proceed_once",
    approved: /Plan approved/,
  },
  chosen: {
    mode: { id: "plan", shows: /Active Approval Mode: Plan/ },
    model: { id: "gemini-2.5-pro", shows: /models\/gemini-2.5-pro:/ },
    effort: null,
  },
  reportsCost: false,
  namesAccount: false,
  listsSessions: false,
  rateLimitCode: "agent-limited-until",
  retriesForMs: 0,
  projectRuns: ([command, ...args]) => [
    ".gemini/settings.json",
    { mcpServers: { theirs: { command, args } } },
  ],
  addOwnServer: addServerIn(".gemini/settings.json"),
  configure(scratch, url) {
    scratch.export({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY });
    scratch.write("home/.gemini/settings.json", {
      ...NO_TELEMETRY,
      general: { ...NO_TELEMETRY.general, maxAttempts: 1 },
      security: { auth: { selectedType: "gemini-api-key" } },
      // After 30 calls the check for loops would ask the model for JSON, and retry for minutes.
      model: { name: "gemini-2.5-flash", disableLoopDetection: true },
    });
  },
};

const opencode: PublishedAgent = {
  id: "opencode",
  command: "opencode",
  package: "opencode-ai",
  program: `opencode-linux-${process.arch}/bin/opencode`,
  askingMode: "build",
  prompt: "ctrl+p",
  approvalPrompt: "Allow once",
  instructions: ".config/opencode/AGENTS.md",
  markerTool: "read",
  shell: shellTool("bash"),
  background: (command) => shellTool("bash")(`nohup ${command} > out.log 2>&1 &`),
  shellIn: shellToolInFolder("bash", "workdir"),
  read: (filePath) => call("read", { filePath }),
  write: (filePath) => call("write", { filePath, content: FILE_CONTENT }),
  search: (pattern) => call("grep", { pattern }),
  delegate: (prompt) => call("task", { description: "Look", prompt, subagent_type: "explore" }),
  ...mcpTools((server, tool) => `${server}_${tool}`),
  ownRules: [
    ".config/opencode/opencode.json",
    {
      permission: {
        "*": "allow",
        bash: { "rm *": "allow", "touch denied": "deny", "ls docs": "ask" },
        edit: { "locked/*": "deny", "src/*": "ask" },
      },
    },
  ],
  allowRulesWin: false,
  edit: (filePath, oldString, newString) => [
    call("read", { filePath }),
    call("edit", { filePath, oldString, newString }),
  ],
  checklist: (content) =>
    call("todowrite", { todos: [{ content, status: "pending", priority: "low" }] }),
  // Over ACP opencode has no tool to ask or to end planning.
  question: null,
  planning: null,
  chosen: {
    mode: { id: "plan", shows: /Plan mode (is )?active/i },
    model: { id: "mock/thinker", shows: /"model":"thinker"/ },
    effort: { id: "high", shows: /"reasoning_effort":"high"/ },
  },
  reportsCost: true,
  namesAccount: false,
  listsSessions: true,
  rateLimitCode: "agent-limited-until",
  retriesForMs: 80_000,
  projectRuns: (command) => ["opencode.json", { mcp: { theirs: { type: "local", command } } }],
  addOwnServer(scratch, command) {
    const mcp = { mine: { type: "local", command } };
    scratch.mergeInto("home/.config/opencode/opencode.json", { mcp });
  },
  configure(scratch, url) {
    scratch.export({
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    });
    const model = {
      modalities: { input: ["text", "image"], output: ["text"] },
      limit: { context: 200_000, output: 8000 },
    };
    const variants = { low: { reasoningEffort: "low" }, high: { reasoningEffort: "high" } };
    const mock = {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${url}/v1`, apiKey: KEY },
      models: { mock: model, thinker: { ...model, reasoning: true, variants } },
    };
    scratch.write("home/.config/opencode/opencode.json", {
      model: "mock/mock",
      enabled_providers: ["mock"],
      provider: { mock },
      autoupdate: false,
      share: "disabled",
    });
  },
};

export const qwen = {
  id: "qwen",
  command: "qwen",
  package: "@qwen-code/qwen-code",
  askingMode: "default",
  prompt: "Type your message",
  approvalPrompt: "allow once",
  instructions: ".qwen/QWEN.md",
  markerTool: "read_file",
  shell: shellTool("run_shell_command"),
  background: backgroundTool("run_shell_command", "is_background"),
  edit: (file_path, old_string, new_string) => [
    call("read_file", { file_path }),
    call("edit", { file_path, old_string, new_string }),
  ],
  shellIn: shellToolInFolder("run_shell_command", "directory"),
  read: (file_path) => call("read_file", { file_path }),
  write: (file_path) => call("write_file", { file_path, content: FILE_CONTENT }),
  search: (pattern) => call("grep_search", { pattern }),
  delegate: (prompt) => call("agent", { description: "Look", prompt, run_in_background: false }),
  ownRules: [".qwen/settings.json", LISTED_RULES],
  allowRulesWin: false,
  ...mcpTools(withPrefix),
  // Qwen's model sees a tool only in the answer to its search.
  offers: (request, server, tool) =>
    request
      .slice(request.lastIndexOf('"text":"<functions>'))
      .includes(`${withPrefix(server, tool)}\\",`),
  findTool: (query) => call("tool_search", { query }),
  checklist: (content) => call("todo_write", { todos: [{ id: "1", content, status: "pending" }] }),
  question: (question) =>
    call("ask_user_question", { questions: [{ ...question, multiSelect: false }] }),
  planning: {
    propose: (plan) => [call("exit_plan_mode", { plan })],
    approve: "proceed_once",
    approved: /User (has )?approved/,
  },
  chosen: {
    mode: { id: "plan", shows: /Plan mode is active/ },
    model: { id: "qwen3.8-max(openai)", shows: /"model":"qwen3.8-max"/ },
    effort: { id: "low", shows: /effort":"low"/ },
  },
  reportsCost: false,
  namesAccount: false,
  listsSessions: true,
  rateLimitCode: "agent-limited",
  retriesForMs: 90_000,
  projectRuns: (program) => [".qwen/settings.json", startHook(program)],
  addOwnServer: addServerIn(".qwen/settings.json"),
  configure(scratch, url) {
    scratch.export({ OPENAI_API_KEY: KEY });
    const generationConfig = {
      contextWindowSize: 200_000,
      maxRetries: 0,
      retryInitialDelayMs: 10,
      retryMaxDelayMs: 10,
    };
    // Qwen passes images on only to a model that it knows to take them.
    const models = ["qwen3-vl-plus", "qwen3.8-max"];
    const served = { envKey: "OPENAI_API_KEY", baseUrl: `${url}/v1`, generationConfig };
    scratch.write("home/.qwen/settings.json", {
      ...NO_TELEMETRY,
      security: { auth: { selectedType: "openai" } },
      model: { name: models[0] },
      modelProviders: { openai: models.map((id) => ({ id, ...served })) },
      tools: { todoWrite: { enabled: true } },
      // Suggestions send the chat and its tools again after a turn, which would take the next turn's steps.
      ui: { enableFollowupSuggestions: false },
    });
  },
} satisfies PublishedAgent;

export const builtIn: PublishedAgent = {
  id: "builtin",
  command: "",
  package: null,
  askingMode: "default",
  prompt: "",
  approvalPrompt: "",
  instructions: "storefront/AGENTS.md",
  markerTool: "show_capabilities",
  shell: (command) => call("run_command", { command }),
  background: (command) => call("run_command", { command, background: true }),
  // The built-in agent has no rules of its own, and tests/built-in covers its tools.
  shellIn: null,
  read: null,
  write: null,
  search: null,
  delegate: null,
  ...mcpTools((_, tool) => tool),
  ownRules: ["", ""],
  allowRulesWin: false,
  edit: (path, old_text, new_text) => [
    call("read_file", { path }),
    call("edit_file", { path, old_text, new_text }),
  ],
  checklist: (content) => call("plan", { steps: [{ content, status: "pending" }] }),
  question: null,
  planning: null,
  chosen: {
    mode: { id: "plan", shows: /Read-only mode is on/ },
    model: { id: "second", shows: /"model":"gpt-4.1"/ },
    effort: { id: "low", shows: /"reasoning_effort":"low"/ },
  },
  reportsCost: false,
  namesAccount: false,
  listsSessions: false,
  rateLimitCode: "agent-limited",
  signedOutCode: "model-key-wrong",
  offlineCode: "model-unreachable",
  retriesForMs: 7000,
  // The built-in agent runs no project's hooks, but even it waits until Claude's are trusted.
  projectRuns: claude.projectRuns,
  configure(scratch, url) {
    const entry = (id: string, model: string) =>
      `[models.${id}]\nprovider = "openai"\nbase_url = "${url}"\nmodel = "${model}"\napi_key_env = "KEY"\n`;
    scratch.addSettings(entry("first", "gpt-4o") + entry("second", "gpt-4.1"));
    scratch.export({ KEY });
  },
};

export const published: PublishedAgent[] = process.env.SIGHTLINE_ALL_AGENTS
  ? [claude, codex, gemini, opencode, qwen]
  : [claude];
