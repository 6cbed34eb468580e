// The real binary on a display of its own, driven by WebKitWebDriver and xdotool.

import {
  type ChildProcess,
  execFileSync,
  spawn,
  type SpawnOptions,
  spawnSync,
} from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { built, type Scratch } from "./scratch";
import { eventually, WebDriver } from "./webdriver";

export { eventually };

/** Set SIGHTLINE_BINARY to run these tests on an installed program. */
export const binary = process.env.SIGHTLINE_BINARY ?? built("sightline");

export const ENTER = "\uE007";
export function runCommandLine(scratch: Scratch, args: string[], env = scratch.env) {
  const [program, ...all] = [...scratch.launcher, binary, ...args];
  return spawnSync(program, all, { env, cwd: scratch.home, encoding: "utf8", maxBuffer: Infinity });
}

function start(program: string, args: string[], options: SpawnOptions): ChildProcess {
  const child = spawn(execFileSync("which", [program], { encoding: "utf8" }).trim(), args, options);
  const exited = once(child, "exit");
  onTestFinished(async () => void (child.kill(), await exited));
  return child;
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

export class Desktop extends WebDriver {
  #pid = 0;

  private constructor(
    readonly scratch: Scratch,
    readonly env: Record<string, string>,
    port: number,
    readonly program: string,
  ) {
    super(port);
  }

  static start(scratch: Scratch, ...args: string[]): Promise<Desktop> {
    return Desktop.of(binary, scratch, ...args);
  }

  static async of(program: string, scratch: Scratch, ...args: string[]): Promise<Desktop> {
    // Only the abstract socket: one in /tmp/.X11-unix could replace that of the real display.
    const screen = [
      "-displayfd",
      "1",
      "-screen",
      "0",
      "1400x900x24",
      "-nolisten",
      "tcp",
      "-nolisten",
      "unix",
      "-noreset",
    ];
    const [display] = await once(
      start("Xvfb", screen, { stdio: ["ignore", "pipe", "ignore"] }).stdout as NodeJS.EventEmitter,
      "data",
    );
    const env = {
      ...scratch.env,
      DISPLAY: `:${String(display).trim()}`,
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
      NO_AT_BRIDGE: "1",
    };
    const desktop = new Desktop(scratch, env, await freePort(), program);
    await desktop.#startDriver();
    onTestFinished(async ({ task }) => {
      if (task.result?.errors) await desktop.screenshot(built("failed-test.png")).catch(() => {});
      await desktop.kill();
    });
    await desktop.launch(...args);
    return desktop;
  }

  async #startDriver(): Promise<void> {
    const env = { ...this.env, TAURI_WEBVIEW_AUTOMATION: "true" };
    start("WebKitWebDriver", ["--host=127.0.0.1", `--port=${this.port}`], {
      env,
      cwd: this.scratch.root,
      stdio: "ignore",
    });
    await eventually(() => this.ask("GET", "/status"));
  }

  async launch(...args: string[]): Promise<void> {
    const pidFile = path.join(this.scratch.root, "app.pid");
    const launcher = [
      "-c",
      'echo $$ > "$0"; exec "$@"',
      pidFile,
      ...this.scratch.launcher,
      this.program,
      "--data-dir",
      this.scratch.data,
      ...args,
    ];
    if (this.session) await this.ask("DELETE", this.session).catch(() => {});
    const capabilities = {
      alwaysMatch: { "webkitgtk:browserOptions": { binary: "/bin/sh", args: launcher } },
    };
    this.session = `/session/${(await this.ask("POST", "/session", { capabilities })).sessionId}`;
    this.#pid = Number(fs.readFileSync(pidFile, "utf8"));
    await eventually(async () =>
      expect(await this.run("return !!document.querySelector('main')")).toBe(true),
    );
    await this.#focus();
  }

  /** As a user would, for what the driver would spoil: it listens on a port, and ends with the page. */
  async launchUndriven(): Promise<void> {
    await this.kill();
    const options = { env: this.env, stdio: "ignore" } as const;
    this.#pid = start(binary, ["--data-dir", this.scratch.data], options).pid ?? 0;
    await this.#focus();
  }

  /** The app and all below it, each with its name. */
  processes(id = this.#pid): [number, string][] {
    try {
      const read = (file: string) => fs.readFileSync(`/proc/${id}/${file}`, "utf8");
      const children = fs.readdirSync(`/proc/${id}/task`).map((it) => read(`task/${it}/children`));
      const below = children.join("").split(" ").filter(Boolean);
      return [[id, read("comm").trim()], ...below.flatMap((it) => this.processes(Number(it)))];
    } catch {
      return [];
    }
  }

  /** There is no window manager to do it. The search fails if a window goes while it looks. */
  async #focus(): Promise<void> {
    const search = ["search", "--sync", "--onlyvisible", "--name", "^Sightline$"];
    await eventually(() => this.xdotool(...search, "windowfocus", "--sync"));
  }

  /** Waits until there are `count` windows, and turns to the one with this title. */
  async turnTo(title: "Sightline" | "Sightline chats", count: number): Promise<void> {
    await eventually(async () => {
      const handles = await this.ask("GET", `${this.session}/window/handles`);
      expect(handles).toHaveLength(count);
      for (const handle of handles) {
        await this.ask("POST", `${this.session}/window`, { handle });
        if ((await this.run("return location.hash === '#chats'")) === (title !== "Sightline"))
          return;
      }
      throw new Error(`no window is ${title}`);
    });
    this.xdotool(
      "search",
      "--sync",
      "--onlyvisible",
      "--name",
      `^${title}$`,
      "windowraise",
      "windowfocus",
      "--sync",
    );
  }

  readonly conversation = (): Promise<string> => this.text("log", "Conversation");
  readonly terminal = (): Promise<string> =>
    this.run("return document.querySelector('.xterm-rows')?.innerText ?? ''");

  async kill(): Promise<void> {
    if (this.#isRunning()) process.kill(this.#pid, "SIGKILL");
    await this.#gone();
  }

  get pid(): number {
    return this.#pid;
  }

  /** `busy` if it will ask first. */
  async quit(busy = false): Promise<void> {
    this.xdotool("key", "ctrl+q");
    if (busy) await this.pointAt("button", "Stop and quit").then(() => this.xdotool("click", "1"));
    await this.#gone();
  }

  async #gone(): Promise<void> {
    await eventually(() => expect(this.#isRunning()).toBe(false));
    this.#pid = 0;
  }

  #isRunning(): boolean {
    return this.#pid > 0 && fs.existsSync(`/proc/${this.#pid}/exe`);
  }

  /** Milliseconds from the start of the process to the paint of the first composer. */
  async startTime(): Promise<number> {
    const script =
      "return performance.timeOrigin + performance.getEntriesByName('composer')[0].startTime";
    return (
      (await eventually(() => this.run(script))) -
      fs.statSync(`${this.scratch.root}/app.pid`).mtimeMs
    );
  }

  /** Whether this text has reached the database, whose log holds the latest writes. */
  hasStored(text: string): boolean {
    return fs.readFileSync(`${this.scratch.data}/sightline.db-wal`).includes(text);
  }

  /** Puts a PNG on the clipboard, as another program would. */
  async copyImage(file: string): Promise<void> {
    const [env, clipboard] = [{ ...this.env, PATH: process.env.PATH }, ["-selection", "clipboard"]];
    start("xclip", [...clipboard, "-quiet", "-t", "image/png", file], { env, stdio: "ignore" });
    const offered = () =>
      execFileSync("xclip", [...clipboard, "-o", "-t", "TARGETS"], { env, stdio: "pipe" });
    await eventually(() => expect(String(offered())).toContain("image/png"));
  }

  clipboard(): string {
    const env = { ...this.env, PATH: process.env.PATH };
    return String(execFileSync("xclip", ["-selection", "clipboard", "-o"], { env, stdio: "pipe" }));
  }

  xdotool(...args: string[]): string {
    return String(execFileSync("xdotool", args, { env: { ...this.env, PATH: process.env.PATH } }));
  }

  /** WebDriver's own right-click also clicks, and leaves the button down. */
  async rightClick(role: string, name: string): Promise<void> {
    await this.pointAt(role, name);
    this.xdotool("click", "3");
  }

  async pointAt(role: string, name: string): Promise<void> {
    const { x, y, width, height } = await this.of(await this.find(role, name), "rect");
    this.xdotool(
      "mousemove",
      String(Math.round(x + width / 2)),
      String(Math.round(y + height / 2)),
    );
  }
}
