import { call, type Preferences } from "../ipc";
import { coarse, narrow } from "../kit/screen";
import { Serial } from "./serial";

class DevicePreferences {
  current: Preferences = $state({
    // Until the stored choice is known, nothing is shared.
    share_view: false,
    theme: "system",
    density: "automatic",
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

  async load(): Promise<void> {
    this.current = await call("preferences", {});
  }

  async save(changes: Partial<Preferences> = {}): Promise<void> {
    Object.assign(this.current, changes);
    const preferences = $state.snapshot(this.current);
    await this.#writes.replace(() => call("set_preferences", { preferences }));
  }

  /** Resolves once the core has every change. */
  written(): Promise<unknown> {
    return this.#writes.idle();
  }
}

export const preferences = new DevicePreferences();
