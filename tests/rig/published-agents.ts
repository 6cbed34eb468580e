// All that differs between the published agents. `null` says that an agent can't do a thing.

import fs from "node:fs";
import type { Scratch } from "./scratch";

/** The model's call of a tool. */
export interface Call {
  name: string;
  arguments: object;
}

/** What the model does next. A function gets the request, as it was sent. */
export type Step = Call | string | ((request: string) => Call);

/** What the user chooses, and how the model's next request shows it. */
interface Chosen {
  id: string;
  shows: RegExp;
}

export interface Published {
  id: string;
  command: string;
  /** Its npm package. The built-in agent has none. */
  package: string | null;
  /** Its program below node_modules, where that isn't `.bin/COMMAND`. */
  program?: string;
  askingMode: string;
  /** What its terminal UI shows once it takes keys. */
  prompt: string;
  /** What that shows when it asks about a command. */
  asksInTerminal: string;
  /** The user's own instructions, below the home. */
  instructions: string;
  /** Offered in every mode, and not in a request for something else, such as a title. */
  everydayTool: string;
  shell: (command: string) => Call;
  /** How its model runs a command in another folder, which is given as an absolute path. */
  shellIn: ((folder: string, command: string) => Call[]) | null;
  /** A command as its model would send one that only reads, where that doesn't ask. */
  unaskedShell?: (command: string) => Call;
  edit: (file: string, before: string, after: string) => Step[];
  /** Its tools for these, where it doesn't use the shell. */
  read: ((file: string) => Call) | null;
  write: ((file: string) => Call) | null;
  search: ((pattern: string) => Call) | null;
  delegate: ((prompt: string) => Call) | null;
  /**
   * A file below the home. It denies `touch denied` and edits in `locked`, asks about `ls docs` and
   * edits in `src`, and allows all the rest that it can.
   */
  ownRules: [file: string, contents: string | object];
  /** Nothing makes it ask about what a rule of the user's allows. */
  allowRulesWin: boolean;
  /** How its model comes by an MCP server's tool, where it isn't told of them. */
  findTool?: (query: string) => Call;
  checklist: ((item: string) => Call) | null;
  question: ((question: object) => Call) | null;
  planning: {
    /** Its option that turns planning on, where that isn't a mode. */
    choice?: string;
    propose: (plan: string) => Step[];
    /** The offer that approves the plan and goes on asking. */
    approve: string;
    /** What the model is then told. */
    approved: RegExp;
  } | null;
  chosen: { mode: Chosen; model: Chosen; effort: Chosen | null };
  tellsCost: boolean;
  /** It names the account, and doesn't only work or fail. */
  namesAccount: boolean;
  lists: boolean;
  /** What a 429 with a reset time comes out as. */
  limited: "agent-limited" | "agent-limited-until";
  /** The codes of a 401 and of a closed port, where they aren't the usual ones. */
  signedOut?: string;
  offline?: string;
  /** For how long it tries an unreachable model again, whatever its settings say. */
  retriesForMs: number;
  /** A file with which a project has it run `program`. */
  projectRuns: (program: string[]) => [file: string, contents: string | object];
  /** Points it at the model, and turns its retries and its calls home off. */
  configure: (scratch: Scratch, url: string) => void;
  /** Answers the questions of its terminal UI's first run. A chat must work without that. */
  skipFirstRun?: (scratch: Scratch) => void;
}

const KEY = "dummy-key";
const QUIET = {
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

const call = (name: string, args: object): Call => ({ name, arguments: args });
const described = (name: string) => (command: string) =>
  call(name, { command, description: "Run it" });
const describedIn = (name: string, key: string) => (folder: string, command: string) => [
  call(name, { command, description: "Run it", [key]: folder }),
];
const startHook = (program: string[]) => ({
  hooks: { SessionStart: [{ hooks: [{ type: "command", command: program.join(" ") }] }] },
});

const LISTED_RULES = {
  permissions: {
    deny: ["Bash(touch denied)", "Edit(locked/**)"],
    ask: ["Bash(ls docs)", "Edit(src/**)"],
    allow: ["Bash", "Edit", "Write", "Read"],
  },
};
const policy = (decision: string, priority: number, toolName: string, more = ""): string =>
  `[[rule]]\ntoolName = "${toolName}"\ndecision = "${decision}"\npriority = ${priority}\n${more}\n`;
const WORDS = "Some words.\n";

export const claude = {
  id: "claude",
  command: "claude-agent-acp",
  package: "@agentclientprotocol/claude-agent-acp",
  askingMode: "default",
  prompt: "❯",
  asksInTerminal: "Do you want to proceed?",
  instructions: ".claude/CLAUDE.md",
  everydayTool: "Bash",
  shell: described("Bash"),
  shellIn: (folder, command) => [`cd ${folder}`, command].map(described("Bash")),
  read: (file_path) => call("Read", { file_path }),
  write: (file_path) => call("Write", { file_path, content: WORDS }),
  search: null,
  delegate: (prompt) => call("Agent", { description: "Look", prompt, run_in_background: false }),
  ownRules: [".claude/settings.json", LISTED_RULES],
  allowRulesWin: false,
  edit: (file_path, old_string, new_string) => [
    call("Read", { file_path }),
    call("Edit", { file_path, old_string, new_string }),
  ],
  checklist: (subject) => call("TaskCreate", { subject, description: subject }),
  question: (it) => call("AskUserQuestion", { questions: [{ ...it, multiSelect: false }] }),
  planning: {
    propose: (content) => [
      (told) =>
        call("Write", { file_path: told.match(/[\w./-]+\/plans\/[\w-]+\.md/)?.[0], content }),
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
  tellsCost: true,
  namesAccount: true,
  lists: true,
  limited: "agent-limited-until",
  retriesForMs: 0,
  projectRuns: (program) => [".claude/settings.json", startHook(program)],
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
} satisfies Published;

const ESCALATED = { sandbox_permissions: "require_escalated", justification: "Run it" };

const codex: Published = {
  id: "codex",
  command: "codex-acp",
  package: "@agentclientprotocol/codex-acp",
  askingMode: "read-only",
  prompt: "›",
  asksInTerminal: "Would you like to run",
  instructions: ".codex/AGENTS.md",
  everydayTool: "exec_command",
  shell: (cmd) => call("exec_command", { cmd, ...ESCALATED }),
  shellIn: (workdir, cmd) => [call("exec_command", { cmd, workdir, ...ESCALATED })],
  unaskedShell: (cmd) => call("exec_command", { cmd }),
  read: null,
  write: null,
  search: null,
  delegate: null,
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
  question: (it) => call("request_user_input", { questions: [{ ...it, id: "first" }] }),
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
  tellsCost: false,
  namesAccount: true,
  lists: true,
  limited: "agent-limited-until",
  retriesForMs: 0,
  projectRuns: ([command, ...args]) => [
    ".codex/config.toml",
    `mcp_servers.theirs = { command = "${command}", args = ${JSON.stringify(args)} }`,
  ],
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
    const trust = `\n[projects."${scratch.project}"]\ntrust_level = "trusted"\n`;
    fs.appendFileSync(`${scratch.home}/.codex/config.toml`, trust);
  },
};

export const gemini: Published = {
  id: "gemini",
  command: "gemini",
  package: "@google/gemini-cli",
  askingMode: "default",
  prompt: "Type your message",
  asksInTerminal: "Allow once",
  instructions: ".gemini/GEMINI.md",
  everydayTool: "read_file",
  shell: described("run_shell_command"),
  shellIn: describedIn("run_shell_command", "dir_path"),
  read: (file_path) => call("read_file", { file_path }),
  write: (file_path) => call("write_file", { file_path, content: WORDS }),
  search: (pattern) => call("grep_search", { pattern }),
  delegate: (prompt) => call("invoke_agent", { agent_name: "codebase_investigator", prompt }),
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
  // Its `write_todos` is only a tool call over ACP, and `ask_user` isn't offered there.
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
  tellsCost: false,
  namesAccount: false,
  lists: false,
  limited: "agent-limited-until",
  retriesForMs: 0,
  projectRuns: ([command, ...args]) => [
    ".gemini/settings.json",
    { mcpServers: { theirs: { command, args } } },
  ],
  configure(scratch, url) {
    scratch.export({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY });
    scratch.write("home/.gemini/settings.json", {
      ...QUIET,
      general: { ...QUIET.general, maxAttempts: 1 },
      security: { auth: { selectedType: "gemini-api-key" } },
      model: { name: "gemini-2.5-flash" },
    });
  },
};

const opencode: Published = {
  id: "opencode",
  command: "opencode",
  package: "opencode-ai",
  program: `opencode-linux-${process.arch}/bin/opencode`,
  askingMode: "build",
  prompt: "ctrl+p",
  asksInTerminal: "Allow once",
  instructions: ".config/opencode/AGENTS.md",
  everydayTool: "read",
  shell: described("bash"),
  shellIn: describedIn("bash", "workdir"),
  read: (filePath) => call("read", { filePath }),
  write: (filePath) => call("write", { filePath, content: WORDS }),
  search: (pattern) => call("grep", { pattern }),
  delegate: (prompt) => call("task", { description: "Look", prompt, subagent_type: "explore" }),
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
  // Over ACP it has no tool to ask or to end planning.
  question: null,
  planning: null,
  chosen: {
    mode: { id: "plan", shows: /Plan mode (is )?active/i },
    model: { id: "mock/thinker", shows: /"model":"thinker"/ },
    effort: { id: "high", shows: /"reasoning_effort":"high"/ },
  },
  tellsCost: true,
  namesAccount: false,
  lists: true,
  limited: "agent-limited-until",
  retriesForMs: 80_000,
  projectRuns: (command) => ["opencode.json", { mcp: { theirs: { type: "local", command } } }],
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
  asksInTerminal: "allow once",
  instructions: ".qwen/QWEN.md",
  everydayTool: "read_file",
  shell: described("run_shell_command"),
  edit: (file_path, old_string, new_string) => [
    call("read_file", { file_path }),
    call("edit", { file_path, old_string, new_string }),
  ],
  shellIn: describedIn("run_shell_command", "directory"),
  read: (file_path) => call("read_file", { file_path }),
  write: (file_path) => call("write_file", { file_path, content: WORDS }),
  search: (pattern) => call("grep_search", { pattern }),
  delegate: (prompt) => call("agent", { description: "Look", prompt, run_in_background: false }),
  ownRules: [".qwen/settings.json", LISTED_RULES],
  allowRulesWin: false,
  findTool: (query) => call("tool_search", { query }),
  checklist: (content) => call("todo_write", { todos: [{ id: "1", content, status: "pending" }] }),
  question: (it) => call("ask_user_question", { questions: [{ ...it, multiSelect: false }] }),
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
  tellsCost: false,
  namesAccount: false,
  lists: true,
  limited: "agent-limited",
  retriesForMs: 90_000,
  projectRuns: (program) => [".qwen/settings.json", startHook(program)],
  configure(scratch, url) {
    scratch.export({ OPENAI_API_KEY: KEY });
    const generationConfig = {
      contextWindowSize: 200_000,
      maxRetries: 0,
      retryInitialDelayMs: 10,
      retryMaxDelayMs: 10,
    };
    // It passes images on only to a model that it knows to take them.
    const models = ["qwen3-vl-plus", "qwen3.8-max"];
    const served = { envKey: "OPENAI_API_KEY", baseUrl: `${url}/v1`, generationConfig };
    scratch.write("home/.qwen/settings.json", {
      ...QUIET,
      security: { auth: { selectedType: "openai" } },
      model: { name: models[0] },
      modelProviders: { openai: models.map((id) => ({ id, ...served })) },
      tools: { todoWrite: { enabled: true } },
      // This sends the chat and its tools again after a turn, and would take the next turn's steps.
      ui: { enableFollowupSuggestions: false },
    });
  },
} satisfies Published;

export const builtIn: Published = {
  id: "builtin",
  command: "",
  package: null,
  askingMode: "default",
  prompt: "",
  asksInTerminal: "",
  instructions: "storefront/AGENTS.md",
  everydayTool: "read_file",
  shell: (command) => call("run_command", { command }),
  // It has no rules of its own, and tests/built-in covers its tools.
  shellIn: null,
  read: null,
  write: null,
  search: null,
  delegate: null,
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
  tellsCost: false,
  namesAccount: false,
  lists: false,
  limited: "agent-limited",
  signedOut: "model-key-wrong",
  offline: "model-unreachable",
  retriesForMs: 7000,
  // It runs nothing of a project's, but no agent starts before another's hook is trusted.
  projectRuns: claude.projectRuns,
  configure(scratch, url) {
    const entry = (id: string, model: string) =>
      `[models.${id}]\nprovider = "openai"\nbase_url = "${url}"\nmodel = "${model}"\napi_key_env = "KEY"\n`;
    scratch.addSettings(entry("first", "gpt-4o") + entry("second", "gpt-4.1"));
    scratch.export({ KEY });
  },
};

export const published: Published[] = process.env.SIGHTLINE_ALL_AGENTS
  ? [claude, codex, gemini, opencode, qwen]
  : [claude];
