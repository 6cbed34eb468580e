// Runs the real `sightline-host` as a child process, and connects clients to it over stdio.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import {
  ALL_SCOPES,
  type ClientFrame,
  type ClientRequest,
  type Commands,
  type Event,
  type Hello,
  type HostFrame,
  type LocalServer,
  type ErrorInfo,
  PROTOCOL_VERSION,
  type Welcome,
} from "../../ui/src/ipc/generated";
import { built, type Scratch } from "./scratch";

/** A keychain in memory, which counts how often it is asked. */
export class Keychain {
  readonly entries = new Map<string, string>();
  uses = 0;

  get(account: string): string | null {
    this.uses++;
    return this.entries.get(account) ?? null;
  }

  set(account: string, key: string | null): void {
    this.uses++;
    if (key === null) this.entries.delete(account);
    else this.entries.set(account, key);
  }
}

export interface HostOptions {
  /** The keychain that the first client offers, or false for none. The default is an empty one. */
  keychain?: Keychain | false;
  /** Where set-up looks for local models. The default is nowhere, so that no other port is probed. */
  modelServers?: LocalServer[];
}

/** The child process, and the frames that all of its clients share. */
class HostProcess {
  /** The errors about lines that were not frames. */
  readonly refusals: ErrorInfo[] = [];
  readonly child;
  readonly exited: Promise<unknown>;
  readonly #receivers: ((frame: HostFrame) => void)[] = [];
  readonly #awaited: PromiseWithResolvers<never>[] = [];

  constructor(scratch: Scratch, modelServers: LocalServer[]) {
    const [program, ...args] = [...scratch.launcher, built("sightline-host"), "stdio"];
    args.push("--data-dir", scratch.data, "--model-servers", JSON.stringify(modelServers));
    // The host asks D-Bus to keep the machine awake, and must not reach the real bus.
    const noBus = `unix:path=${scratch.root}/no-bus`;
    this.child = spawn(program, args, {
      env: { ...scratch.env, DBUS_SESSION_BUS_ADDRESS: noBus, DBUS_SYSTEM_BUS_ADDRESS: noBus },
      cwd: scratch.root,
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.exited = once(this.child, "exit");
    this.child.on("close", (status, signal) => {
      if (status === 0 || this.child.killed) return;
      for (const { reject } of this.#awaited)
        reject(new Error(`the host died: ${signal ?? status}`));
    });
    this.child.stdin.on("error", () => {});
    createInterface(this.child.stdout).on("line", (line) => this.#route(JSON.parse(line)));
  }

  /** Returns the number for a new connection, whose frames go to `receiver`. */
  addConnection(receiver: (frame: HostFrame) => void): number {
    return this.#receivers.push(receiver) - 1;
  }

  /** Returns the id for a new call or handshake, and the promise of its outcome. */
  awaitOutcome(): PromiseWithResolvers<never> & { id: number } {
    const outcome = Promise.withResolvers<never>();
    return { ...outcome, id: this.#awaited.push(outcome) - 1 };
  }

  send(frame: ClientFrame): void {
    this.child.stdin.write(`${JSON.stringify(frame)}\n`);
  }

  #route(frame: HostFrame): void {
    if (frame.type === "reply") this.#awaited[frame.id].resolve(frame.reply as never);
    else if (frame.type === "error") this.#awaited[frame.id].reject(frame.error);
    else if (frame.connection !== null) this.#receivers[frame.connection](frame);
    else if (frame.type === "refused") this.refusals.push(frame.error);
  }
}

/** One connection to a host. It answers the host's requests as a desktop would, and records them. */
export class Client {
  /** The addresses that were handed to the browser, and the files that were opened or revealed. */
  readonly opened: string[] = [];
  /** The body of each notification. */
  readonly notified: string[] = [];
  onevent: (event: Event) => void = () => {};
  readonly #process: HostProcess;
  readonly #connection: number;
  readonly #handshakes: PromiseWithResolvers<never>[] = [];

  constructor(
    process: HostProcess,
    readonly keychain?: Keychain,
  ) {
    this.#process = process;
    this.#connection = process.addConnection((frame) => this.#receive(frame));
  }

  /** Performs the handshake, by default as the desktop. It replaces an open connection, as a reload does. */
  connect(changes: Partial<Hello> = {}): Promise<Welcome> {
    const hello = { version: PROTOCOL_VERSION, device: "desktop", scopes: ALL_SCOPES, ...changes };
    const handshake = this.#process.awaitOutcome();
    this.#handshakes.push(handshake);
    const keychain = this.keychain !== undefined;
    this.#process.send({ type: "hello", connection: this.#connection, hello, keychain });
    return handshake.promise;
  }

  disconnect(): void {
    this.#process.send({ type: "bye", connection: this.#connection });
  }

  call<Name extends keyof Commands>(
    name: Name,
    args: Commands[Name]["args"],
  ): Promise<Commands[Name]["reply"]> {
    const { id, promise } = this.#process.awaitOutcome();
    this.#process.send({ type: "call", connection: this.#connection, id, name, args });
    return promise;
  }

  #receive(frame: HostFrame): void {
    if (frame.type === "event") this.onevent(frame.event);
    else if (frame.type === "welcome") this.#handshakes.shift()?.resolve(frame.welcome as never);
    else if (frame.type === "refused") this.#handshakes.shift()?.reject(frame.error);
    else if (frame.type === "request") {
      const { connection, id, request } = frame;
      const value = this.#serve(request);
      if (id !== null) this.#process.send({ type: "answer", connection, id, value, error: null });
    }
  }

  #serve(request: ClientRequest): string | null {
    if (request.type === "get-key") return this.keychain?.get(request.account) ?? null;
    if (request.type === "set-key") this.keychain?.set(request.account, request.key);
    else if (request.type === "notify") this.notified.push(request.notification.body);
    else if (request.type === "open-in-browser") this.opened.push(request.address);
    else if (request.type === "open-file") this.opened.push(`Open ${request.path}`);
    else if (request.type === "reveal-file") this.opened.push(`Reveal ${request.path}`);
    else if (request.type === "quit") this.#process.child.stdin.end();
    return null;
  }
}

/** A host, which also stands for its first client: the desktop, with every scope. */
export class Host extends Client {
  readonly #process: HostProcess;

  constructor(
    scratch: Scratch,
    { keychain = new Keychain(), modelServers = [] }: HostOptions = {},
  ) {
    const process = new HostProcess(scratch, modelServers);
    super(process, keychain || undefined);
    this.#process = process;
    // Calls may follow a handshake at once, and each of them reports a host that didn't start.
    this.connect().catch(() => {});
    onTestFinished(() => this.quit());
  }

  get pid(): number {
    return this.#process.child.pid ?? 0;
  }

  /** The errors about lines that were not frames. */
  get refusals(): ErrorInfo[] {
    return this.#process.refusals;
  }

  /** Makes another client, which has yet to call `connect`. */
  newClient(): Client {
    return new Client(this.#process);
  }

  /** Writes a line to the host as it is, whether or not it is a frame. */
  writeLine(line: string): void {
    this.#process.child.stdin.write(`${line}\n`);
  }

  async kill(): Promise<void> {
    this.#process.child.kill("SIGKILL");
    await this.#process.exited;
  }

  async quit(): Promise<void> {
    this.#process.child.stdin.end();
    await this.#process.exited;
  }
}
