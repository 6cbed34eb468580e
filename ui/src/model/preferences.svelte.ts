import { call, type Preferences } from "../ipc";
import { coarse, narrow } from "../kit/screen";

class DevicePreferences {
  current: Preferences = $state({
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

  async load(): Promise<void> {
    this.current = await call("preferences", {});
  }

  async save(changes: Partial<Preferences> = {}): Promise<void> {
    Object.assign(this.current, changes);
    await call("set_preferences", { preferences: $state.snapshot(this.current) });
  }
}

export const preferences = new DevicePreferences();
