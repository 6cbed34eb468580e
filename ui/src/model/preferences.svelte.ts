// This device's preferences, which both windows share through the host.

import { call, type Preferences } from "../ipc";
import { coarsePointer, narrow } from "../kit/media";
import { SerialQueue } from "./serial-queue";

class DevicePreferences {
  current: Preferences = $state({
    // Until the stored choice is known, nothing is shared.
    share_view: false,
    chat_window: false,
    threads_by_status: false,
    side_by_side: false,
    spoken_terminals: false,
    theme: "system",
    density: "automatic",
    language: null,
    zoom: 100,
    sidebar_width: null,
    viewer_width: null,
  });
  /** Whether targets are sized for a finger, and nothing depends on hovering. */
  readonly touch: boolean = $derived(
    this.current.density === "automatic"
      ? coarsePointer.current || narrow.current
      : this.current.density === "touch",
  );
  readonly #writes = new SerialQueue();
  #pendingSaves = 0;

  async save(changes: Partial<Preferences> = {}): Promise<void> {
    Object.assign(this.current, changes);
    const preferences = $state.snapshot(this.current);
    this.#pendingSaves++;
    try {
      await this.#writes.replace(() => call("preferences.set", { preferences }));
    } finally {
      this.#pendingSaves--;
    }
  }

  /**
   * Takes a change from the other window, unless a save from this one, which is newer, is pending.
   */
  handleChanged(preferences: Preferences): void {
    if (this.#pendingSaves === 0) Object.assign(this.current, preferences);
  }

  /** Resolves once the host has every change. */
  flush(): Promise<unknown> {
    return this.#writes.idle();
  }
}

export const preferences = new DevicePreferences();
