// Mirrors settings.toml while the Settings page is open.

import { call, type Setting, type SettingAt, type SettingsForm } from "../../ipc";
import { agents } from "../../model/agents.svelte";
import { LatestRequest } from "../../model/latest-request";
import { SerialQueue } from "../../model/serial-queue";

/**
 * The file is polled. A watcher would miss a link's target, and an editor that replaces the file.
 */
const REREAD_MS = 1000;

export class SettingsFile {
  form: SettingsForm | null = $state.raw(null);
  readonly #latest = new LatestRequest();
  readonly #writes = new SerialQueue();

  /** Keeps `form` up to date until the returned function is called. */
  watch(): () => void {
    void this.#read();
    const timer = setInterval(() => this.#read(), REREAD_MS);
    return () => clearInterval(timer);
  }

  valueAt(...path: string[]): Setting | null {
    return this.entriesOf(...path.slice(0, -1)).find(([key]) => key === path.at(-1))?.[1] ?? null;
  }

  /** Returns the keys of a table, each with its value. */
  entriesOf(...table: string[]): [string, Setting | null][] {
    const isInTable = ({ path }: SettingAt): boolean =>
      path.length === table.length + 1 && table.every((key, index) => key === path[index]);
    return (this.form?.values ?? [])
      .filter(isInTable)
      .map((setting) => [setting.path.at(-1) ?? "", setting.value]);
  }

  /** Applies changes to the file. Calls run one at a time, because each rewrites the file. */
  async change(changes: SettingAt[]): Promise<void> {
    await this.#writes.run(() => call("settings.change", { changes }));
    await this.#read();
  }

  #read(): Promise<void> {
    return this.#latest.track(call("settings.get", {}), (form) => {
      if (JSON.stringify(form) === JSON.stringify(this.form)) return;
      this.form = form;
      void agents.refresh();
    });
  }
}
