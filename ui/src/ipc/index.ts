// The one place that talks to the core.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Commands, Event } from "./generated";

export * from "./generated";

/** Rejects with a `Problem`. */
export function call<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name]["args"],
): Promise<Commands[Name]["reply"]> {
  return invoke("call", { name, args });
}

/** There is one listener; a later one replaces it. */
export function listen(handler: (event: Event) => void): Promise<void> {
  return invoke("listen", { events: new Channel(handler) });
}
