// The real core in a child process. See host.rs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import type { Commands, Event } from "../../ui/src/ipc/generated";
import { built, type Scratch } from "./scratch";

export class Host {
  /** The addresses that were handed to the system's browser. */
  readonly opened: string[] = [];
  readonly notified: string[] = [];
  onevent: (event: Event) => void = () => {};
  readonly #child;
  readonly #exited;
  readonly #calls: PromiseWithResolvers<never>[] = [];

  constructor(scratch: Scratch) {
    const [program, ...args] = [...scratch.launcher, built("test-host"), scratch.data];
    this.#child = spawn(program, args, {
      env: scratch.env,
      cwd: scratch.root,
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.#exited = once(this.#child, "exit");
    this.#child.on("close", (status, signal) => {
      if (status === 0 || this.#child.killed) return;
      for (const call of this.#calls) call.reject(new Error(`the core died: ${signal ?? status}`));
    });
    this.#child.stdin.on("error", () => {});
    createInterface(this.#child.stdout).on("line", (line) => {
      const message = JSON.parse(line);
      if (message.event) this.onevent(message.event);
      else if (message.notified) this.notified.push(message.notified.body);
      else if (message.opened) this.opened.push(message.opened);
      else if (message.problem) this.#calls[message.id].reject(message.problem);
      else this.#calls[message.id].resolve(message.reply as never);
    });
    onTestFinished(() => this.quit());
  }

  call<Name extends keyof Commands>(
    name: Name,
    args: Commands[Name]["args"],
  ): Promise<Commands[Name]["reply"]> {
    const id = this.#calls.push(Promise.withResolvers()) - 1;
    this.#child.stdin.write(`${JSON.stringify({ id, name, args })}\n`);
    return this.#calls[id].promise;
  }

  get pid(): number {
    return this.#child.pid ?? 0;
  }

  async kill(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#exited;
  }

  async quit(): Promise<void> {
    this.#child.stdin.end();
    await this.#exited;
  }
}
