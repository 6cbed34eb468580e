// The transport: the only module that sends commands to the core and receives its events.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Commands, Event } from "./generated";

export * from "./generated";

/** The event of one kind. */
export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;

/** Runs a command in the core. The promise rejects with a `Problem`. */
export function call<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name]["args"],
): Promise<Commands[Name]["reply"]> {
  return invoke("call", { name, args });
}

/** Subscribes to the core's events. A later call replaces the handler. */
export function listen(handler: (event: Event) => void): Promise<void> {
  return invoke("listen", { events: new Channel(handler) });
}
