// A fake host for unit tests. It stands in for Tauri's bridge, so the code under test is unchanged.

import { onTestFinished, vi } from "vitest";
import type { Commands } from "../ipc";

type CommandName = keyof Commands;
type Args<Name extends CommandName> = Commands[Name]["args"];
type Reply<Name extends CommandName> = Commands[Name]["reply"];

/** A call that waits for the test to answer it. */
export interface HeldCall<Name extends CommandName> extends PromiseWithResolvers<Reply<Name>> {
  args: Args<Name>;
}

export const FRAME_MS = 16;

// A file's first test also compiles the modules that it imports, which is slow on a busy machine.
vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

export class FakeHost {
  readonly #calls: { name: CommandName; args: unknown }[] = [];
  readonly #handlers = new Map<CommandName, (args: never) => unknown>();

  /** Answers every later call of a command with the result of `handler`. */
  on<Name extends CommandName>(
    name: Name,
    handler: (args: Args<Name>) => Reply<Name> | Promise<Reply<Name>>,
  ): void {
    this.#handlers.set(name, handler);
  }

  /** Accepts every later call of commands that have no reply. */
  accept(...names: CommandName[]): void {
    for (const name of names) this.#handlers.set(name, () => null);
  }

  /** Rejects every later call of a command with the error `code`. */
  fail(name: CommandName, code: string): void {
    this.#handlers.set(name, () => Promise.reject({ code, args: {} }));
  }

  /** Leaves every later call of a command unanswered. The returned list grows with each call. */
  hold<Name extends CommandName>(name: Name): HeldCall<Name>[] {
    const held: HeldCall<Name>[] = [];
    this.on(name, (args) => {
      const call = { args, ...Promise.withResolvers<Reply<Name>>() };
      held.push(call);
      return call.promise;
    });
    return held;
  }

  /** Returns the arguments of each call of a command so far. */
  argsOf<Name extends CommandName>(name: Name): Args<Name>[] {
    return this.#calls.filter((call) => call.name === name).map((call) => call.args as Args<Name>);
  }

  /** Returns the names of the calls so far, in order, among the commands `names`. */
  orderOf(...names: CommandName[]): CommandName[] {
    return this.#calls.map((call) => call.name).filter((name) => names.includes(name));
  }

  async dispatch(name: CommandName, args: unknown): Promise<unknown> {
    // The real bridge sends JSON, so the host never sees a later change to the arguments.
    const sent: unknown = JSON.parse(JSON.stringify(args));
    this.#calls.push({ name, args: sent });
    const handler = this.#handlers.get(name);
    if (!handler) throw new Error(`The test didn't expect the command ${name}.`);
    return handler(sent as never);
  }
}

/**
 * Starts a new window with a fake host and a fake clock. Import the modules under test after this
 * call, so that their singletons are new. No messages are loaded, so `t` returns a message's id.
 */
export function openFakeWindow(window: "main" | "chats" = "main"): FakeHost {
  const host = new FakeHost();
  const invoke = (_: string, { name, args }: { name: CommandName; args: unknown }): unknown =>
    host.dispatch(name, args);
  vi.resetModules();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  vi.stubGlobal("window", { __TAURI_INTERNALS__: { invoke } });
  vi.stubGlobal("location", { hash: window === "chats" ? "#chats" : "" });
  vi.stubGlobal("requestAnimationFrame", (draw: () => void) => setTimeout(draw, FRAME_MS));
  vi.stubGlobal("cancelAnimationFrame", clearTimeout);
  onTestFinished(() => {
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });
  return host;
}

/** Moves the fake clock forward, and lets everything run that doesn't wait for a held call. */
export async function advance(milliseconds = 0): Promise<void> {
  await vi.advanceTimersByTimeAsync(milliseconds);
}
