// Runs the real binary on a display of its own, and drives it with WebKitWebDriver and xdotool.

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

/** The program under test. SIGHTLINE_BINARY can name an installed one. */
export const binary = process.env.SIGHTLINE_BINARY ?? built("sightline");

/** WebDriver's code for the Enter key. */
export const ENTER = "\uE007";

/** Runs the binary without a display, and waits for its exit. */
export function runCommandLine(scratch: Scratch, args: string[], env = scratch.env) {
  const [program, ...all] = [...scratch.launcher, binary, ...args];
  return spawnSync(program, all, { env, cwd: scratch.home, encoding: "utf8", maxBuffer: Infinity });
}

/** Starts a program of this machine, and ends it when the test ends. */
function startProcess(program: string, args: string[], options: SpawnOptions): ChildProcess {
  const child = spawn(execFileSync("which", [program], { encoding: "utf8" }).trim(), args, options);
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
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

  /** Like `start`, for any Tauri program. */
  static async of(program: string, scratch: Scratch, ...args: string[]): Promise<Desktop> {
    // Xvfb gets only an abstract socket, because one in /tmp/.X11-unix could replace that of the real display.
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
      startProcess("Xvfb", screen, { stdio: ["ignore", "pipe", "ignore"] })
        .stdout as NodeJS.EventEmitter,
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
    startProcess("WebKitWebDriver", ["--host=127.0.0.1", `--port=${this.port}`], {
      env,
      cwd: this.scratch.root,
      stdio: "ignore",
    });
    await eventually(() => this.request("GET", "/status"));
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
    if (this.session) await this.request("DELETE", this.session).catch(() => {});
    const capabilities = {
      alwaysMatch: { "webkitgtk:browserOptions": { binary: "/bin/sh", args: launcher } },
    };
    this.session = `/session/${(await this.request("POST", "/session", { capabilities })).sessionId}`;
    this.#pid = Number(fs.readFileSync(pidFile, "utf8"));
    await eventually(async () =>
      expect(await this.run("return performance.getEntriesByName('loaded').length")).toBe(1),
    );
    await this.#focus();
  }

  /** Starts the app as a user would. Under the driver it listens on a port, and ends with its page. */
  async launchWithoutDriver(): Promise<void> {
    await this.kill();
    const options = { env: this.env, stdio: "ignore" } as const;
    this.#pid = startProcess(binary, ["--data-dir", this.scratch.data], options).pid ?? 0;
    await this.#focus();
  }

  /** Sends a message with xdotool. It types until the draft is stored, which shows that the page has loaded. */
  async sendWithoutDriver(text: string): Promise<void> {
    await eventually(() => {
      this.xdotool("key", "ctrl+a");
      this.xdotool("type", text);
      expect(this.hasStored(text)).toBe(true);
    });
    this.xdotool("key", "Return");
  }

  /** The id and name of the app's process and of each descendant. */
  processes(id = this.#pid): [number, string][] {
    try {
      const read = (file: string) => fs.readFileSync(`/proc/${id}/${file}`, "utf8");
      const children = fs.readdirSync(`/proc/${id}/task`).map((it) => read(`task/${it}/children`));
      const childIds = children.join("").split(" ").filter(Boolean);
      return [[id, read("comm").trim()], ...childIds.flatMap((it) => this.processes(Number(it)))];
    } catch {
      return [];
    }
  }

  /** Focuses the window, as a window manager would. The search fails if any window closes meanwhile. */
  async #focus(): Promise<void> {
    const search = ["search", "--sync", "--onlyvisible", "--name", "^Sightline$"];
    await eventually(() => this.xdotool(...search, "windowfocus", "--sync"));
  }

  /** Waits until there are `count` windows, and switches to the one with this title. */
  async switchToWindow(title: "Sightline" | "Sightline chats", count: number): Promise<void> {
    await eventually(async () => {
      const handles = await this.request("GET", `${this.session}/window/handles`);
      expect(handles).toHaveLength(count);
      for (const handle of handles) {
        await this.request("POST", `${this.session}/window`, { handle });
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
    await this.#waitForExit();
  }

  get pid(): number {
    return this.#pid;
  }

  /** Quits by keyboard. With `isBusy`, it also confirms that the running agents may be stopped. */
  async quit(isBusy = false): Promise<void> {
    this.xdotool("key", "ctrl+q");
    if (isBusy) {
      await this.pointAt("button", "Stop and quit");
      this.xdotool("click", "1");
    }
    await this.#waitForExit();
  }

  async #waitForExit(): Promise<void> {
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
    const env = { ...this.env, PATH: process.env.PATH };
    const clipboard = ["-selection", "clipboard"];
    startProcess("xclip", [...clipboard, "-quiet", "-t", "image/png", file], {
      env,
      stdio: "ignore",
    });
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

  /** Right-clicks with xdotool, because WebDriver's right-click also clicks and leaves the button down. */
  async rightClick(role: string, name: string): Promise<void> {
    await this.pointAt(role, name);
    this.xdotool("click", "3");
  }

  async pointAt(role: string, name: string): Promise<void> {
    const { x, y, width, height } = await this.elementRequest(await this.find(role, name), "rect");
    this.xdotool(
      "mousemove",
      String(Math.round(x + width / 2)),
      String(Math.round(y + height / 2)),
    );
  }
}
