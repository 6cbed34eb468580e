// Puts the `sightline` command on the user's PATH, and reports the result.

import { call } from "../ipc";
import { displayName } from "../kit/control-characters";
import { t } from "../kit/i18n";
import { toasts } from "../kit/toasts.svelte";

export async function installCommand(): Promise<void> {
  const { folder, on_path } = await call("app.add_to_path", {});
  const text = t("command-added", { folder: displayName(folder), found: String(on_path) });
  toasts.add({ text, isError: !on_path });
}
