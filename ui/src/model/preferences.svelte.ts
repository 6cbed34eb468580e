import { call, type Preferences } from "../ipc";

class DevicePreferences {
  current: Preferences = $state({ theme: "system", sidebar_width: null });

  async load(): Promise<void> {
    this.current = await call("preferences", {});
  }

  async save(changes: Partial<Preferences> = {}): Promise<void> {
    Object.assign(this.current, changes);
    await call("set_preferences", { preferences: $state.snapshot(this.current) });
  }
}

export const preferences = new DevicePreferences();
