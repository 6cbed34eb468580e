// The transport: the only module that sends commands to the host and receives its events.

import { Channel, invoke } from "@tauri-apps/api/core";
import {
  ALL_SCOPES,
  type Commands,
  type Event,
  type Hello,
  PROTOCOL_VERSION,
  type Welcome,
} from "./generated";

export * from "./generated";

/** The event of one kind. */
export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;

export interface Connection extends Welcome {
  /** Passes the host's events to `handler`, beginning with those that have come since the handshake. */
  subscribe(handler: (event: Event) => void): void;
}

/** Makes this window a client of the host, which refuses every command until this has resolved. */
export async function connect(): Promise<Connection> {
  const hello: Hello = { version: PROTOCOL_VERSION, device: "desktop", scopes: ALL_SCOPES };
  const early: Event[] = [];
  const events = new Channel<Event>((event) => early.push(event));
  const welcome = await invoke<Welcome>("listen", { hello, events });
  function subscribe(handler: (event: Event) => void): void {
    events.onmessage = handler;
    for (const event of early.splice(0)) handler(event);
  }
  return { ...welcome, subscribe };
}

/** Runs a command in the host. The promise rejects with a `ErrorInfo`. */
export function call<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name]["args"],
): Promise<Commands[Name]["reply"]> {
  return invoke("call", { name, args });
}
