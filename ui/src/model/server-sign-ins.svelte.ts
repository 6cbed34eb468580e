// The sign-ins to remote MCP servers.

import { SvelteMap } from "svelte/reactivity";
import { call, type SignInState } from "../ipc";
import { LatestRequest } from "./latest-request";

export function isSignedIn(state: SignInState | undefined): boolean {
  return state === "signed-in" || state === "signed-in-for-this-run" || state === "needs-scope";
}

class ServerSignIns {
  /** The state of each server, by its name. */
  states: Partial<Record<string, SignInState>> = $state.raw({});
  /** The number of sign-ins that have succeeded. A list of servers or tools reloads when it grows. */
  version = $state(0);
  /** Why a server's last sign-in or sign-out failed. It outlasts the page, which may be closed. */
  readonly errors = new SvelteMap<string, unknown>();
  readonly #latest = new LatestRequest();

  refresh(): Promise<void> {
    return this.#latest.track(call("mcp.sign_in_states", {}), (states) => {
      const hasFinished = Object.entries(states).some(
        ([server, state]) => this.states[server] === "waiting" && isSignedIn(state),
      );
      this.states = states;
      if (hasFinished) this.version++;
    });
  }

  async signIn(server: string): Promise<void> {
    // A quick sign-in could end before the host's state is read.
    this.states = { ...this.states, [server]: "waiting" };
    await this.#run(server, call("mcp.sign_in", { server }));
  }

  signOut(server: string): Promise<void> {
    return this.#run(server, call("mcp.sign_out", { server }));
  }

  async #run(server: string, command: Promise<unknown>): Promise<void> {
    this.errors.delete(server);
    await command.catch((error) => this.errors.set(server, error));
    await this.refresh();
  }
}

export const serverSignIns = new ServerSignIns();
