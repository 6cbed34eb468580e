// A throwaway machine for one test: a home, a project, a data folder and an environment in which
// nothing that is really installed can be found.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished, vi } from "vitest";

export const checkout = path.resolve(import.meta.dirname, "../..");

/** How many milliseconds a wait may last before its test fails. vitest.config.ts sets it. */
export const patience = Number(process.env.SIGHTLINE_PATIENCE_MS);

/** The path of a binary that Cargo has built. */
export function built(name: string): string {
  const folder = process.env.SIGHTLINE_BUILD ?? path.join(checkout, "target/debug");
  return path.join(folder, process.platform === "win32" ? `${name}.exe` : name);
}

/** A login shell that reads only the scratch home's startup file, never the machine's own. */
const LOGIN_SHELL = '#!/bin/sh\n. "$HOME/.profile"\n[ $# -lt 3 ] || shift 2\nexec /bin/sh "$@"\n';

export class Scratch {
  readonly root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "sightline-")));
  readonly home = path.join(this.root, "home");
  readonly project = path.join(this.home, "storefront");
  readonly data = path.join(this.root, "data");
  /** A folder that only the shell's startup file puts on PATH, as after a start from the desktop. */
  readonly bin = path.join(this.root, "bin");
  readonly env: Record<string, string> = {
    HOME: this.home,
    PATH: path.join(this.root, "none"),
    LANG: "C.UTF-8",
  };

  /** A program and its arguments, through which the app is started. */
  launcher: string[] = [];

  constructor() {
    fs.cpSync(path.join(checkout, "tests/demo/storefront"), this.project, { recursive: true });
    fs.mkdirSync(this.bin);
    if (process.platform === "win32") {
      Object.assign(this.env, { USERPROFILE: this.home, SystemRoot: process.env.SystemRoot });
    } else {
      this.env.SHELL = this.write("login-shell", LOGIN_SHELL, 0o755);
      this.export({ PATH: this.bin });
    }
    // An agent that is ending may still write, and rmSync's own retries don't list a folder again.
    const remove = () => fs.rmSync(this.root, { recursive: true, force: true });
    onTestFinished(() => vi.waitFor(remove, { timeout: patience / 2 }));
  }

  /** Writes a file, whose path is absolute or relative to the scratch root. An object becomes JSON. */
  write(file: string, contents: string | Buffer | object, mode?: number): string {
    const target = path.resolve(this.root, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    const isRaw = typeof contents === "string" || Buffer.isBuffer(contents);
    fs.writeFileSync(target, isRaw ? contents : JSON.stringify(contents), { mode });
    return target;
  }

  /** Writes a file. If `contents` is an object, its keys are added to those that the file has. */
  mergeInto(file: string, contents: string | object): string {
    const target = path.resolve(this.root, file);
    if (typeof contents === "string" || !fs.existsSync(target)) return this.write(target, contents);
    return this.write(target, { ...JSON.parse(fs.readFileSync(target, "utf8")), ...contents });
  }

  inProject(file: string): string {
    return path.join(this.project, file);
  }

  read(file: string): string {
    return fs.readFileSync(this.inProject(file), "utf8");
  }

  has(file: string): boolean {
    return fs.existsSync(this.inProject(file));
  }

  /** The files below `folder` whose bytes hold `text`. */
  filesContaining(text: string, folder = this.data): string[] {
    if (!fs.existsSync(folder)) return [];
    const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
    const files = entries
      .filter((it) => it.isFile())
      .map((it) => path.join(it.parentPath, it.name));
    return files.filter((file) => fs.existsSync(file) && fs.readFileSync(file).includes(text));
  }

  /** Puts a program of this machine on the scratch PATH. */
  addToPath(program: string): string {
    const real = execFileSync("which", [program], { encoding: "utf8" }).trim();
    return this.write(`bin/${program}`, `#!/bin/sh\nexec '${real}' "$@"\n`, 0o755);
  }

  /** Makes the project a repository, with everything in it committed. */
  commit(): this {
    this.env.GIT_CONFIG_NOSYSTEM = "1";
    this.addToPath("git");
    this.write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n");
    for (const args of ["init -q -b main", "add .", "commit -qm first"]) this.git(args);
    return this;
  }

  git(args: string): string {
    const options = { cwd: this.project, env: this.env, encoding: "utf8" } as const;
    return execFileSync(path.join(this.bin, "git"), args.split(" "), options);
  }

  /** Installs a stand-in for `program`, and returns a function that reads its last arguments. */
  spyOn(program: string): () => string {
    const log = this.write(`${program}.log`, "");
    this.write(`bin/${program}`, `#!/bin/sh\necho "$@" > '${log}'\n`, 0o755);
    return () => fs.readFileSync(log, "utf8").trim();
  }

  /** Sets variables in the shell's startup file. */
  export(variables: Record<string, string>): void {
    const lines = Object.entries(variables).map(([name, value]) => `export ${name}='${value}'\n`);
    fs.appendFileSync(path.join(this.home, ".profile"), lines.join(""));
  }

  addSettings(lines: string): void {
    fs.mkdirSync(this.data, { recursive: true });
    fs.appendFileSync(path.join(this.data, "settings.toml"), lines);
  }

  /** For tests of the cards that apply without a sandbox. Settings that follow need their own table. */
  turnSandboxOff(): this {
    this.addSettings("[sandbox]\nenabled = false\n");
    return this;
  }

  /** Makes the scripted agent the default. The steps are in `agent/script.rs`. */
  script(script: object): this {
    const args = [this.write("script.json", script), path.join(this.root, "journal")];
    const agent = `name = "Scripted"\ncommand = ${JSON.stringify(built("scripted-agent"))}`;
    this.write(
      "data/settings.toml",
      `[agents.scripted]\n${agent}\nargs = ${JSON.stringify(args)}\n`,
    );
    return this;
  }

  /** Gives the scripted agent a terminal UI: a shell script, which gets `new` or `resume`, and an id. */
  terminal(body: string): this {
    const program = JSON.stringify(
      this.write("bin/tui", `#!/bin/sh\nPATH=/usr/bin:/bin\n${body}`, 0o755),
    );
    const lines = `terminal = [${program}, "new", "{id}"]\nterminal_resume = [${program}, "resume", "{id}"]\n`;
    this.addSettings(lines);
    return this;
  }

  /** How often the scripted agent has started. */
  readonly agentStarts = (): number => this.journal().filter((it) => it.args).length;

  /** Makes the scripted agent the default, with the same steps for every prompt. */
  reply(...steps: (object | string)[]): this {
    return this.script({ turns: [{ steps }] });
  }

  /** What the scripted agent has recorded: its starts, and each message that it received. */
  journal() {
    const file = path.join(this.root, "journal");
    const lines = fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line));
  }

  /** The text blocks of each prompt that the scripted agent received. */
  prompts(): string[][] {
    const prompts = this.journal().filter((it) => it.method === "session/prompt");
    return prompts.map((request) =>
      request.params.prompt.map((block: { text: string }) => block.text),
    );
  }

  /** What the user wrote in each prompt. */
  readonly messages = (): string[] => this.prompts().map(([text]) => text);

  /** The hidden block of each prompt, which is empty where there was none. */
  readonly hiddenBlocks = (): string[] =>
    this.prompts().map((texts) => texts.slice(1).at(-1) ?? "");

  /** The living processes that work in the project's folder: agents and their children. Linux only. */
  processes(): string[] {
    return fs.readdirSync("/proc").flatMap((id) => {
      try {
        const inside = fs.readlinkSync(`/proc/${id}/cwd`).startsWith(this.project);
        return inside ? [fs.readFileSync(`/proc/${id}/cmdline`, "utf8").replaceAll("\0", " ")] : [];
      } catch {
        return [];
      }
    });
  }
}
