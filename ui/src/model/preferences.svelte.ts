import { call, type Preferences } from "../ipc";
import { coarse, narrow } from "../kit/screen";
import { Serial } from "./serial";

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
  /** Targets are sized for a finger, and nothing waits for a hover. */
  readonly touch: boolean = $derived(
    this.current.density === "automatic"
      ? coarse.current || narrow.current
      : this.current.density === "touch",
  );
  readonly #writes = new Serial();
  #saving = 0;

  async load(): Promise<void> {
    this.current = await call("preferences.get", {});
  }

  async save(changes: Partial<Preferences> = {}): Promise<void> {
    Object.assign(this.current, changes);
    const preferences = $state.snapshot(this.current);
    this.#saving++;
    await this.#writes
      .replace(() => call("preferences.set", { preferences }))
      .finally(() => this.#saving--);
  }

  /** Takes a change from the other window. One of our own that is on its way is newer. */
  hear(preferences: Preferences): void {
    if (this.#saving === 0) Object.assign(this.current, preferences);
  }

  /** Resolves once the core has every change. */
  written(): Promise<unknown> {
    return this.#writes.idle();
  }
}

export const preferences = new DevicePreferences();
