// settings.toml as it is on disk, while its page is open.

import { call, type Setting, type SettingAt, type SettingsForm } from "../../ipc";
import { agents } from "../../model/agents.svelte";
import { Latest } from "../../model/latest";

/** Reading it again also follows a link to it, and an editor that replaces it. A watcher wouldn't. */
const REREAD_MS = 1000;

export class SettingsFile {
  form: SettingsForm | null = $state.raw(null);
  readonly #latest = new Latest();
  #writes: Promise<unknown> = Promise.resolve();

  /** Gives the way to stop. */
  follow(): () => void {
    void this.#read();
    const timer = setInterval(() => this.#read(), REREAD_MS);
    return () => clearInterval(timer);
  }

  at(...path: string[]): Setting | null {
    return this.below(...path.slice(0, -1)).find(([key]) => key === path.at(-1))?.[1] ?? null;
  }

  /** The keys of a table, each with its value. */
  below(...table: string[]): [string, Setting | null][] {
    const inside = ({ path }: SettingAt): boolean =>
      path.length === table.length + 1 && table.every((key, index) => key === path[index]);
    return (this.form?.values ?? []).filter(inside).map((it) => [it.path.at(-1) ?? "", it.value]);
  }

  /** One at a time, because each rewrites the file. */
  async change(changes: SettingAt[]): Promise<void> {
    const written = this.#writes.then(() => call("settings.change", { changes }));
    this.#writes = written.catch(() => {});
    await written;
    await this.#read();
  }

  #read(): Promise<void> {
    return this.#latest.take(call("settings.get", {}), (form) => {
      if (JSON.stringify(form) === JSON.stringify(this.form)) return;
      this.form = form;
      void agents.refresh();
    });
  }
}
