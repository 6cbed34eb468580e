// What can be done with an entry of the tree.

import { Copy, MessageSquarePlus } from "@lucide/svelte";
import { call, type EntryKind, type ProjectId } from "../../ipc";
import { openMenu } from "../../kit/menu.svelte";
import { lastName, readable } from "../../kit/readable";
import { notify } from "../../kit/toasts.svelte";
import { t } from "../../kit/words";

export function openEntryMenu(
  from: Event | Element,
  project: ProjectId,
  { path, kind }: { path: string; kind: EntryKind },
): void {
  async function add(): Promise<void> {
    await call("add_to_context", { project, path, kind });
    notify(t("added-to-context", { name: readable(lastName(path)) }));
  }
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(path);
    notify(t("copied"));
  }
  openMenu(from, readable(path), [
    { label: t("add-to-context"), icon: MessageSquarePlus, run: add },
    { label: t("copy-path"), icon: Copy, run: copy },
  ]);
}
