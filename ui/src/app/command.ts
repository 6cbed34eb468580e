// The `sightline` command.

import { call } from "../ipc";
import { readable } from "../kit/readable";
import { toasts } from "../kit/toasts.svelte";
import { t } from "../kit/words";

export async function addCommand(): Promise<void> {
  const { folder, on_path } = await call("app.add_to_path", {});
  const text = t("command-added", { folder: readable(folder), found: String(on_path) });
  toasts.add({ text, problem: !on_path });
}
